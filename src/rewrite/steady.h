// Finds the values that are the same for every pixel of a frame, wherever in a program they stand.
#pragma once

#include "ir/build.h"

typedef struct {
    Function *setup; // new, and never called: a straight run of values that depend on no pixel
    Node **values;   // by the id of a node from before: the value of `setup` that it always equals
} Steady;

Steady steady_find(Arena *arena, Program *program);
