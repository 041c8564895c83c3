// Lets the methods compete for one program.
#pragma once

#include "measure/tune/search.h"

typedef struct {
    Plan plan;
    Found found; // its step is nullptr when every pixel is to be shaded

    // In a large window.
    double spacing[2], cost;
    Coverage coverage;
} Choice;

// The flags describe the target of the program's pass; see graph_can_scale.
Choice choose_plan(Survey *survey, bool is_canvas, bool may_scale);
