// A frame graph as a page gets it; web/runtime/gpu/types.d.ts has its shape.
#pragma once

#include <jansson.h>

#include "frame/graph.h"
#include "write/write.h"

typedef struct {
    bool has_glsl, has_wgsl;
    bool is_readable; // shaders keep their names and layout
} DescriptorOptions;

// The caller owns the result. Its images are those of graph_images, in that order.
json_t *graph_describe(const Graph *graph, DescriptorOptions options);

// The names of the parts in web/runtime/parts/ whose exports, together, `createExecutor` takes to
// run the graph on the back end of that language.
typedef LIST(const char *) PartList;
PartList graph_parts(Arena *arena, const Graph *graph, Language language);
