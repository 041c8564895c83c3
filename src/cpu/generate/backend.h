// What turns basic blocks into code. A build has one: x86.c, wasm.c, or none.
#pragma once

#include "cpu/generate/block.h"

typedef struct Backend Backend;

// Sets what the block may hold, and its pool. nullptr where there is no code for the kernels.
Backend *backend_new(Arena *arena, Arena *scratch, const Tape *tape, Kernels kernels,
                     BasicBlock *block);

// A FusedKernel is the blocks between these two. The first returns its entry, for host_code_base.
uint32_t backend_begin_kernel(Backend *backend);
void backend_write_block(Backend *backend, const BasicBlock *block);
void backend_end_kernel(Backend *backend);

// What host_load_code takes. It is empty after a failure.
Bytes backend_finish(Backend *backend);
