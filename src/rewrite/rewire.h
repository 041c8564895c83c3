// Changes to where a program's pixels are.
#pragma once

#include "ir/build.h"

// Makes the program take its position from a new global, which the caller sets at the entry's
// start.
Node *rewire_position(Program *program);

// For a program whose neighbouring pixels are apart by the leaf `cell`, a vec2: keeps its
// derivatives, and its textures' detail, those of a single pixel.
void rewire_derivatives(Program *program, Node *cell);
