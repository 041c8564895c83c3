// From the program to its tape.
#include "base/limits.h"
#include "cpu/tape/lower.h"

// Arrays and matrices make one operation into many numbers, so these bound time and memory.
constexpr int MOST_VALUES = 2 * LIMIT_INLINED_NODES;
constexpr int MOST_WORK = 16 * LIMIT_INLINED_NODES;
constexpr int MOST_MEMORY = 8 * LIMIT_TYPE_SCALARS;

const CodeInfo CODES[CODE_COUNT] = {
#define PRIMITIVE(id, function, operands, result, weight) \
    [CODE_##id] = {true, true, RESULT_##result, weight},
#define COMPOSITE PRIMITIVE
#define ROUTINE(id, function, operands, result, weight) \
    [CODE_##id] = {true, false, RESULT_##result, weight},
#define LOOKUP ROUTINE
#define SPECIAL(id, result) [CODE_##id] = {false, false, RESULT_##result, 0},
#include "cpu/tape/codes.def"
};

bool lowering_is_full(const Lowering *lowering) {
    return lowering->recorder->values.count > MOST_VALUES || lowering->work > MOST_WORK ||
           lowering->memory_size > MOST_MEMORY;
}

// The counters take the start of the pixel's memory.
static void add_counters(Lowering *lowering, Arena *arena) {
    lowering->counters = NEW_ARRAY(arena, int, lowering->program->node_count);
    EACH (function, lowering->program->functions)
        EACH_NODE_WITHIN (node, &(*function)->body)
            if (node_starts_run(node))
                lowering->counters[node->id] = lowering->memory_used++;
    lowering->memory_size = lowering->memory_used;
    Lane count = record_bits(lowering->recorder, lowering->memory_used);
    record_fixed(lowering->recorder, (Value){.code = CODE_CLEAR, .args = {ZERO, count}});
}

const Tape *tape_build(Arena *arena, const Program *program, Mode mode, Log *log) {
    g_autoptr(Arena) scratch = arena_new();
    Recorder recorder;
    recorder_start(&recorder, scratch, mode);
    Lowering lowering = {.arena = scratch,
                         .program = program,
                         .recorder = &recorder,
                         .states = NEW_ARRAY(scratch, NodeState, program->node_count),
                         .mask = ONES,
                         .condition = ONES};
    if (mode == MODE_PROFILE)
        add_counters(&lowering, arena);
    int counter_count = lowering.memory_used;
    places_choose_memory(&lowering);
    EACH (global, program->globals)
        if (!lowering_is_full(&lowering))
            lower_variable(&lowering, *global);

    Lane color[4];
    lower_entry(&lowering, color);
    if (lowering_is_full(&lowering)) {
        log_error(log, program->entry->where,
                  "the shader is too large to draw once its calls are inlined and its arrays are "
                  "split into numbers");
        return nullptr;
    }

    Tape *tape = tape_schedule(arena, &recorder, color, lowering.memory_size);
    tape->counters = lowering.counters;
    tape->counter_count = counter_count;
    return tape;
}
