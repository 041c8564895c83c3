// Proposes passes for a program. Trials decide whether they look the same and are worth it.
#pragma once

#include "measure/rules/spine.h"

// For the methods that sample the colour itself: the grid, and tiles.
Passes split_at_color(Arena *arena, const Program *program, Method method);

// For the others. False when the spine has no such place.
bool split_inside(Arena *arena, const Spine *spine, Method method, Budget *budget, Passes *passes);
