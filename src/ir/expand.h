// What each pure operation means, as steps on single numbers. Constant folding, the tape and any
// analysis share this one definition, each with its own idea of a number.
#pragma once

#include "ir/ir.h"

// A number, as the expander's owner knows it: a register, or an index into its own table.
typedef int Lane;

// `kind` is that of the first operand, and `result` that of the result. Unused operands are 0.
// The operation is convert, bitcast, pack_half (x, y), unpack_half (of the low 16 bits), or any
// pure one of SHAPE_EACH or SHAPE_TEST except sign, clamp, fract, mod, mix, step, smoothstep, fma,
// radians, degrees, is_nan, is_inf, complement, greater, greater_equal and a float's remainder.
typedef struct {
    Op op;
    TypeKind kind, result;
    Lane args[3];
} Step;

typedef struct {
    void *owner;
    Lane (*constant)(void *owner, TypeKind kind, double number);
    Lane (*step)(void *owner, Step step);
} Expander;

typedef struct {
    const Type *type;
    const Lane *lanes; // flattened
} Operand;

// Fills `result` with the flattened value of a pure node other than an index. Only the node's
// op, type, arg_count, field and lanes are read.
void ir_expand(const Expander *expander, const Node *node, const Operand *operands, Lane *result);
