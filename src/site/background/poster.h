// The first frame of an effect, as a picture that a stylesheet can show.
#pragma once

#include "ir/ir.h"

typedef struct {
    GBytes *file; // WebP
    float average[4];
    float darkest, brightest; // bounds on its channels
} Poster;

// An effect with one theme gives both the same file.
bool posters_draw(Arena *arena, const Program *program, Poster *light, Poster *dark, Log *log);
