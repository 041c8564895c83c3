// A shader as the rest of scrim sees it: read, set and made portable.
#pragma once

#include "frame/graph.h"
#include "read/source.h"
#include "scrim/shader.h"

struct ScrimShader {
    Arena *arena;
    const char *name;              // from the source's name: lower case, digits and hyphens
    const char *path;              // of the source
    const Graph *graph;            // shades every pixel
    const Graph *graph_as_written; // before it was made portable; `graph` itself with `exact`
    const TextFile *fallback;      // the stylesheet that stands in for posters, or nullptr
    LIST(ScrimParameter) parameters;
    LIST(ScrimPreset) presets;
    struct Playback *playback; // what rendering keeps from one picture to the next
};

G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScrimShader, scrim_shader_free)

typedef struct {
    const Graph *graph;  // or nullptr after an error
    const char *summary; // of its plan, in a line
    double saving;       // as the tuner models it; 1 with no plan
} PageGraph;

// What a page runs. At full quality it has no plan, and is quick to make.
PageGraph shader_for_page(Arena *arena, const ScrimShader *shader, bool is_full_quality, Log *log);

// scrim_shader_open, which adds to a set the path of every file that it looks at, even if it fails.
ScrimShader *shader_open(const char *source, const ScrimShaderOptions *options, GHashTable *files,
                         Log *log);

// The name that the shader at `path` gets.
const char *shader_name(Arena *arena, const char *path);
