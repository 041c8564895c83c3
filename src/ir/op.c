#include "ir/op.h"

constexpr int ACCEPTS_ANY = -1;
constexpr int ACCEPTS_BOOL = 1 << TYPE_BOOL;
constexpr int ACCEPTS_FLOAT = 1 << TYPE_FLOAT;
constexpr int ACCEPTS_INTEGER = 1 << TYPE_INT | 1 << TYPE_UINT;
constexpr int ACCEPTS_NUMBER = ACCEPTS_INTEGER | ACCEPTS_FLOAT;

const OpInfo OPS[OP_COUNT] = {
#define OP(id, name, family, shape, operands, accepts, glsl, wgsl) \
    [OP_##id] = {name, FAMILY_##family, SHAPE_##shape, operands, ACCEPTS_##accepts, glsl, wgsl},
#include "ir/ops.def"
#undef OP
};

bool op_is_pure(Op op) {
    switch (OPS[op].family) {
    case FAMILY_PART:
    case FAMILY_CAST:
    case FAMILY_ARITHMETIC:
    case FAMILY_BITWISE:
    case FAMILY_LOGIC:
    case FAMILY_PRODUCT:
    case FAMILY_FUNCTION:
    case FAMILY_INEXACT:
    case FAMILY_BITS: return true;
    default: return false;
    }
}

bool op_is_function(Op op) {
    switch (OPS[op].family) {
    case FAMILY_FUNCTION:
    case FAMILY_INEXACT:
    case FAMILY_BITS:
    case FAMILY_DERIVATIVE: return true;
    default: return false;
    }
}

static const Type *provided(bool fits, const Type *type) {
    return fits ? type : nullptr;
}

static bool kind_fits(Op op, int operand, TypeKind kind, TypeKind first) {
    if (op == OP_SELECT && operand == 2)
        return kind == TYPE_BOOL;
    if (op == OP_SHIFT_LEFT || op == OP_SHIFT_RIGHT)
        return kind == TYPE_INT || kind == TYPE_UINT;
    return kind == first;
}

static const Type *lane_by_lane(Op op, const Type *const *operands, int count) {
    const Type *widest = operands[0];
    for (int i = 0; i < count; i++) {
        const Type *type = operands[i];
        if (!type->scalar || !kind_fits(op, i, type->scalar, operands[0]->scalar))
            return nullptr;
        if (type_is_scalar(widest))
            widest = type;
        else if (!type_is_scalar(type) &&
                 (type->count != widest->count || type->scalars != widest->scalars))
            return nullptr;
    }
    if (widest->kind == TYPE_MATRIX)
        return provided(op_spreads_over_matrices(op), widest);
    return type_vector(OPS[op].shape == SHAPE_TEST ? TYPE_BOOL : operands[0]->scalar,
                       widest->count);
}

static bool whole_operands_fit(Op op, const Type *const *operands, int count) {
    const Type *first = operands[0];
    for (int i = 1; i < count; i++) {
        if (operands[i] != (op == OP_REFRACT && i == 2 ? type_float(1) : first))
            return false;
    }
    if (op == OP_DETERMINANT || op == OP_INVERSE)
        return first->kind == TYPE_MATRIX && first->count == first->element->count;
    return op == OP_CROSS ? first == type_float(3) : type_is_scalar_or_vector(first);
}

static const Type *product(const Type *left, const Type *right) {
    if (right->kind == TYPE_MATRIX && left == right->element)
        return type_float(right->count);
    if (left->kind != TYPE_MATRIX)
        return nullptr;
    if (right == type_float(left->count))
        return left->element;
    if (right->kind == TYPE_MATRIX && right->element->count == left->count)
        return type_matrix(right->count, left->element->count);
    return nullptr;
}

static const Type *texture_result(Op op, const Type *const *operands, int count) {
    const Type *number = type_float(1), *uv = type_float(2), *color = type_float(4);
    const Type *level = type_scalar(TYPE_INT), *texel = type_vector(TYPE_INT, 2);
    if (count < 2 || operands[0] != type_texture())
        return nullptr;
    switch (op) {
    case OP_TEXTURE_SIZE: return provided(operands[1] == level, texel);
    case OP_FETCH: return provided(operands[1] == texel && operands[2] == level, color);
    case OP_SAMPLE_GRAD:
        return provided(operands[1] == uv && operands[2] == uv && operands[3] == uv, color);
    default:
        return provided(operands[1] == uv && (count == 2 || (count == 3 && operands[2] == number)),
                        color);
    }
}

static const Type *own_result(Op op, const Type *const *operands, int count) {
    const Type *first = operands[0], *last = operands[count - 1];
    switch (op) {
    case OP_PRODUCT: return product(first, last);
    case OP_OUTER:
        if (first->kind != TYPE_VECTOR || last->kind != TYPE_VECTOR || last->scalar != TYPE_FLOAT)
            return nullptr;
        return type_matrix(last->count, first->count);
    case OP_TRANSPOSE:
        return first->kind == TYPE_MATRIX ? type_matrix(first->element->count, first->count)
                                          : nullptr;
    case OP_PACK_HALF: return provided(first == type_float(2), type_scalar(TYPE_UINT));
    case OP_UNPACK_HALF: return provided(first == type_scalar(TYPE_UINT), type_float(2));
    default: return texture_result(op, operands, count);
    }
}

const Type *op_result(Op op, const Type *const *operands, int count) {
    const OpInfo *info = &OPS[op];
    if (count < 1 || (info->operands >= 0 && count != info->operands) ||
        !(info->accepts >> operands[0]->scalar & 1))
        return nullptr;
    switch (info->shape) {
    case SHAPE_EACH:
    case SHAPE_TEST: return lane_by_lane(op, operands, count);
    case SHAPE_REDUCE:
        return whole_operands_fit(op, operands, count) ? type_scalar(operands[0]->scalar) : nullptr;
    case SHAPE_FIRST: return provided(whole_operands_fit(op, operands, count), operands[0]);
    case SHAPE_OWN: return own_result(op, operands, count);
    default: return nullptr;
    }
}
