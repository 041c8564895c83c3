// The parameters and textures of all passes, under the one set of names that pages and settings
// use.
//
// Passes share a name if they declare it alike. Otherwise the first to be read keeps it, and the
// other's becomes PREFIX_name.
#pragma once

#include "ir/ir.h"

typedef struct {
    Node *node;
    const char *declared; // of a texture: what another must hold to share the name
} Name;

typedef struct {
    Arena *arena;
    const char *const *settings; // "KEY=VALUE", ended by nullptr
    LIST(Name) taken;
    NodeList parameters; // one for each name; the others of that name have the same Uniform
} Names;

// These may rename the node. A texture also takes its settings, since they may name further passes.
void names_add_parameter(Names *names, Node *parameter, const char *prefix);
void names_add_texture(Names *names, Program *program, Node *node, const char *prefix);

// Carries out the settings of parameters, and refuses one that names nothing.
bool names_set(const Names *names, const char *const *settings, Location where, Log *log);
