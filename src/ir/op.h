// The table of operations; its rows are in ops.def.
#pragma once

#include "ir/type.h"

typedef enum {
    OP_NONE, // no node has it, so zero leaves a gap in a table of operations
#define OP(id, ...) OP_##id,
#include "ir/ops.def"
#undef OP
    OP_COUNT
} Op;

typedef enum {
    FAMILY_LEAF,
    FAMILY_MEMORY,  // makes, reads or writes a place
    FAMILY_CONTROL, // runs other blocks
    FAMILY_JUMP,
    FAMILY_PART, // takes a value apart, or puts one together
    FAMILY_CAST,
    FAMILY_ARITHMETIC,
    FAMILY_BITWISE,
    FAMILY_LOGIC, // with the comparisons
    FAMILY_PRODUCT,
    FAMILY_FUNCTION,
    FAMILY_INEXACT, // a function that GPUs only approximate
    FAMILY_BITS,    // a function of how a number is stored
    FAMILY_DERIVATIVE,
    FAMILY_LOOKUP, // reads a texture's colour
    FAMILY_QUERY,  // reads its size
} OpFamily;

typedef enum {
    SHAPE_LEAF,
    SHAPE_STATEMENT,
    SHAPE_GIVEN,  // the builder names the type
    SHAPE_EACH,   // lane by lane; a scalar operand stands for every lane
    SHAPE_TEST,   // the same, giving booleans
    SHAPE_REDUCE, // one number of the first operand's kind
    SHAPE_FIRST,  // the first operand's type
    SHAPE_OWN,    // a rule of its own, in op_result
} OpShape;

typedef struct {
    const char *name;
    OpFamily family;
    OpShape shape;
    int operands;
    unsigned accepts; // bit k for TypeKind k
    const char *glsl, *wgsl;
} OpInfo;

extern const OpInfo OPS[OP_COUNT];

// The result's type, or nullptr when the operands do not fit. Not for leaves, statements or
// SHAPE_GIVEN.
const Type *op_result(Op op, const Type *const *operands, int count);

// A function of its operands' values alone, which can therefore be folded.
bool op_is_pure(Op op);

// One of the built-in functions, as opposed to the operators and the texture operations.
bool op_is_function(Op op);

// Compares the pixel with its neighbours in a 2x2 quad.
static inline bool op_uses_quad(Op op) {
    return OPS[op].family == FAMILY_DERIVATIVE || op == OP_SAMPLE;
}

static inline bool op_is_jump(Op op) {
    return OPS[op].family == FAMILY_JUMP;
}

// Works on matrices too, number by number.
static inline bool op_spreads_over_matrices(Op op) {
    return OPS[op].family == FAMILY_ARITHMETIC && op != OP_REMAINDER;
}
