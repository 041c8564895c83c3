// Finds the lowest frame rate at which a shader's motion stays smooth.
#pragma once

#include "measure/rules/cost.h"

// Frames for each second of the shader's time, or 0 when it needs all that the display has.
int rate_lowest_smooth(const Subject *subject, Reach reach, Budget *budget);
