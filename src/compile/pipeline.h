// The way from a source to a frame graph.
#pragma once

#include "frame/graph.h"
#include "measure/tune/tune.h"
#include "read/preset.h"
#include "read/source.h"
#include "scrim/shader.h"

typedef struct {
    Arena *arena;
    Log *log;
    const char *path;
    ScrimShaderOptions options;
    bool is_full_quality; // a page gets no plan

    const Source *source;
    PresetList presets;
    const Graph *as_written; // before it was made portable
    Graph *graph;
    Tuning tuning;
} Compilation;

// Runs the stages up to a graph that shades every pixel. False after an error.
bool compile_shader(Compilation *compilation);

// Runs the rest, which fit such a graph to a page. False after an error.
bool compile_for_page(Compilation *compilation);
