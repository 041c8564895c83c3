// What a plan's step may depend on, and the values that it is measured over.
#pragma once

#include "frame/graph.h"
#include "measure/scenes.h"

// The shorter sides that are measured. A larger picture is drawn by the step of the largest.
constexpr int LEAST_SIDE = 180;
constexpr int MOST_SIDE = 2400;

// The logarithm of a step is a sum of these, each times a slope. Bounds on the slopes keep a fit
// from explaining chance, or a cliff, by powers that no picture follows.
typedef struct {
    const Formula *value;
    double least_slope, most_slope;
} Feature;

typedef LIST(Feature) Features;

Features features_find(Arena *arena, const Program *program);

// 1 for the values that are measured, and 0 for others and for IS_EXACT.
const Formula *features_domain(Arena *arena, const Graph *graph);

// Moves some of a scene's parameters that are numbers, so as to show what each feature does.
void features_vary(Arena *arena, const Program *program, Dice *dice, Scene *scene);
