// A program that is being measured, and the work that measuring may do. Costs are in additions.
#pragma once

#include <stdatomic.h>

#include "cpu/renderer.h"
#include "measure/scenes.h"

// It stands in for a clock, so that builds repeat.
typedef struct {
    _Atomic int64_t spent;
    Log *log; // takes the errors of drawing at odd moments, which only cost the shader its plan
} Budget;

constexpr double WORK_ALLOWED = 1.2e11;

// No more methods are tried once this share of it is gone, so that the best can still be proved.
constexpr double PILOT_SHARE = 0.45;

// Counts the work of shading so many samples of that cost.
void budget_spend(Budget *budget, double samples, double cost);

// The share of WORK_ALLOWED that is gone.
double budget_used(const Budget *budget);

// A laptop's window at pixel ratio 2, in which methods are compared and savings are stated.
constexpr int LARGE_WIDTH = 2560;
constexpr int LARGE_HEIGHT = 1440;

typedef struct {
    const Program *program;
    Renderer *renderer;
    Budget *budget;
    double *node_costs; // for an average pixel, by node id
    double cost;        // their sum
} Subject;

// False when the program cannot be drawn.
bool subject_open(Arena *arena, const Program *program, Budget *budget, Subject *subject);

// What is left of the cost once steady work has gone to the vertices.
double subject_hoisted_cost(const Subject *subject);

// A large scene with the default parameters.
Scene subject_scene(Arena *arena, const Subject *subject, uint64_t seed);
