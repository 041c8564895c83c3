// The first frame of an effect, as a picture that a stylesheet can show.
#pragma once

#include "ir/ir.h"

typedef struct {
    GBytes *file; // WebP
    float average[4];
    float darkest, brightest; // bounds on its channels
} Poster;

typedef struct {
    Poster light, dark;          // the same file, if the effect has one theme
    const char *position, *size; // in CSS: how to fit them to an element of another shape
} Posters;

// `cost` is that of an average pixel, in the cycles of renderer_profile.
bool posters_draw(Arena *arena, const Program *program, double cost, Posters *posters, Log *log);
