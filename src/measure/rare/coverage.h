// How often terms are active, from random scenes. One drawing watches many terms, so this sees far
// more pixels than muting can.
#pragma once

#include "measure/rare/lens.h"

constexpr int MOST_PLACES = 4;

typedef struct {
    int64_t pixels, active;      // of those that were watched
    Glimpse places[MOST_PLACES]; // where it was active, each in another scene and with no strength
    int place_count;
} Coverage;

// Adds to coverage[term] for each term in the list, with about `work` in all. The scenes belong to
// `arena`. False if the program cannot be drawn.
bool coverage_add(Arena *arena, const Program *program, Lens *lens, Scope scope, Dice *dice,
                  const int *terms, int count, double work, Coverage *coverage);
