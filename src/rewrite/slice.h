// The two programs on either side of a cut: a head that finds some values, and a tail that makes
// the colour from them.
#pragma once

#include "ir/build.h"
#include "rewrite/dependence.h"

// Up to four floats of the statements' values. A texel holds (value - offset) / range for each.
typedef struct {
    int statements[4], count;
    float offsets[4], ranges[4];
} Cut;

// It returns the texel.
Program *slice_head(Arena *arena, const Dependences *dependences, const Cut *cut);

// Until it is fed, its texel is zero, so that it draws the values at their offsets.
Program *slice_tail(Arena *arena, const Dependences *dependences, const Cut *cut);

// Gives a tail its texel, from a builder at the start of its entry.
void slice_feed(Builder *builder, Node *texel);
