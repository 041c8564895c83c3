// Searches all scenes for a pixel that one term draws, leaving out wherever its bounds say that it
// cannot.
#pragma once

#include "measure/rare/influence.h"
#include "measure/rare/lens.h"

typedef struct Hunt Hunt;

// The scenes that it finds belong to `results`.
Hunt *hunt_new(Arena *arena, Arena *results, Lens *lens, Scope scope, int term, uint64_t seed);

// Whether the term is VISIBLE nowhere, by its bounds. Sizes are tried one by one, across the scope.
bool hunt_proves_idle(Hunt *hunt);

// From now on it looks only in pictures of one extreme size: least or greatest, and wide or tall.
constexpr int EXTREME_SIZES = 4;
void hunt_keep_to(Hunt *hunt, int extreme);

// Looks until it has a glimpse of that strength, or the lens has done so much more work. Returns
// the strongest that it had.
Glimpse hunt_for(Hunt *hunt, float strength, double work);
