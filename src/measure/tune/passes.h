// The ways to draw a picture for less, and the programs that each needs.
#pragma once

#include "measure/tune/plan.h"

typedef enum {
    METHOD_GRID,   // a small canvas, which the browser stretches
    METHOD_TILES,  // coarse colours fill the picture, and tiles are shaded where they bend
    METHOD_SMOOTH, // the same with values from inside the shader, which `fill` turns into colours
    METHOD_REST,   // a baked picture, with tiles shaded where coarse values have left their rest
    METHOD_BAKE,   // values that never move are baked, and `fill` does the remaining work
} Method;

// A frame draws `coarse` at every step'th pixel, marks tiles by it, draws `fill` over the whole
// canvas, and then the plan's own program over the marked tiles. Every program returns a vec4 and
// has the uniforms and textures of the plan's.
struct Passes {
    Method method;
    const Program *coarse; // or nullptr
    const Program
        *baked;          // or nullptr; drawn at full size when the size, theme or parameters change
    const Program *fill; // finds in FILL_INPUT its pixel of `baked`, or else of `coarse` stretched
    int tile_cells;      // steps along the side of a tile, or 0 for no tiles
};

// The name of a global. No author's name has a space.
#define FILL_INPUT "layer texel"

// Colours are kept as bytes, and other values as floats.
static inline bool coarse_is_color(Method method) {
    return method == METHOD_GRID || method == METHOD_TILES;
}

static inline bool baked_is_color(Method method) {
    return method == METHOD_REST;
}
