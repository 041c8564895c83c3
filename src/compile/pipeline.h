// The way from a source to a frame graph.
#pragma once

#include "measure/tune/tune.h"
#include "read/graph.h"

typedef struct {
    Arena *arena;
    Log *log;
    const char *path;
    ScrimShaderOptions options;
    bool is_full_quality; // a page gets no plan

    Reading reading; // its graph is as it was written
    Graph *graph;
    Tuning tuning;
} Compilation;

// Runs the stages up to a graph that shades every pixel. False after an error.
bool compile_shader(Compilation *compilation);

// Runs the rest, which fit such a graph to a page. False after an error.
bool compile_for_page(Compilation *compilation);
