// A few CSS gradients that look like a picture from afar. They are painted in the effect's colour
// parameters, so they follow whatever colours a page sets.
#pragma once

#include "ir/scene.h"

constexpr int GLANCE_COLUMNS = 32;
constexpr int GLANCE_ROWS = 20;
constexpr int GLANCE_CELLS = GLANCE_COLUMNS * GLANCE_ROWS;

// Premultiplied, with rows from the top.
typedef float Glance[GLANCE_CELLS][4];

// The picture in one palette. Every sample has the same parameters, and the first their defaults.
typedef struct {
    const Setting *colors; // with straight alpha
    int color_count;
    Glance picture;
} Sample;

constexpr int PALETTES = 3;

// CSS values, in which var(--scrim-use-NAME) is a parameter. `image` may be "none".
typedef struct {
    const char *color, *image;
} Gradients;

Gradients gradients_fit(Arena *arena, const Sample samples[PALETTES], bool is_opaque);
