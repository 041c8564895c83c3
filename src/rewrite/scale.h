// Drawing into a target that is smaller than the picture.
#pragma once

#include "frame/graph.h"

// Makes a target of the picture's size smaller by COARSENESS, and by the two lanes of the variable
// `spacing` unless that is nullptr. Its passes go on seeing the picture's pixels, and shade the
// centre of each cell.
void graph_scale_target(Graph *graph, int target, const char *spacing);

// Whether all that read the target would stretch a smaller one, as a browser does the canvas.
bool graph_can_scale(const Graph *graph, int target);
