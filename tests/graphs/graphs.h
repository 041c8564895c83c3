// One suite of frame graphs for all three executors.
#pragma once

#include "frame/graph.h"

typedef struct {
    const char *name;
    const Graph *graph;
    const Program *expected; // draws the same picture in one pass
    const Scene *scenes;     // to draw in order with one executor, ended by one with no width
} GraphCase;

typedef LIST(GraphCase) GraphCases;

// Each from both origins.
GraphCases graph_cases(Arena *arena);

// Premultiplied, with rows from the top.
Image graph_case_expect(Arena *arena, const GraphCase *test, const Scene *scene);
