// Guessing what a mistyped name was meant to be.
#pragma once

#include "base/arena.h"

// "; did you mean NAME?" for the nearest of `names`, which nullptr ends, or "" if none is near.
const char *suggest(Arena *arena, const char *typed, const char *const *names);
