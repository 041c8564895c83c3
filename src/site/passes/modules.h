// The modules that carry out a plan's passes in the page.
#pragma once

#include "measure/tune/plan.h"
#include "scrim/build.h"
#include "site/script.h"

// The block of a plan with passes ends with this many more floats, which hold the rule.
enum { PASSES_BLOCK_FLOATS = 4, PASSES_MODULES = 3 };

// The plan must have passes.
void passes_modules(Arena *arena, const Plan *plan, ScrimTarget target,
                    ModuleSwap swaps[PASSES_MODULES]);
