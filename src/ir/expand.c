#include "ir/expand.h"

#include <float.h>
#include <math.h>
#include <string.h>

// The expander, and the kind of number that the operation works on.
typedef struct {
    const Expander *expander;
    TypeKind kind;
} Maths;

static Lane number(Maths m, double value) {
    return m.expander->constant(m.expander->owner, m.kind, value);
}

static Lane step(Maths m, Op op, Lane a, Lane b, Lane c) {
    TypeKind result = OPS[op].shape == SHAPE_TEST ? TYPE_BOOL : m.kind;
    return m.expander->step(m.expander->owner, (Step){op, m.kind, result, {a, b, c}});
}

static Lane recast(Maths m, Op op, TypeKind result, Lane a, Lane b) {
    return m.expander->step(m.expander->owner, (Step){op, m.kind, result, {a, b}});
}

static Lane unary(Maths m, Op op, Lane a) {
    return step(m, op, a, 0, 0);
}

static Lane binary(Maths m, Op op, Lane a, Lane b) {
    return step(m, op, a, b, 0);
}

static Lane add(Maths m, Lane a, Lane b) {
    return binary(m, OP_ADD, a, b);
}

static Lane sub(Maths m, Lane a, Lane b) {
    return binary(m, OP_SUBTRACT, a, b);
}

static Lane mul(Maths m, Lane a, Lane b) {
    return binary(m, OP_MULTIPLY, a, b);
}

static Lane quotient(Maths m, Lane a, Lane b) {
    return binary(m, OP_DIVIDE, a, b);
}

// a < b ? then : otherwise
static Lane if_less(Maths m, Lane a, Lane b, Lane then, Lane otherwise) {
    return step(m, OP_SELECT, otherwise, then, binary(m, OP_LESS, a, b));
}

static Lane clamp(Maths m, Lane x, Lane low, Lane high) {
    return binary(m, OP_MIN, binary(m, OP_MAX, x, low), high);
}

static Lane sign(Maths m, Lane x) {
    Lane zero = number(m, 0);
    Lane unless_negative = if_less(m, zero, x, number(m, 1), zero);
    return if_less(m, x, zero, number(m, -1), unless_negative);
}

static Lane smoothstep(Maths m, Lane low, Lane high, Lane x) {
    Lane span = sub(m, high, low), zero = number(m, 0), one = number(m, 1);
    Lane t = clamp(m, quotient(m, sub(m, x, low), span), zero, one);
    Lane square = mul(m, t, t), three = number(m, 3);
    return mul(m, square, sub(m, three, mul(m, t, number(m, 2))));
}

static Lane modulo(Maths m, Op rounding, Lane a, Lane b) {
    return sub(m, a, mul(m, b, unary(m, rounding, quotient(m, a, b))));
}

static Lane one_lane(Maths m, Op op, Lane a, Lane b, Lane c) {
    switch (op) {
    case OP_SIGN: return sign(m, a);
    case OP_CLAMP: return clamp(m, a, b, c);
    case OP_FRACT: return sub(m, a, unary(m, OP_FLOOR, a));
    case OP_MOD: return modulo(m, OP_FLOOR, a, b);
    case OP_REMAINDER:
        return m.kind == TYPE_FLOAT ? modulo(m, OP_TRUNC, a, b) : binary(m, op, a, b);
    case OP_MIX: return add(m, a, mul(m, sub(m, b, a), c));
    case OP_STEP: {
        Lane zero = number(m, 0), one = number(m, 1);
        return step(m, OP_SELECT, zero, one, binary(m, OP_LESS_EQUAL, a, b));
    }
    case OP_SMOOTHSTEP: return smoothstep(m, a, b, c);
    case OP_FMA: return add(m, mul(m, a, b), c);
    case OP_RADIANS: return mul(m, a, number(m, G_PI / 180));
    case OP_DEGREES: return mul(m, a, number(m, 180 / G_PI));
    case OP_IS_NAN: return binary(m, OP_NOT_EQUAL, a, a);
    case OP_IS_INF: {
        Lane largest = number(m, FLT_MAX);
        return binary(m, OP_LESS, largest, unary(m, OP_ABS, a));
    }
    case OP_COMPLEMENT:
        return binary(m, OP_BIT_XOR, a, number(m, m.kind == TYPE_INT ? -1.0 : UINT32_MAX));
    case OP_GREATER: return binary(m, OP_LESS, b, a);
    case OP_GREATER_EQUAL: return binary(m, OP_LESS_EQUAL, b, a);
    default: return step(m, op, a, b, c);
    }
}

static void each_lane(Maths m, const Node *node, const Operand *operands, Lane *result) {
    for (int lane = 0; lane < node->type->scalars; lane++) {
        Lane args[3] = {};
        for (int i = 0; i < node->arg_count; i++)
            args[i] = operands[i].lanes[type_is_scalar(operands[i].type) ? 0 : lane];
        result[lane] = OPS[node->op].shape == SHAPE_GIVEN
                           ? recast(m, node->op, node->type->scalar, args[0], 0)
                           : one_lane(m, node->op, args[0], args[1], args[2]);
    }
}

// The lanes of `a` are `stride` apart, so that it can be a matrix's row.
static Lane dot_strided(Maths m, const Lane *a, size_t stride, const Lane *b, int count) {
    Lane sum = mul(m, a[0], b[0]);
    for (int i = 1; i < count; i++)
        sum = add(m, sum, mul(m, a[i * stride], b[i]));
    return sum;
}

static Lane dot(Maths m, const Lane *a, const Lane *b, int count) {
    return dot_strided(m, a, 1, b, count);
}

static Lane length(Maths m, const Lane *a, int count) {
    return count == 1 ? unary(m, OP_ABS, a[0]) : unary(m, OP_SQRT, dot(m, a, a, count));
}

static Lane difference_of_products(Maths m, Lane a, Lane b, Lane c, Lane d) {
    Lane first = mul(m, a, b);
    return sub(m, first, mul(m, c, d));
}

static Lane determinant(Maths m, const Lane *matrix, int size);

// The determinant of what is left without that column and row.
static Lane minor_of(Maths m, const Lane *matrix, int size, int column, int row) {
    Lane rest[9] = {};
    for (int i = 0, kept = 0; i < size * size; i++) {
        if (i / size != column && i % size != row)
            rest[kept++] = matrix[i];
    }
    return determinant(m, rest, size - 1);
}

static Lane determinant(Maths m, const Lane *matrix, int size) {
    if (size == 1)
        return matrix[0];
    Lane sum = mul(m, matrix[0], minor_of(m, matrix, size, 0, 0));
    for (int row = 1; row < size; row++) {
        Lane term = mul(m, matrix[row], minor_of(m, matrix, size, 0, row));
        sum = binary(m, row % 2 ? OP_SUBTRACT : OP_ADD, sum, term);
    }
    return sum;
}

static void inverse(Maths m, const Lane *matrix, int size, Lane *result) {
    Lane whole = determinant(m, matrix, size);
    for (int i = 0; i < size * size; i++) {
        Lane part = quotient(m, minor_of(m, matrix, size, i % size, i / size), whole);
        result[i] = (i % size + i / size) % 2 ? unary(m, OP_NEGATE, part) : part;
    }
}

// A vector on the left is a matrix of one row, and on the right one of one column.
static void product(Maths m, Operand left, Operand right, Lane *result) {
    int inner = left.type->count, rows = left.type->scalars / inner;
    for (int i = 0; i < rows * right.type->scalars / inner; i++)
        result[i] =
            dot_strided(m, &left.lanes[i % rows], rows, &right.lanes[i / rows * inner], inner);
}

static void refract(Maths m, const Lane *ray, const Lane *normal, Lane eta, int count,
                    Lane *result) {
    Lane zero = number(m, 0), one = number(m, 1), cosine = dot(m, normal, ray, count);
    Lane sine_squared = sub(m, one, mul(m, cosine, cosine));
    Lane k = sub(m, one, mul(m, mul(m, eta, eta), sine_squared));
    Lane root = unary(m, OP_SQRT, binary(m, OP_MAX, k, zero));
    Lane along = add(m, mul(m, eta, cosine), root);
    for (int i = 0; i < count; i++)
        result[i] =
            if_less(m, k, zero, zero, difference_of_products(m, eta, ray[i], along, normal[i]));
}

static Lane reduce(Maths m, Op op, const Lane *a, const Lane *b, int count) {
    Lane between[4] = {}, all = a[0];
    switch (op) {
    case OP_DOT: return dot(m, a, b, count);
    case OP_LENGTH: return length(m, a, count);
    case OP_DETERMINANT: return determinant(m, a, count);
    case OP_DISTANCE:
        for (int i = 0; i < count; i++)
            between[i] = sub(m, a[i], b[i]);
        return length(m, between, count);
    default:
        for (int i = 1; i < count; i++)
            all = binary(m, op == OP_ANY ? OP_OR : OP_AND, all, a[i]);
        return all;
    }
}

static void geometry(Maths m, Op op, const Lane *const in[3], int count, Lane *result) {
    const Lane *a = in[0], *b = in[1];
    if (op == OP_NORMALIZE) {
        Lane scale = unary(m, OP_INVERSE_SQRT, dot(m, a, a, count));
        for (int i = 0; i < count; i++)
            result[i] = mul(m, a[i], scale);
    } else if (op == OP_CROSS) {
        for (int i = 0; i < count; i++)
            result[i] = difference_of_products(m, a[(i + 1) % 3], b[(i + 2) % 3], a[(i + 2) % 3],
                                               b[(i + 1) % 3]);
    } else if (op == OP_REFLECT) {
        Lane along = dot(m, b, a, count), twice = add(m, along, along);
        for (int i = 0; i < count; i++)
            result[i] = sub(m, a[i], mul(m, twice, b[i]));
    } else if (op == OP_FACEFORWARD) {
        Lane facing = dot(m, in[2], b, count), zero = number(m, 0);
        for (int i = 0; i < count; i++)
            result[i] = if_less(m, facing, zero, a[i], unary(m, OP_NEGATE, a[i]));
    } else if (op == OP_REFRACT) {
        refract(m, a, b, in[2][0], count, result);
    } else {
        inverse(m, a, count, result);
    }
}

static void construct(const Node *node, const Operand *operands, Lane *result) {
    int filled = 0;
    for (int i = 0; i < node->arg_count; i++) {
        memcpy(result + filled, operands[i].lanes, operands[i].type->scalars * sizeof(Lane));
        filled += operands[i].type->scalars;
    }
    for (; filled < node->type->scalars; filled++)
        result[filled] = result[0];
}

// Lane i of the operations that have a rule of their own.
static Lane own_lane(Maths m, const Node *node, const Operand *operands, int i) {
    const Type *first = operands[0].type;
    const Lane *a = operands[0].lanes;
    switch (node->op) {
    case OP_MEMBER: return a[type_offset(first, node->field) + i];
    case OP_SWIZZLE: return a[node->lanes[i]];
    case OP_OUTER: return mul(m, a[i % first->count], operands[1].lanes[i / first->count]);
    case OP_TRANSPOSE: return a[i % first->count * first->element->count + i / first->count];
    case OP_PACK_HALF: return recast(m, OP_PACK_HALF, TYPE_UINT, a[0], a[1]);
    default:
        return recast(m, OP_UNPACK_HALF, TYPE_FLOAT,
                      i ? binary(m, OP_SHIFT_RIGHT, a[0], number(m, 16)) : a[0], 0);
    }
}

void ir_expand(const Expander *expander, const Node *node, const Operand *operands, Lane *result) {
    Maths m = {expander, operands[0].type->scalar};
    const Lane *in[3];
    for (int i = 0; i < 3; i++)
        in[i] = operands[MIN(i, node->arg_count - 1)].lanes;

    Op op = node->op;
    OpShape shape = OPS[op].shape;
    if (shape == SHAPE_EACH || shape == SHAPE_TEST || op == OP_CONVERT || op == OP_BITCAST) {
        each_lane(m, node, operands, result);
    } else if (shape == SHAPE_REDUCE) {
        result[0] = reduce(m, op, in[0], in[1], operands[0].type->count);
    } else if (shape == SHAPE_FIRST) {
        geometry(m, op, in, operands[0].type->count, result);
    } else if (op == OP_CONSTRUCT) {
        construct(node, operands, result);
    } else if (op == OP_PRODUCT) {
        product(m, operands[0], operands[1], result);
    } else {
        for (int i = 0; i < node->type->scalars; i++)
            result[i] = own_lane(m, node, operands, i);
    }
}
