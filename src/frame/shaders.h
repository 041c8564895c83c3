// The two stages with which a GPU runs a pass.
#pragma once

#include "frame/graph.h"
#include "write/write.h"

typedef struct {
    const Program *vertex, *fragment; // with the same uniforms, all of them parameters
} Stages;

// Passes into the canvas are turned to the language's origin, kept legible and dithered. Tiles find
// their marks in a texture after the program's own.
Stages pass_stages(Arena *arena, const Pass *pass, Language language);

const char *write_stage(Arena *arena, const Program *stage, Language language, bool is_readable);
