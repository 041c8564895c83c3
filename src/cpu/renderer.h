// Draws a program on the CPU.
#pragma once

#include "ir/scene.h"

typedef struct Renderer Renderer;

typedef enum {
    KERNELS_BEST, // what the processor has, or what the variable SCRIM_KERNELS names
    KERNELS_BASELINE,
    KERNELS_AVX2,
    KERNELS_AVX512,
} Kernels;

// Where to shade: sample (i, j) is at (x + i * step_x, y + j * step_y), in the scene's pixels from
// the top left. Derivatives are differences between neighbouring samples, as on a GPU.
typedef struct {
    int columns, rows;
    float x, y, step_x, step_y;
} Lattice;

// `columns` by `rows` cells that cover the scene, sampled at their centres.
static inline Lattice lattice_over(const Scene *scene, int columns, int rows) {
    float step_x = (float)scene->width / columns, step_y = (float)scene->height / rows;
    return (Lattice){columns, rows, step_x / 2, step_y / 2, step_x, step_y};
}

bool kernels_available(Kernels kernels);

// The arena owns the renderer, which reads the program's textures at each draw. nullptr after an
// error. Several threads may draw with it at once.
Renderer *renderer_new(Arena *arena, const Program *program, Kernels kernels, Log *log);

// Generates code for the program where that is possible, as drawing many samples also does.
// It changes no result.
void renderer_optimize(Renderer *renderer);

// Both draw on all cores, rows from the top, premultiplied; they fail past LIMIT_LOOP_TURNS.
// Bytes are clamped and rounded, with NaN as 0. Floats are as the shader returned them.
bool renderer_draw(Renderer *renderer, const Scene *scene, Lattice lattice, uint8_t *rgba,
                   Log *log);
bool renderer_sample(Renderer *renderer, const Scene *scene, Lattice lattice, float *rgba,
                     Log *log);

// Adds to costs[node->id] the work that each node does for an average sample of the lattice, with
// constants folded and nothing hoisted, in rough GPU cycles (an addition is 1). A call's own item
// excludes its callee.
bool renderer_profile(Renderer *renderer, const Scene *scene, Lattice lattice, double *costs,
                      Log *log);

// For each sample, the node that made a NaN on which its colour depends, or nullptr. The colour
// need not be NaN itself: GPUs disagree on what min, max, clamp and conversions make of one.
// Operations outside their domain (pow, sqrt, log, asin, 0 / 0, normalize of zero...) all make a
// NaN. Some thirty times slower than drawing.
bool renderer_blame(Renderer *renderer, const Scene *scene, Lattice lattice, const Node **causes,
                    Log *log);
