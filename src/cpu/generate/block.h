// A basic block: a straight run of the tape as primitives alone, with its formulas written out.
#pragma once

#include "cpu/machine.h"

typedef struct {
    Code code; // a primitive; CODE_INPUT reads `slot`, CODE_STORE writes its operand there, and
               // CODE_CONSTANT is `bits`
    int args[3], arg_count;
    Slot slot;
    uint32_t bits;
    int last_use; // the last term to read it
} Term;

// The constants of all of a tape's blocks.
typedef struct {
    uint32_t *words;
    int copies;           // of each, side by side
    GHashTable *offsets;  // in bytes, by their bits
    const Binding **held; // by shared slot: the constant that is bound to it, or nullptr
} Pool;

typedef struct {
    Term terms[MOST_TERMS];
    int count;
    bool is_shared;   // so it runs once for all the groups
    bool has_minimum; // the backend's own minimum and maximum can prefer numbers to NaN
    Pool pool;
} BasicBlock;

// The pool's words last as long as `arena`, and the rest as long as `scratch`.
Pool pool_new(Arena *arena, Arena *scratch, const Tape *tape, int copies);

// Adds the constant if it is new.
uint32_t pool_offset(const Pool *pool, uint32_t pattern);

// Takes arithmetic from instruction `first` on, for as long as it fits, and not past `end`. Returns
// the first instruction that it did not take.
int block_fill(BasicBlock *block, const Instruction *code, int first, int end);
