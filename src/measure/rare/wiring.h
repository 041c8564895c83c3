// Adds gates to a circuit. Equal gates are shared, and one that can have only one value is a
// constant.
#pragma once

#include "measure/rare/circuit.h"

typedef struct {
    Arena *arena;
    Circuit *circuit;
    GHashTable *shared; // from a gate to its lane
} Wiring;

// With GATE_FALSE and GATE_TRUE.
Wiring wiring_new(Arena *arena);

Lane wire_constant(Wiring *wiring, double number);
Lane wire_input(Wiring *wiring, Interval range);
Lane wire_unknown(Wiring *wiring, Interval range, Lane one, Lane other);

// On booleans.
Lane wire_logic(Wiring *wiring, Op op, Lane one, Lane other);
Lane wire_compare(Wiring *wiring, Op op, Lane integer, double number);
Lane wire_select(Wiring *wiring, Lane if_false, Lane if_true, Lane condition);

// As ir_expand, and for derivatives too.
void wire_operation(Wiring *wiring, const Node *node, const Operand *operands, Lane *result);
