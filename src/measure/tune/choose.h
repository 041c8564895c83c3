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

// `own` is what the pass pays for: the survey's subject, or the part of it that no other pass
// draws. The flags describe its target; see graph_can_scale.
Choice choose_plan(Survey *survey, const Subject *own, bool is_canvas, bool may_scale);
