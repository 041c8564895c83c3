// Finds where to cut a spine so that the least work is left in its tail.
#pragma once

#include "measure/rules/spine.h"

// `may_cut` and `costs` go by link; a cost is that of leaving the link in the tail, and may be
// infinite. Of equal cuts it takes the one nearest the colour. The cut's values go unscaled.
// False when no cut of four floats helps.
bool rules_cut_cheapest(const Spine *spine, const bool *may_cut, const double *costs, Cut *cut);
