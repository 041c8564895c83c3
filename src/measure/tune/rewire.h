// Changes to where a program's pixels are, and to what it is fed.
#pragma once

#include "ir/build.h"

// Makes the program take its position from a new global, which the caller sets at the entry's start.
Node *rewire_position(Program *program);

// For a program whose neighbouring pixels are `cell` (the first lanes of a leaf; x, then y) apart:
// keeps its derivatives, and its textures' detail, those of a single pixel.
void rewire_derivatives(Program *program, Node *cell);

// Whether a pixel's colour depends on its neighbours.
bool compares_neighbours(const Program *program);

// Stores a vec4 in the fill program's FILL_INPUT.
void rewire_fill(Builder *builder, Node *texel);
