// Fits a step to the longest ones that some scenes allow, as a formula of the size and parameters.
#pragma once

#include "measure/tune/features.h"

// The formula's value in a scene of the graph.
double fit_evaluate(const Graph *graph, const Formula *formula, const Scene *scene);

// What one scene allows.
typedef struct {
    double *features;
    double weight;  // how much the scene matters
    double ceiling; // the logarithm of its longest step, which may be infinite
} Bound;

// The weights that give the longest steps, up to the logarithm `most`, within all bounds. The
// formula is their sum; a constant must be added to it to meet the bounds.
const Formula *fit_slopes(Arena *arena, Features features, const Bound *bounds, int count,
                          double most);
