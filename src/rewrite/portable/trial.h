// Small drawings of a program, to see what a change does to its picture.
#pragma once

#include "ir/ir.h"

typedef struct Trial Trial;

// Draws when first asked to. A program that cannot be drawn differs from any other, and is calm.
Trial *trial_new(Arena *arena, const Program *program);

bool trials_differ(Trial *one, Trial *other);

// Whether the first changes far more than the second from one frame, or pixel, to the next.
bool trial_is_rougher(Trial *one, Trial *other);
