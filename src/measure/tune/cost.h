// What a frame costs a visitor's GPU, in additions for each pixel of the picture.
#pragma once

#include "rewrite/plan.h"

// The cost of a pixel of each of a plan's programs, with steady work hoisted.
typedef struct {
    double whole, head, tail;
    double steady; // the work that is hoisted out of the whole, which each vertex of a tile repeats
} Prices;

// How much of a picture the marked tiles take up.
typedef struct {
    double shaded; // the share of pixels
    double work;   // their share of the shading, which is greater where detail is dear
} Coverage;

double cost_of_every_pixel(double shading);
double cost_of_plan(const Plan *plan, Prices prices, const double spacing[2], Coverage coverage);
