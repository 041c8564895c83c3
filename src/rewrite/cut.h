// Finds where to cut a program so that the least work is left in its tail.
#pragma once

#include "rewrite/slice.h"

// `may_cut` and `costs` go by statement; a cost is that of leaving the statement in the tail, and
// may be infinite. Of equal cuts it takes the one nearest the colour. The cut's values go unscaled.
// False when no cut of four floats helps.
bool cut_cheapest(const Dependences *dependences, const bool *may_cut, const double *costs,
                  Cut *cut);
