// A program as straight arithmetic on single numbers, for working out bounds quickly. Calls are
// inlined, short loops unrolled, and branches become selections. What is left out, such as the
// later turns of a long loop, is an unknown.
#pragma once

#include "ir/expand.h"
#include "rewrite/portable/interval.h"

// A gate is a step of ir/expand.h, a mix, or one of these. Its operands are earlier gates.
constexpr Op GATE_INPUT = OP_UNIFORM;
constexpr Op GATE_UNKNOWN = OP_SAMPLE;  // depends on its operands in a way that is not followed
constexpr Op GATE_CHANGE = OP_DERIVE_X; // of its operand, from one pixel to the next

typedef struct {
    Step step;
    Interval range; // over all inputs
} Gate;

// The first gates: 0, 1, the position, and then four for each uniform.
enum { GATE_FALSE, GATE_TRUE, GATE_X, GATE_Y, GATE_UNIFORMS };

typedef struct {
    LIST(Gate) gates;
    Lane color[4];
} Circuit;

// One uniform, `known`, is taken to lie in `range`. nullptr when the program is too large.
const Circuit *circuit_new(Arena *arena, const Program *program, const Node *known, Interval range);

// The bounds of a gate whose operands have these.
Interval gate_range(const Gate *gate, Interval a, Interval b, Interval c);
