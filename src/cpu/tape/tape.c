// From the program to its tape.
#include "base/limits.h"
#include "cpu/tape/lower.h"

// Arrays and matrices make one operation into many numbers, so these bound time and memory.
constexpr int MOST_VALUES = 2 * LIMIT_INLINED_NODES;
constexpr int MOST_WORK = 16 * LIMIT_INLINED_NODES;
constexpr int MOST_MEMORY = 8 * LIMIT_TYPE_SCALARS;

bool lowering_is_full(const Lowering *lowering) {
    return lowering->recorder->values.count > MOST_VALUES || lowering->work > MOST_WORK ||
           lowering->memory_size > MOST_MEMORY;
}

// The counters take the start of the pixel's memory.
static void add_tallies(Lowering *lowering, Arena *arena) {
    lowering->tallies = NEW_ARRAY(arena, int, lowering->program->node_count);
    EACH (function, lowering->program->functions)
        EACH_NODE_WITHIN (node, &(*function)->body)
            if (node_starts_run(node))
                lowering->tallies[node->id] = lowering->memory_used++;
    lowering->memory_size = lowering->memory_used;
    Lane count = record_bits(lowering->recorder, lowering->memory_used);
    record_fixed(lowering->recorder, (Value){.code = CODE_CLEAR, .args = {ZERO, count}});
}

static Lane pack_bytes(Recorder *recorder, const Lane color[4]) {
    Lane bytes = ZERO;
    for (int i = 0; i < 4; i++) {
        Lane level = STEP(recorder, MAX, FLOAT, color[i], ZERO);
        level = STEP(recorder, MIN, FLOAT, level, record_float(recorder, 1));
        level = STEP(recorder, MULTIPLY, FLOAT, level, record_float(recorder, 255));
        // Adding 2^23 leaves the rounded level in the float's lowest byte.
        level = STEP(recorder, ADD, FLOAT, level, record_float(recorder, 1 << 23));
        level = STEP(recorder, BIT_AND, UINT, level, record_bits(recorder, 255));
        int place = 8 * (G_BYTE_ORDER == G_LITTLE_ENDIAN ? i : 3 - i);
        level = STEP(recorder, SHIFT_LEFT, UINT, level, record_bits(recorder, place));
        bytes = record_or(recorder, bytes, level);
    }
    return bytes;
}

const Tape *tape_build(Arena *arena, const Program *program, Purpose purpose, Log *log) {
    g_autoptr(Arena) scratch = arena_new();
    Recorder recorder;
    recorder_start(&recorder, scratch, purpose);
    Lowering lowering = {.arena = scratch,
                         .program = program,
                         .recorder = &recorder,
                         .meanings = NEW_ARRAY(scratch, Meaning, program->node_count),
                         .mask = ONES};
    if (purpose == PURPOSE_PROFILE)
        add_tallies(&lowering, arena);
    int tally_count = lowering.memory_used;
    places_choose_memory(&lowering);
    EACH (global, program->globals)
        if (!lowering_is_full(&lowering))
            lower_variable(&lowering, *global);

    Lane outputs[OUTPUT_COUNT];
    lower_entry(&lowering, outputs);
    if (lowering_is_full(&lowering)) {
        log_error(log, program->entry->where,
                  "the shader is too large to draw once its calls are inlined and its arrays are "
                  "split into numbers");
        return nullptr;
    }
    outputs[OUTPUT_BYTES] = pack_bytes(&recorder, outputs);

    Tape *tape = tape_schedule(arena, &recorder, outputs, lowering.memory_size);
    tape->tallies = lowering.tallies;
    tape->tally_count = tally_count;
    return tape;
}
