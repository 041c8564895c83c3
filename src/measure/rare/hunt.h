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

// Looks until it has a glimpse of that strength, or the lens has done so much more work. Returns
// the strongest that it had.
Glimpse hunt_for(Hunt *hunt, float strength, double work);

// The same, with the pointer as idle and the parameters as near their defaults as they can be.
Glimpse hunt_plainly(Hunt *hunt, float strength, double work);

// The same in a picture of one size, where it tries a known moment first. The first sizes are the
// extremes, and the rest fall by chance. No other size is looked at afterwards.
constexpr int EXTREME_SIZES = 4;
Glimpse hunt_at_size(Hunt *hunt, int size, Scene moment, float strength, double work);
