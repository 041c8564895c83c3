// What drawing costs: on a visitor's GPU, and here while tuning. The unit is one addition.
#pragma once

#include "cpu/renderer.h"
#include "measure/tune/passes.h"

// What is left of the work that one tuning may do. It stands in for a clock, so builds repeat.
typedef struct {
    double left;
    Log *log; // takes the errors of drawing at odd moments, which only cost the shader its plan
} Budget;

// A program that is ready to be drawn.
typedef struct {
    const Program *program;
    Renderer *renderer;
    double *node_costs;  // for an average pixel, by node id
    double cost;         // their sum
    double hoisted_cost; // what is left of that once steady work has gone to the vertices
} Subject;

// False when the program cannot be drawn.
bool rules_subject_open(Arena *arena, const Program *program, Budget *budget, Subject *subject);

// The same without the hoisted cost, for a program that no page will draw.
bool rules_subject_profile(Arena *arena, const Program *program, Budget *budget, Subject *subject);

// The hoisted cost of a split's tail. It is profiled without its head's values, which may let it
// skip work; but it does at least what the head leaves undone.
double rules_subject_tail_cost(const Subject *tail, const Subject *head, const Subject *whole);

// Takes the work of drawing so many samples out of the budget. False when too little was left.
bool rules_budget_spend(Budget *budget, const Subject *subject, double samples);

// A sampled channel as a canvas takes it. NaN is 0.
static inline float saturate(float value) {
    return value > 0 ? MIN(value, 1) : 0;
}

// How much of a picture the marked tiles take up.
typedef struct {
    double shaded; // the share of pixels
    double work;   // their share of the shading, which is greater where detail is dear
    double drawn;  // the share of tiles
} Coverage;

// The cost of each program that a method runs in every frame. Only `whole` has nothing hoisted.
typedef struct {
    Method method;
    double whole, coarse, fill;
} Prices;

// A frame's cost for each pixel of the picture.
double rules_cost_of_every_pixel(double whole);
double rules_cost_of_frame(const Prices *prices, int step, int tile_cells, Coverage coverage);
