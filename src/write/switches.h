// Writes short switches as chains of `if`. Software WebGPU can take minutes to compile a switch
// that is inlined many times, and a GPU makes such a chain of it in any case.
#pragma once

#include "ir/ir.h"

void chain_switches(Program *program);
