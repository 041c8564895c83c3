// Moves work that is the same for every pixel into the vertex stage, which runs three times a
// frame.
#pragma once

#include "ir/ir.h"

// Changes the program to read such values from carried globals, and returns the program that sets
// them, which has the same uniforms. Nodes that stay keep their ids.
Program *hoist_steady(Program *program);

// A program that carries nothing.
Program *hoist_nothing(Arena *arena, Origin origin);
