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

// Only a pass into the canvas `may_scale` it.
Choice choose_plan(Survey *survey, bool may_scale);
