// What stands in for a page's picture and shape where there is no page: the file that a setting
// names, or else a drawing of scrim's own.
#pragma once

#include "frame/graph.h"

// Whether the texture is a picture or a shape that is not left empty.
bool has_stand_in(const Texture *texture);

// The graph's texture in this role if it has a stand-in, or nullptr.
const Texture *find_stand_in(const Graph *graph, Role role);

// The stand-in as a WebP file, for a page of scrim's own to put inside the element. nullptr after
// an error.
GBytes *stand_in_file(Arena *arena, const Texture *texture, Log *log);

// If a setting names a photo, sets a size of its shape.
void stand_in_size(const Graph *graph, int *width, int *height);

// The graph with its stand-ins in place for a picture of that size; itself if it has none, and
// nullptr after an error.
const Graph *graph_with_stand_ins(Arena *arena, const Graph *graph, int width, int height,
                                  Log *log);
