// Changes a program so that its terms can be observed.
#pragma once

#include "measure/rare/terms.h"

// Returns a new parameter. When that holds a term's number, from 1, the term is muted: its
// operation rests. Whatever then changes in the picture, the term draws.
const Node *probe_by_muting(Terms *terms);

// Muting may keep a loop from ever ending.
void probe_limit_loops(Program *program);

// A float holds this many flags exactly.
constexpr int FLAGS_IN_LANE = 24;
constexpr int MOST_WATCHED = 4 * FLAGS_IN_LANE;

// Makes the colour a set of flags: whether each of the terms at `indices` was ever active.
void probe_by_watching(Terms *terms, const int *indices, int count);
