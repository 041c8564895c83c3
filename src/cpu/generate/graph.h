// A stretch of the tape as primitives alone, with its formulas written out.
#pragma once

#include "cpu/machine.h"

typedef struct {
    Code code; // a primitive; CODE_INPUT reads `slot`, CODE_CONSTANT reads the pool, and CODE_STORE
               // writes its operand to `slot`
    int args[3], arg_count;
    Slot slot;
    int last_use; // the last term to read it
} Term;

// Short stretches spill less, and let the processor overlap one pair of vectors with the next.
constexpr int MOST_TERMS = SPILL_SLOTS / 2;
constexpr int MOST_CONSTANTS = 128;

// The formulas' constants, each filling a slot.
typedef struct {
    _Alignas(SLOT_BYTES) uint32_t lanes[MOST_CONSTANTS][GROUP_LANES];
    int count;
} Pool;

typedef struct {
    Term terms[MOST_TERMS];
    int count;
    bool has_minimum; // the processor's own minimum and maximum can prefer numbers to NaN
    Pool *pool;
} Graph;

// Takes arithmetic from instruction `first` on, for as long as it is worth it, and not past `end`.
// Returns the first instruction that it did not take.
int graph_fill(Graph *graph, const Instruction *code, int first, int end);
