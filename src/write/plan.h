// Decides which values are folded into the expressions that use them, and which get a line.
#pragma once

#include "ir/ir.h"

typedef struct {
    bool has_line;   // a statement, or a value that is given a name
    bool is_folded;  // a value that is written out at each use
    bool is_written; // a variable that changes after its start
    int uses;        // how often it appears in the text, counting no further than 2
    int position;    // in the order of the text
    int end;         // a position after every node inside it, and before the next
    int reach;       // the last position at which the text needs it
} NodePlan;

// Indexed by node id.
const NodePlan *plan_program(Arena *arena, const Program *program);
