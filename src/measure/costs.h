// What the passes of a graph cost, in the renderer's cycles.
#pragma once

#include "frame/executor.h"

// Storing a texel of a buffer, beside shading it.
constexpr int TEXEL_CYCLES = 40;

// For an average pixel of each pass's own target, in the first minute of a visit.
typedef struct {
    double **nodes; // by pass, and then by node
    double *passes;
} Costs;

bool costs_measure(Arena *arena, const Graph *graph, const Pipelines *pipelines, Costs *costs,
                   Log *log);

// How many pixels a pass shades in a frame of the scene.
double pass_pixels(const Graph *graph, const Scene *scene, int index);
