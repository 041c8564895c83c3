// Finds the lowest frame rate at which a shader's motion stays smooth.
#pragma once

#include "measure/tune/search.h"

// Its step, rounded down, is the time from one frame to the next in sixtieths of a second.
Found rate_find(Survey *survey);

// Whether one scene stays smooth at such a step.
bool rate_is_smooth(Reference *reference, double step);
