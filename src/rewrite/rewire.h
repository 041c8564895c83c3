// Changes to where a program's pixels are, and to what it is fed.
#pragma once

#include "ir/build.h"

// Makes the program take its position from a new global, which the caller sets at the entry's
// start.
Node *rewire_position(Program *program);

// For a program whose neighbouring pixels are apart by two `lanes` of the leaf `cell`, such as
// "xy": keeps its derivatives, and its textures' detail, those of a single pixel.
void rewire_derivatives(Program *program, Node *cell, const char *lanes);

// Whether a pixel's colour depends on its neighbours.
bool compares_neighbours(const Program *program);

// Stores a vec4 in the fill program's FILL_INPUT.
void rewire_fill(Builder *builder, Node *texel);
