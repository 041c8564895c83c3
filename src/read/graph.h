// From a source, and the shaders that it names as textures, to a frame graph.
#pragma once

#include "frame/graph.h"
#include "read/preset.h"
#include "read/source.h"
#include "scrim/shader.h"

typedef struct {
    Graph *graph;         // with the settings carried out and the images loaded
    const TextFile *file; // the one that the user named
    PresetList presets;
    Search search; // its files are there after an error too
} Reading;

bool read_graph(Arena *arena, const char *path, const ScrimShaderOptions *options, Reading *reading,
                Log *log);
