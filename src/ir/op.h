// The table of operations; its rows are in ops.def.
#pragma once

#include "ir/type.h"

typedef enum {
#define OP(id, ...) OP_##id,
#include "ir/ops.def"
#undef OP
    OP_COUNT
} Op;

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
    OpShape shape;
    int operands;
    unsigned accepts; // bit k for TypeKind k
    const char *glsl, *wgsl;
} OpInfo;

extern const OpInfo OPS[OP_COUNT];

// The result's type, or nullptr when the operands do not fit. For SHAPE_EACH and later shapes.
const Type *op_result(Op op, const Type *const *operands, int count);

// A function of its operands' values alone, which can therefore be folded.
static inline bool op_is_pure(Op op) {
    return op >= OP_MEMBER && op < OP_DERIVE_X;
}

// Compares the pixel with its neighbours in a 2x2 quad.
static inline bool op_uses_quad(Op op) {
    return op >= OP_DERIVE_X && op <= OP_SAMPLE;
}

static inline bool op_is_jump(Op op) {
    return op >= OP_BREAK && op <= OP_DISCARD;
}
