// Cutting the tape into fused kernels, and those into basic blocks.
#include "cpu/generate/generate.h"

#if defined(SCRIM_HAS_ZYDIS) || defined(__wasm__)
#include "cpu/generate/target.h"

// Longer tapes do not fit the processor's caches as code, and take seconds to encode.
constexpr int LONGEST_TAPE = 200000;
// A WebAssembly engine's time to compile a function grows faster than its length.
constexpr int LONGEST_KERNEL = 400;

static Fusion fuse(Target *target, BasicBlock *block, const Instruction *code, int first, int end) {
    Fusion fusion = {target_begin_kernel(target), first};
    while (fusion.end < MIN(end, first + LONGEST_KERNEL) &&
           CODES[code[fusion.end].code].is_arithmetic) {
        fusion.end = block_fill(block, code, fusion.end, end);
        target_write_block(target, block);
    }
    target_end_kernel(target);
    return fusion;
}

const Generated *generate(Arena *arena, const Tape *tape, Kernels kernels) {
    if (tape->starts[RATE_COUNT] > LONGEST_TAPE)
        return nullptr;
    g_autoptr(Arena) scratch = arena_new();
    BasicBlock *block = NEW(scratch, BasicBlock);
    Target *target = target_new(arena, scratch, tape, kernels, block);
    if (!target)
        return nullptr;

    // What runs once a frame is not worth encoding.
    Fusion *fusions = NEW_ARRAY(arena, Fusion, tape->starts[RATE_COUNT]);
    for (Rate rate = RATE_COLUMN; rate < RATE_COUNT; rate++) {
        int end = tape->starts[rate + 1];
        for (int at = tape->starts[rate]; at < end; at = MAX(at + 1, fusions[at].end))
            if (CODES[tape->code[at].code].is_arithmetic)
                fusions[at] = fuse(target, block, tape->code, at, end);
    }

    Bytes bytes = target_finish(target);
    Generated generated = {bytes.size ? host_load_code(arena, bytes.data, bytes.size) : nullptr,
                           fusions};
    return generated.code ? arena_copy(arena, &generated, sizeof generated) : nullptr;
}
#else
const Generated *generate(Arena *, const Tape *, Kernels) {
    return nullptr;
}
#endif
