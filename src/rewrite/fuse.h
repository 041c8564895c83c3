// A pass and those that it reads as one program, which can be measured a few pixels at a time.
#pragma once

#include "frame/graph.h"

// Each look-up in a target becomes a call of the pass that draws it. The result is nearly the same
// picture, and is not for drawing: nothing is rounded to a format, or filtered.
//
// nullptr where no call can stand in: for a size of its own, mipmaps, a discard, or too many calls.
// The graph has no state.
const Program *graph_fuse(Arena *arena, const Graph *graph, int index);
