// Cutting the tape into stretches, and putting their code where it can run.
#include "cpu/generate/generate.h"

#ifdef SCRIM_HAS_ZYDIS
#include <sys/mman.h>

#include "cpu/generate/x86.h"

// Longer tapes do not fit the processor's caches as code, and take seconds to encode.
constexpr int LONGEST_TAPE = 200000;
constexpr int CODE_ALIGNMENT = 64;

typedef struct {
    void *start;
    size_t size;
} Mapping;

static void unmap(void *owned) {
    const Mapping *mapping = owned;
    munmap(mapping->start, mapping->size);
}

// The pages are never writable and executable at once.
static const char *map_code(Arena *arena, const GByteArray *code) {
    void *start = mmap(nullptr, code->len, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANON, -1, 0);
    if (start == MAP_FAILED)
        return nullptr;
    arena_own(arena, arena_copy(arena, &(Mapping){start, code->len}, sizeof(Mapping)), unmap);
    memcpy(start, code->data, code->len);
    return mprotect(start, code->len, PROT_READ | PROT_EXEC) == 0 ? start : nullptr;
}

const Stretch *generate_stretches(Arena *arena, const Tape *tape, Kernels kernels) {
    int count = tape->starts[RATE_COUNT];
    if (kernels == KERNELS_BASELINE || count > LONGEST_TAPE)
        return nullptr;
    Stretch *stretches = NEW_ARRAY(arena, Stretch, count);
    g_autofree size_t *offsets = g_new(size_t, count);
    g_autoptr(GByteArray) code = g_byte_array_new();
    Pool *pool = arena_own(arena, g_aligned_alloc0(1, sizeof(Pool), SLOT_BYTES), g_aligned_free);
    Graph graph = {.has_minimum = kernels == KERNELS_AVX512, .pool = pool};

    // What runs once a frame is not worth encoding.
    for (Rate rate = RATE_COLUMN; rate < RATE_COUNT; rate++) {
        for (int at = tape->starts[rate]; at < tape->starts[rate + 1];) {
            int end = graph_fill(&graph, tape->code, at, tape->starts[rate + 1]);
            if (end > at) {
                static const uint8_t PADDING[CODE_ALIGNMENT];
                g_byte_array_append(code, PADDING, -code->len % CODE_ALIGNMENT);
                offsets[at] = code->len;
                stretches[at] = (Stretch){.pool = pool, .end = end};
                x86_write(code, &graph, kernels == KERNELS_AVX512);
            }
            at = MAX(end, at + 1);
        }
    }

    const char *start = map_code(arena, code);
    for (int at = 0; start && at < count; at++)
        if (stretches[at].end)
            stretches[at].run = (StretchKernel *)(start + offsets[at]);
    return start ? stretches : nullptr;
}
#else
const Stretch *generate_stretches(Arena *, const Tape *, Kernels) {
    return nullptr;
}
#endif
