// Drawing into a canvas that is smaller than the picture.
#pragma once

#include "frame/graph.h"

// Makes the canvas smaller by COARSENESS, and by the two lanes of the variable `spacing` unless
// that is nullptr. Its passes go on seeing the picture's pixels, and shade the centre of each cell.
void graph_scale_canvas(Graph *graph, const char *spacing);
