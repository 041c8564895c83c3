// Proposes where to cut a program for a method. Trials decide whether that looks the same.
#pragma once

#include "measure/tune/subject.h"
#include "rewrite/plan.h"

typedef struct Splitter Splitter;

// nullptr for a program that cannot be cut.
Splitter *splitter_new(Arena *arena, const Subject *whole);

// Sets the plan's head and tail. False when no cut suits its method.
bool splitter_split(Splitter *splitter, Plan *plan);
