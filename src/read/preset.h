// Named looks, as comments give them:
//
//     // preset ember: ink = #ffb37a dark #a8340c; scale = 2
//
// A line that ends in a semicolon carries on in the comment on the next.
#pragma once

#include "ir/ir.h"

typedef struct {
    const char *name;
    NodeList values; // a copy of each parameter that it sets, with the preset's value as default
} NamedPreset;

typedef LIST(NamedPreset) PresetList;

// Adds the file's presets to the list. They may set any parameter among `uniforms`.
bool presets_read(Arena *arena, const TextFile *file, const NodeList *uniforms, PresetList *presets,
                  Log *log);

// The names alone, ended by nullptr, which need no shader to be compiled.
const char *const *presets_names(Arena *arena, const TextFile *file);

// Carries out a setting "preset=NAME", and returns the other settings, which so win wherever they
// stand. nullptr after an error.
const char *const *presets_apply(Arena *arena, const PresetList *presets, const NodeList *uniforms,
                                 const char *const *settings, const TextFile *file, Log *log);
