// Cutting the tape into fused kernels, and those into basic blocks.
#include "cpu/generate/generate.h"

#if defined(SCRIM_HAS_ZYDIS) || defined(__wasm__)
#include "cpu/generate/backend.h"

// Longer tapes do not fit the processor's caches as code, and take seconds to encode.
constexpr int LONGEST_TAPE = 200000;
// A WebAssembly engine's time to compile a function grows faster than its length.
constexpr int LONGEST_KERNEL = 400;

static Fusion fuse(Backend *backend, BasicBlock *block, const Instruction *code, int first,
                   int end) {
    Fusion fusion = {backend_begin_kernel(backend), first};
    while (fusion.end < MIN(end, first + LONGEST_KERNEL) &&
           CODES[code[fusion.end].code].is_arithmetic) {
        fusion.end = block_fill(block, code, fusion.end, end);
        backend_write_block(backend, block);
    }
    backend_end_kernel(backend);
    return fusion;
}

const Generated *generate(Arena *arena, const Tape *tape, Kernels kernels) {
    if (tape->starts[RATE_COUNT] > LONGEST_TAPE)
        return nullptr;
    g_autoptr(Arena) scratch = arena_new();
    BasicBlock *block = NEW(scratch, BasicBlock);
    Backend *backend = backend_new(arena, scratch, tape, kernels, block);
    if (!backend)
        return nullptr;

    // What runs once a frame is not worth encoding.
    Fusion *fusions = NEW_ARRAY(arena, Fusion, tape->starts[RATE_COUNT]);
    for (Rate rate = RATE_COLUMN; rate < RATE_COUNT; rate++) {
        int end = tape->starts[rate + 1];
        for (int at = tape->starts[rate]; at < end; at = MAX(at + 1, fusions[at].end))
            if (CODES[tape->code[at].code].is_arithmetic)
                fusions[at] = fuse(backend, block, tape->code, at, end);
    }

    Bytes bytes = backend_finish(backend);
    Generated generated = {bytes.size ? host_load_code(arena, bytes.data, bytes.size) : nullptr,
                           fusions};
    return generated.code ? arena_copy(arena, &generated, sizeof generated) : nullptr;
}
#else
const Generated *generate(Arena *, const Tape *, Kernels) {
    return nullptr;
}
#endif
