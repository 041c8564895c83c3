// Tells when anything that a shader is made from has changed.
#pragma once

#include "compile/shader.h"

typedef struct {
    const char *path;  // of the source
    GHashTable *files; // every path that opening it has looked at: see shader_open
} Watch;

// A checksum of those files, or of their being missing.
const char *watch_revision(Arena *arena, const Watch *watch);
