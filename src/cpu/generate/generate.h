// Code for the tape's arithmetic. Each run of it becomes one fused kernel that keeps its values in
// registers; control flow and the routines stay with the machine. The results are the same, bit for
// bit, as those of the kernels for the same instruction set.
#pragma once

#include "cpu/machine.h"

// nullptr where there is no generator for the kernels, or the system forbids new code.
const Generated *generate(Arena *arena, const Tape *tape, Kernels kernels);
