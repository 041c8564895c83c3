// Walking the program to record its tape. Calls are inlined and variables dissolve into values.
#pragma once

#include "cpu/tape/record.h"

// One number of a variable.
typedef struct {
    Lane value;
    Lane other; // scratch, valid while `stamp` is current
    int stamp;
} Cell;

typedef struct {
    int cell;
    Lane value;
} Change;

typedef LIST(Change) ChangeList;

// Where a place's numbers are: at start + index * stride, in cells or in the pixel's memory.
typedef struct {
    bool in_memory;
    int start;
    Lane index;
    int stride, choices; // the index is below `choices`; 1 when there is none
    bool is_swizzled;
    int lanes[4];
} Place;

// What the walk last made of a node.
typedef struct {
    const Lane *lanes;
    int rewinds; // a leaf's lanes last until the recorder next rewinds
    Place place;
    const Node *texture; // that an argument stands for
    bool needs_memory;   // a large variable that is written at unknown indexes
    bool stays_rolled;   // a loop that could not be unrolled
} NodeState;

// Where a jump goes: the cell that is true for the lanes that are on their way there.
typedef struct {
    Op jump;
    int flag;
    int result; // of a function: its first cell
} JumpTarget;

typedef struct {
    Arena *arena;
    const Program *program;
    Recorder *recorder;
    NodeState *states; // by node id

    LIST(Cell) cells;
    ChangeList undo; // each write, with the value that it replaced
    int stamp;
    int memory_used, memory_size;

    LIST(JumpTarget) targets;
    Lane mask;      // the lanes that reach this point
    Lane condition; // of the innermost branch, so it holds in all of those lanes
    int quad_reads; // derivatives recorded so far
    long work;      // numbers handled so far

    int rewinds;
    int *counters;
} Lowering;

// The state of the variables at some point of the walk.
typedef struct {
    int cells, undo;
} Checkpoint;

// cells.c
int cells_add(Lowering *lowering, int count); // zeroed; returns the first
void cell_write(Lowering *lowering, int cell, Lane value);
Checkpoint cells_checkpoint(const Lowering *lowering);

// Goes back to the checkpoint, and returns the values that the changed cells had reached.
ChangeList cells_revert(Lowering *lowering, Checkpoint checkpoint);

// Applies the changes of both sides of a branch, each to its own lanes.
void cells_join(Lowering *lowering, Lane condition, ChangeList if_true, ChangeList if_false);

static inline Lane cell_value(const Lowering *lowering, int cell) {
    return lowering->cells.items[cell].value;
}

static inline NodeState *state_of(const Lowering *lowering, const Node *node) {
    return &lowering->states[node->id];
}

// places.c
void places_choose_memory(Lowering *lowering);
void lower_variable(Lowering *lowering, const Node *variable);
void lower_place_part(Lowering *lowering, const Node *part);
void lower_load(Lowering *lowering, const Node *load);
void lower_store(Lowering *lowering, const Node *store);
void lower_index(Lowering *lowering, const Node *index); // of a value

// Gives a phi of the current region to each cell that the loop may write.
void places_carry(Lowering *lowering, const Node *loop);

// values.c
const Lane *lanes_of(Lowering *lowering, const Node *node);
Lane *lanes_define(Lowering *lowering, const Node *node); // to be filled in
const Node *texture_of(const Lowering *lowering, const Node *node);
void lower_value(Lowering *lowering, const Node *node);

// control.c
void lower_entry(Lowering *lowering, Lane color[4]);

// carries.c: ends a turn of the current region, a loop, by handing the changed cells on to the
// next. `live` is the loop's first phi: its lanes stay unless they are `gone`.
void lower_carries(Lowering *lowering, Lane live, ChangeList changes, Lane gone, bool reads_quads);

// tape.c: whether the tape has grown past its limits, after which the walk only winds down.
bool lowering_is_full(const Lowering *lowering);
