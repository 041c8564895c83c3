// Drawing into a canvas that is smaller than the picture.
#pragma once

#include "frame/graph.h"

// Makes the canvas smaller by `step`, which may be nullptr, and by COARSENESS. Its passes go on
// seeing the picture's pixels, and shade the centre of each cell. A second call changes the step.
void graph_scale_canvas(Graph *graph, const Formula *step);
