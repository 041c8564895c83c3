// Tells when anything that a shader is made from has changed.
#pragma once

#include "compile/shader.h"

typedef struct {
    const char *path;  // of the source
    GPtrArray *images; // the paths that its textures were last read from, or looked for
} Watch;

// A checksum of the source with its includes, or of why it cannot be read, and of the images'
// dates.
const char *watch_revision(Arena *arena, const Watch *watch);

// Takes note of the images after the source was opened. `shader` is nullptr if that failed.
void watch_note_images(Watch *watch, const ScrimShader *shader, const Log *log);
