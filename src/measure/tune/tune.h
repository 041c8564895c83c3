// The tuner: finds the cheapest graph that draws the same picture.
#pragma once

#include "frame/graph.h"

typedef struct {
    Graph *graph;
    const char *summary; // what was chosen and saved, in a line
    double saving;       // the modelled cost of every pixel over the graph's, in a large window
} Tuning;

// The same graph always gives the same result, which for one that cannot be drawn is every pixel.
Tuning graph_tune(Arena *arena, const Graph *graph);
