// The tape while it is being made: values that are each assigned once, in a tree of regions.
//
// Every value is computed for all lanes; control flow only selects between values. A region lets
// groups skip work that none of their lanes wants, so its values are junk outside its mask.
#pragma once

#include "cpu/tape/tape.h"

// The first two values. Unused operands are ZERO.
enum { ZERO, ONES };

typedef struct {
    Code code;
    union {
        uint32_t detail;
        Lookup lookup;
    };
    Lane args[3];
    bool is_pure;
    bool is_shared; // it changes in a loop, but alike for all the groups of a batch
    Rate rate;
    int region;
    const Node *node;
} Value;

// Region 0 is the whole tape. A region comes after its parent.
typedef struct {
    int parent, depth;
    int loop; // the innermost loop that is or holds this region, or 0
    bool is_open;
    Lane mask;
    int turns;        // of the loops that were unrolled into it
    const Node *node; // its loop, or nullptr
} Region;

typedef struct {
    Arena *arena;
    Mode mode;
    LIST(Value) values;
    LIST(Region) regions;
    LIST(Lane) tables; // each is its length, then its items
    int region;        // where new values go
    const Node *node;  // what they come from
    int column_values;

    Lane *known; // a hash table of values; its entries may be stale
    uint32_t known_size, known_count;
} Recorder;

// A point to go back to.
typedef struct {
    int values, regions, tables, column_values;
} Bookmark;

void recorder_start(Recorder *recorder, Arena *arena, Mode mode);
Bookmark recorder_bookmark(const Recorder *recorder);
void recorder_rewind(Recorder *recorder, Bookmark bookmark);

static inline Value *value_of(const Recorder *recorder, Lane lane) {
    return &recorder->values.items[lane];
}

static inline bool is_constant(const Recorder *recorder, Lane lane) {
    return value_of(recorder, lane)->code == CODE_CONSTANT;
}

// A pick's operands include its table.
static inline int operand_count(const Recorder *recorder, const Value *value) {
    return 3 + (value->code == CODE_PICK ? recorder->tables.items[value->detail - 1] : 0);
}

static inline Lane operand(const Recorder *recorder, const Value *value, int i) {
    return i < 3 ? value->args[i] : recorder->tables.items[value->detail + i - 3];
}

static inline bool value_varies(const Value *value) {
    return value->rate & RATE_COLUMN && !value->is_shared;
}

Lane record_bits(Recorder *recorder, uint32_t bits);
Lane record_float(Recorder *recorder, float number);
Lane record_input(Recorder *recorder, const Node *node, int lane, Rate rate);

// A function of its operands. It is shared with an equal one, and hoisted as far as they allow.
Lane record_pure(Recorder *recorder, Value value);
#define RECORD(recorder, id, ...) \
    record_pure(recorder, (Value){.code = CODE_##id, .args = {__VA_ARGS__}})

// A value that stays where it is, for each pixel.
Lane record_fixed(Recorder *recorder, Value value);

// items[index * stride], where the index is below `count`.
Lane record_pick(Recorder *recorder, Lane index, const Lane *items, int count, int stride);

void region_open(Recorder *recorder, Lane mask, const Node *loop_or_null);
void region_close(Recorder *recorder);

// A value that starts as `first` and changes from turn to turn of the current region, a loop.
Lane record_phi(Recorder *recorder, Lane first);
bool is_current_phi(const Recorder *recorder, Lane lane);

// Gives a phi its value for the next turn, at once, in the lanes of the mask.
Lane record_carry(Recorder *recorder, Lane phi, Lane next, Lane mask);

// In steps.c: these fold and simplify what they can.
Lane record_step(Recorder *recorder, Step step);
Lane record_select(Recorder *recorder, Lane if_false, Lane if_true, Lane condition);
Lane record_and(Recorder *recorder, Lane a, Lane b);
Lane record_or(Recorder *recorder, Lane a, Lane b);
Lane record_not(Recorder *recorder, Lane a);

// What a lane is worth where the condition is known to hold, or known not to.
Lane record_given(const Recorder *recorder, Lane lane, Lane condition, bool holds);

#define STEP(recorder, id, kind, ...) \
    record_step(recorder, (Step){OP_##id, TYPE_##kind, TYPE_##kind, {__VA_ARGS__}})
#define TEST_STEP(recorder, id, kind, ...) \
    record_step(recorder, (Step){OP_##id, TYPE_##kind, TYPE_BOOL, {__VA_ARGS__}})

// In schedule.c: orders what the colour needs, and gives it slots.
Tape *tape_schedule(Arena *arena, const Recorder *recorder, const Lane color[4], int memory_size);
