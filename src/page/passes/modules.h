// The modules that carry out a plan's passes in the page.
#pragma once

#include "measure/tune/plan.h"
#include "page/script.h"
#include "scrim/build.h"

// The block of a plan with passes ends with this many more floats, which hold the rule.
constexpr int PASSES_BLOCK_FLOATS = 4;
constexpr int PASSES_MODULES = 3;

// The plan must have passes.
void passes_modules(Arena *arena, const Plan *plan, ScrimTarget target,
                    ModuleSwap swaps[PASSES_MODULES]);
