// What turns basic blocks into code. A build has one: x86.c, wasm.c, or none.
#pragma once

#include "cpu/generate/block.h"

typedef struct Target Target;

// Sets what the block may hold, and its pool. nullptr where there is no code for the kernels.
Target *target_new(Arena *arena, Arena *scratch, const Tape *tape, Kernels kernels,
                   BasicBlock *block);

// A FusedKernel is the blocks between these two. The first returns its entry, for host_code_base.
uint32_t target_begin_kernel(Target *target);
void target_write_block(Target *target, const BasicBlock *block);
void target_end_kernel(Target *target);

// What host_load_code takes. It is empty after a failure.
Bytes target_finish(Target *target);
