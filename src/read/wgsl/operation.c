// Operators, and applying any operation: now if its operands are constant, or else in the program.
#include <math.h>

#include "ir/fold.h"
#include "read/wgsl/reader.h"

constexpr int MOST_OPERANDS = 3;

// Abstract integers are held in doubles, which are exact up to here.
constexpr double LARGEST_ABSTRACT_INTEGER = 0x1p53;

static bool is_shift(Op op) {
    return op == OP_SHIFT_LEFT || op == OP_SHIFT_RIGHT;
}

// These differ between integers and floats. For the rest, doubles give the integers' answer.
static bool is_integer_only(Op op) {
    return op == OP_DIVIDE || op == OP_REMAINDER || OPS[op].family == FAMILY_BITWISE;
}

static double evaluate_integers(Op op, double left, double right) {
    int64_t left_bits = (int64_t)left, right_bits = (int64_t)right;
    switch (op) {
    case OP_DIVIDE: return (left - fmod(left, right)) / right;
    case OP_REMAINDER: return fmod(left, right);
    case OP_COMPLEMENT: return -left - 1;
    case OP_BIT_AND: return (double)(left_bits & right_bits);
    case OP_BIT_OR: return (double)(left_bits | right_bits);
    case OP_BIT_XOR: return (double)(left_bits ^ right_bits);
    case OP_SHIFT_LEFT: return ldexp(left, (int)MIN(right, 64));
    default: return floor(ldexp(left, -(int)MIN(right, 64)));
    }
}

static double lane_of(Value value, int lane) {
    return value.numbers[value.type->scalars > 1 ? lane : 0];
}

static const Type *as_floats(Reader *reader, const Type *type) {
    return type->scalar == TYPE_INT ? wgsl_with_kind(reader, type, TYPE_FLOAT) : type;
}

static void evaluate(Reader *reader, Op op, const Type *result, const Value *operands, int count,
                     double *numbers) {
    bool is_abstract = operands[0].is_abstract;
    if (is_abstract && result->scalar == TYPE_INT && is_integer_only(op)) {
        for (int i = 0; i < result->scalars; i++)
            numbers[i] =
                evaluate_integers(op, lane_of(operands[0], i), lane_of(operands[count - 1], i));
        return;
    }
    Node stand_ins[MOST_OPERANDS], *args[MOST_OPERANDS];
    const double *values[MOST_OPERANDS];
    for (int i = 0; i < count; i++) {
        const Type *type = operands[i].type;
        stand_ins[i] = (Node){.type = is_abstract ? as_floats(reader, type) : type};
        args[i] = &stand_ins[i];
        values[i] = operands[i].numbers;
    }
    if (is_abstract && op != OP_CONVERT)
        result = as_floats(reader, result);
    Node node = {.op = op, .type = result, .args = args, .arg_count = count};
    ir_evaluate(&node, values, is_abstract ? PRECISION_DOUBLE : PRECISION_FLOAT, numbers);
}

static Value fold(Reader *reader, Op op, const Type *result, const Value *operands, int count) {
    double *numbers = wgsl_new_numbers(reader, result->scalars);
    evaluate(reader, op, result, operands, count, numbers);
    bool is_float = result->scalar == TYPE_FLOAT;
    for (int i = 0; i < result->scalars; i++) {
        if (!isfinite(numbers[i]))
            REFUSE(reader, "this constant expression has no finite value");
        if (!is_float && fabs(numbers[i]) > LARGEST_ABSTRACT_INTEGER)
            REFUSE(reader, "this constant integer is too large");
        if (!is_float && numbers[i] == 0)
            numbers[i] = 0; // integers have no negative zero
    }
    bool is_abstract = operands[0].is_abstract && op != OP_CONVERT && result->scalar != TYPE_BOOL;
    return (Value){.type = result, .numbers = numbers, .is_abstract = is_abstract};
}

Value wgsl_apply(Reader *reader, Op op, const Type *result, const Value *operands, int count) {
    bool is_constant = op_is_pure(op);
    for (int i = 0; i < count; i++)
        is_constant = is_constant && operands[i].numbers;
    if (is_constant)
        return fold(reader, op, result, operands, count);

    Node *args[MOST_OPERANDS];
    for (int i = 0; i < count; i++)
        args[i] = wgsl_node(reader, operands[i]);
    return value_of(ir_node(&reader->builder, op, result, args, count));
}

const Type *wgsl_result(Op op, const Value *operands, int count) {
    if (count != OPS[op].operands)
        return nullptr;
    const Type *types[MOST_OPERANDS];
    for (int i = 0; i < count; i++) {
        if (operands[i].form != FORM_VALUE || operands[i].type->scalar == TYPE_VOID)
            return nullptr;
        types[i] = operands[i].type;
    }
    return op_result(op, types, count);
}

// The operator with that spelling and number of operands. * is a multiplication.
static Op find_operator(const char *symbol, int operands) {
    Op op = OP_NONE;
    while (op == OP_PRODUCT || OPS[op].operands != operands || g_strcmp0(OPS[op].wgsl, symbol) != 0)
        op++;
    return op;
}

Value wgsl_unary(Reader *reader, const char *symbol, Value operand) {
    Op op = find_operator(symbol, 1);
    const Type *result = wgsl_result(op, &operand, 1);
    if (!result || result->kind == TYPE_MATRIX || (op == OP_NEGATE && result->scalar == TYPE_UINT))
        REFUSE(reader, "'%s' cannot take %s", symbol, wgsl_describe(reader, operand));
    return wgsl_apply(reader, op, result, &operand, 1);
}

// Only arithmetic lets a scalar stand for every lane.
static bool shapes_fit(Op op, const Type *left, const Type *right) {
    if (op == OP_PRODUCT || op == OP_MULTIPLY)
        return true;
    if (left->kind == TYPE_MATRIX || right->kind == TYPE_MATRIX)
        return left == right && (op == OP_ADD || op == OP_SUBTRACT);
    return OPS[op].family == FAMILY_ARITHMETIC || left->count == right->count;
}

static Op choose_binary(const char *symbol, const Type *left, const Type *right) {
    Op op = find_operator(symbol, 2);
    if (left->scalar == TYPE_BOOL && (op == OP_BIT_AND || op == OP_BIT_OR))
        return op == OP_BIT_AND ? OP_AND : OP_OR;
    bool has_matrix = left->kind == TYPE_MATRIX || right->kind == TYPE_MATRIX;
    bool has_scalar = type_is_scalar(left) || type_is_scalar(right);
    return op == OP_MULTIPLY && has_matrix && !has_scalar ? OP_PRODUCT : op;
}

static void refuse_zero_divisor(Reader *reader, Value divisor) {
    for (int i = 0; divisor.numbers && i < divisor.type->scalars; i++)
        if (divisor.numbers[i] == 0)
            REFUSE(reader, "integer division by zero");
}

Value wgsl_binary(Reader *reader, const char *symbol, Value left, Value right) {
    Op op = choose_binary(symbol, left.type, right.type);
    Value operands[] = {left, right};
    bool fits = shapes_fit(op, left.type, right.type);
    if (fits && is_shift(op))
        operands[1] = wgsl_coerce(reader, right, wgsl_with_kind(reader, left.type, TYPE_UINT));
    else
        fits = fits && wgsl_unify(reader, operands, 2);

    const Type *result = fits ? wgsl_result(op, operands, 2) : nullptr;
    if (!result)
        REFUSE(reader, "'%s' cannot take %s and %s", symbol, wgsl_describe(reader, left),
               wgsl_describe(reader, right));
    if ((op == OP_DIVIDE || op == OP_REMAINDER) && result->scalar != TYPE_FLOAT)
        refuse_zero_divisor(reader, operands[1]);
    return wgsl_apply(reader, op, result, operands, 2);
}
