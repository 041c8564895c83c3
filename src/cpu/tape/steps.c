// From the steps of ir/expand.h to the tape's instructions, folding and simplifying on the way.
// Hashes depend on each rounding, so floats are never fused, and regrouped only as GPUs do it.
#include <math.h>

#include "cpu/tape/record.h"
#include "ir/fold.h"

constexpr uint32_t SIGN_BIT = 0x80000000;

// The instruction for a step on floats, on signed integers, and on unsigned ones or booleans.
// CODE_NONE marks those that need more than one.
static const struct {
    Code floats, ints, uints;
} DIRECT[OP_COUNT] = {
    [OP_ADD] = {CODE_ADD, CODE_ADD_INT, CODE_ADD_INT},
    [OP_SUBTRACT] = {CODE_SUB, CODE_SUB_INT, CODE_SUB_INT},
    [OP_MULTIPLY] = {CODE_MUL, CODE_MUL_INT, CODE_MUL_INT},
    [OP_DIVIDE] = {CODE_DIV},
    [OP_BIT_XOR] = {CODE_NONE, CODE_XOR, CODE_XOR},
    [OP_EQUAL] = {CODE_EQUAL, CODE_EQUAL_INT, CODE_EQUAL_INT},
    [OP_NOT_EQUAL] = {CODE_NOT_EQUAL},
    [OP_LESS] = {CODE_LESS},
    [OP_LESS_EQUAL] = {CODE_LESS_EQUAL},
    [OP_MIN] = {CODE_MIN, CODE_MIN_INT, CODE_MIN_UINT},
    [OP_MAX] = {CODE_MAX, CODE_MAX_INT, CODE_MAX_UINT},
    [OP_FLOOR] = {CODE_FLOOR},
    [OP_CEIL] = {CODE_CEIL},
    [OP_TRUNC] = {CODE_TRUNC},
    [OP_ROUND] = {CODE_ROUND},
    [OP_SIN] = {CODE_SIN},
    [OP_COS] = {CODE_COS},
    [OP_TAN] = {CODE_TAN},
    [OP_ASIN] = {CODE_ASIN},
    [OP_ACOS] = {CODE_ACOS},
    [OP_ATAN2] = {CODE_ATAN2},
    [OP_SINH] = {CODE_SINH},
    [OP_COSH] = {CODE_COSH},
    [OP_TANH] = {CODE_TANH},
    [OP_ASINH] = {CODE_ASINH},
    [OP_ACOSH] = {CODE_ACOSH},
    [OP_ATANH] = {CODE_ATANH},
    [OP_EXP2] = {CODE_EXP2},
    [OP_LOG2] = {CODE_LOG2},
    [OP_SQRT] = {CODE_SQRT},
};

typedef union {
    uint32_t bits;
    float number;
} Word;

uint32_t bits_of_number(TypeKind kind, double number) {
    switch (kind) {
    case TYPE_FLOAT: return (Word){.number = (float)number}.bits;
    case TYPE_BOOL: return number != 0 ? UINT32_MAX : 0;
    default: return (uint32_t)(int64_t)number;
    }
}

double number_of_bits(TypeKind kind, uint32_t bits) {
    switch (kind) {
    case TYPE_FLOAT: return (Word){.bits = bits}.number;
    case TYPE_BOOL: return bits != 0;
    case TYPE_INT: return (int32_t)bits;
    default: return bits;
    }
}

// NaN unless the lane is a constant.
static double number_at(const Recorder *recorder, TypeKind kind, Lane lane) {
    return is_constant(recorder, lane) ? number_of_bits(kind, value_of(recorder, lane)->detail)
                                       : NAN;
}

// What the lane is the opposite of, or -1.
static Lane negated_by(const Recorder *recorder, Lane lane) {
    const Value *value = value_of(recorder, lane);
    return value->code == CODE_XOR && value->args[1] == ONES ? value->args[0] : -1;
}

Lane record_not(Recorder *recorder, Lane a) {
    if (is_constant(recorder, a))
        return record_bits(recorder, ~value_of(recorder, a)->detail);
    Lane opposite = negated_by(recorder, a);
    return opposite >= 0 ? opposite : RECORD(recorder, XOR, a, ONES);
}

Lane record_and(Recorder *recorder, Lane a, Lane b) {
    Lane low = MIN(a, b), high = MAX(a, b);
    if (low == ZERO || negated_by(recorder, high) == low)
        return ZERO;
    if (low == ONES || low == high)
        return high;
    if (negated_by(recorder, high) >= 0)
        return RECORD(recorder, AND_NOT, negated_by(recorder, high), low);
    if (negated_by(recorder, low) >= 0)
        return RECORD(recorder, AND_NOT, negated_by(recorder, low), high);
    return RECORD(recorder, AND, low, high);
}

Lane record_or(Recorder *recorder, Lane a, Lane b) {
    Lane low = MIN(a, b), high = MAX(a, b);
    if (low == ZERO || low == high)
        return high;
    if (low == ONES || negated_by(recorder, high) == low)
        return ONES;
    return RECORD(recorder, OR, low, high);
}

Lane record_given(const Recorder *recorder, Lane lane, Lane condition, bool holds) {
    if (negated_by(recorder, condition) >= 0)
        return record_given(recorder, lane, negated_by(recorder, condition), !holds);
    const Value *value = value_of(recorder, lane);
    if (lane == condition)
        return holds ? ONES : ZERO;
    return value->code == CODE_SELECT && value->args[2] == condition ? value->args[holds] : lane;
}

Lane record_select(Recorder *recorder, Lane if_false, Lane if_true, Lane condition) {
    if (is_constant(recorder, condition))
        return condition == ZERO ? if_false : if_true;
    if (negated_by(recorder, condition) >= 0)
        return record_select(recorder, if_true, if_false, negated_by(recorder, condition));
    if_false = record_given(recorder, if_false, condition, false);
    if_true = record_given(recorder, if_true, condition, true);
    if (if_false == if_true)
        return if_true;
    if (if_false == ZERO)
        return record_and(recorder, if_true, condition);
    if (if_true == ZERO)
        return record_and(recorder, if_false, record_not(recorder, condition));
    if (if_true == ONES)
        return record_or(recorder, if_false, condition);
    return RECORD(recorder, SELECT, if_false, if_true, condition);
}

static Lane convert(Recorder *recorder, TypeKind from, TypeKind to, Lane a) {
    if (from == to)
        return a;
    if (from == TYPE_BOOL)
        return record_and(recorder, a, record_bits(recorder, bits_of_number(to, 1)));
    if (to == TYPE_BOOL)
        return record_step(recorder, (Step){OP_NOT_EQUAL, from, TYPE_BOOL, {a, ZERO}});
    if (from == TYPE_FLOAT)
        return to == TYPE_INT ? RECORD(recorder, FLOAT_TO_INT, a)
                              : RECORD(recorder, FLOAT_TO_UINT, a);
    if (to == TYPE_FLOAT)
        return from == TYPE_INT ? RECORD(recorder, TO_FLOAT, a)
                                : RECORD(recorder, UINT_TO_FLOAT, a);
    return a;
}

static Lane less_integer(Recorder *recorder, TypeKind kind, Lane a, Lane b) {
    Lane bias = kind == TYPE_INT ? ZERO : record_bits(recorder, SIGN_BIT);
    a = STEP(recorder, BIT_XOR, UINT, a, bias);
    b = STEP(recorder, BIT_XOR, UINT, b, bias);
    return RECORD(recorder, GREATER_INT, b, a);
}

static Lane divide_integer(Recorder *recorder, TypeKind kind, Lane a, Lane b) {
    double divisor = number_at(recorder, kind, b);
    int exponent = 0;
    if (frexp(divisor, &exponent) == 0.5) {
        Lane places = record_bits(recorder, exponent - 1);
        if (kind == TYPE_UINT)
            return RECORD(recorder, SHIFT_UINT, a, places);
        Lane toward_zero = record_and(recorder, RECORD(recorder, GREATER_INT, ZERO, a),
                                      record_bits(recorder, (uint32_t)divisor - 1));
        return RECORD(recorder, SHIFT_INT, STEP(recorder, ADD, INT, a, toward_zero), places);
    }
    Lane is_zero = TEST_STEP(recorder, EQUAL, INT, b, ZERO);
    b = record_select(recorder, b, record_bits(recorder, 1), is_zero);
    return kind == TYPE_INT ? RECORD(recorder, DIV_INT, a, b) : RECORD(recorder, DIV_UINT, a, b);
}

static Lane remainder_integer(Recorder *recorder, TypeKind kind, Lane a, Lane b) {
    Lane whole = STEP(recorder, MULTIPLY, INT, divide_integer(recorder, kind, a, b), b);
    Lane rest = STEP(recorder, SUBTRACT, INT, a, whole);
    return record_and(recorder, rest, TEST_STEP(recorder, NOT_EQUAL, INT, b, ZERO));
}

static Lane shift(Recorder *recorder, Code code, Lane a, Lane count) {
    count = STEP(recorder, BIT_AND, UINT, count, record_bits(recorder, 31));
    return record_pure(recorder, (Value){.code = code, .args = {a, count}});
}

// GPU compilers multiply small powers out, and shaders rely on it for negative bases.
static Lane power(Recorder *recorder, Lane base, Lane exponent) {
    double known = number_at(recorder, TYPE_FLOAT, exponent);
    if (recorder->mode != MODE_BLAME) {
        if (known == 0.5)
            return RECORD(recorder, SQRT, base);
        if (known == 1)
            return base;
        if (known == 2 || known == 4 || known == 8) {
            Lane root = power(recorder, base, record_float(recorder, (float)known / 2));
            return RECORD(recorder, MUL, root, root);
        }
    }
    Lane scaled = STEP(recorder, MULTIPLY, FLOAT, exponent, STEP(recorder, LOG2, FLOAT, base));
    return STEP(recorder, EXP2, FLOAT, scaled);
}

static Lane scale(Recorder *recorder, Lane a, double factor) {
    return RECORD(recorder, MUL, a, record_float(recorder, (float)factor));
}

static Lane compose(Recorder *recorder, Step step) {
    Lane a = step.args[0], b = step.args[1];
    TypeKind kind = step.kind;
    switch (step.op) {
    case OP_CONVERT: return convert(recorder, kind, step.result, a);
    case OP_SELECT: return record_select(recorder, a, b, step.args[2]);
    case OP_NOT: return record_not(recorder, a);
    case OP_AND:
    case OP_BIT_AND: return record_and(recorder, a, b);
    case OP_OR:
    case OP_BIT_OR: return record_or(recorder, a, b);
    case OP_NEGATE:
        return kind == TYPE_FLOAT ? RECORD(recorder, XOR, a, record_bits(recorder, SIGN_BIT))
                                  : RECORD(recorder, SUB_INT, ZERO, a);
    case OP_ABS:
        if (kind == TYPE_FLOAT)
            return record_and(recorder, a, record_bits(recorder, ~SIGN_BIT));
        return kind == TYPE_INT ? RECORD(recorder, MAX_INT, a, STEP(recorder, NEGATE, INT, a)) : a;
    case OP_DIVIDE: return divide_integer(recorder, kind, a, b);
    case OP_REMAINDER: return remainder_integer(recorder, kind, a, b);
    case OP_SHIFT_LEFT: return shift(recorder, CODE_SHIFT_LEFT, a, b);
    case OP_SHIFT_RIGHT:
        return shift(recorder, kind == TYPE_INT ? CODE_SHIFT_INT : CODE_SHIFT_UINT, a, b);
    case OP_NOT_EQUAL: return record_not(recorder, RECORD(recorder, EQUAL_INT, a, b));
    case OP_LESS: return less_integer(recorder, kind, a, b);
    case OP_LESS_EQUAL: return record_not(recorder, less_integer(recorder, kind, b, a));
    case OP_ATAN: return RECORD(recorder, ATAN2, a, record_float(recorder, 1));
    case OP_POW: return power(recorder, a, b);
    case OP_EXP: return RECORD(recorder, EXP2, scale(recorder, a, 1 / G_LN2));
    case OP_LOG: return scale(recorder, RECORD(recorder, LOG2, a), G_LN2);
    case OP_INVERSE_SQRT:
        return STEP(recorder, DIVIDE, FLOAT, record_float(recorder, 1), RECORD(recorder, SQRT, a));
    default:
        return record_pure(
            recorder, (Value){.code = CODE_SCALAR, .detail = scalar_detail(step), .args = {a, b}});
    }
}

// `a` plus or times a constant. Every GPU's compiler merges that constant with one that `a` ends
// in, and hashes show the difference in rounding.
static Lane with_constant(Recorder *recorder, Code code, Lane a, float known) {
    const Value *inner = value_of(recorder, a);
    if (inner->code == code) {
        float other = (float)number_at(recorder, TYPE_FLOAT, inner->args[1]);
        float merged = code == CODE_ADD ? other + known : other * known;
        if (isnormal(merged)) {
            a = inner->args[0];
            known = merged;
        }
    }
    if (known == (code == CODE_ADD ? 0.0F : 1.0F))
        return a;
    if (known == 0 && recorder->mode != MODE_BLAME)
        return ZERO;
    return record_pure(recorder, (Value){.code = code, .args = {a, record_float(recorder, known)}});
}

// GPUs divide by a constant's reciprocal too, but shaders need mod(41, 41) to be 0.
static bool takes_reciprocal(const Node *node, float divisor) {
    bool is_exact = fabsf(frexpf(divisor, &(int){})) == 0.5F;
    return isnormal(1 / divisor) && (is_exact || (node->op != OP_MOD && node->op != OP_REMAINDER));
}

// A cheaper equal of a step whose second operand is a known number, or -1.
static Lane simplify_float(Recorder *recorder, Step step, float known) {
    Lane a = step.args[0], b = step.args[1];
    switch (step.op) {
    case OP_ADD: return with_constant(recorder, CODE_ADD, a, known);
    case OP_SUBTRACT: return with_constant(recorder, CODE_ADD, a, -known);
    case OP_MULTIPLY: return with_constant(recorder, CODE_MUL, a, known);
    case OP_DIVIDE:
        return takes_reciprocal(recorder->node, known)
                   ? with_constant(recorder, CODE_MUL, a, 1 / known)
                   : -1;
    case OP_MIN: return RECORD(recorder, LESSER, a, b);
    case OP_MAX: return RECORD(recorder, GREATER, a, b);
    default: return -1;
    }
}

static Lane simplify_integer(Step step, double known) {
    switch (step.op) {
    case OP_ADD:
    case OP_SUBTRACT:
    case OP_BIT_XOR: return known == 0 ? step.args[0] : -1;
    case OP_MULTIPLY: return known == 1 ? step.args[0] : known == 0 ? ZERO : -1;
    default: return -1;
    }
}

// The constant that a step comes to, or -1.
static Lane fold(Recorder *recorder, Step step) {
    double args[3];
    for (int i = 0; i < 3; i++) {
        if (!is_constant(recorder, step.args[i]))
            return -1;
        args[i] = number_at(recorder, step.kind, step.args[i]);
    }
    double result = ir_evaluate_step(step, args, PRECISION_FLOAT);
    // A NaN is left for the tape to make, so that it has a cause and is the same as at run time.
    return isnan(result) ? -1 : record_bits(recorder, bits_of_number(step.result, result));
}

static bool commutes(Op op) {
    return op == OP_ADD || op == OP_MULTIPLY || op == OP_MIN || op == OP_MAX || op == OP_BIT_XOR ||
           op == OP_EQUAL || op == OP_NOT_EQUAL;
}

Lane record_step(Recorder *recorder, Step step) {
    Lane a = step.args[0], b = step.args[1];
    if (step.op == OP_BITCAST)
        return a;
    Lane result = step.op == OP_SELECT ? -1 : fold(recorder, step);
    if (result >= 0)
        return result;

    if (commutes(step.op) && !is_constant(recorder, b) && (is_constant(recorder, a) || a > b)) {
        step.args[0] = b;
        step.args[1] = a;
    }
    double known = number_at(recorder, step.kind, step.args[1]);
    if (!isnan(known))
        result = step.kind == TYPE_FLOAT ? simplify_float(recorder, step, (float)known)
                                         : simplify_integer(step, known);
    if (result >= 0)
        return result;

    Code code = step.kind == TYPE_FLOAT ? DIRECT[step.op].floats
                : step.kind == TYPE_INT ? DIRECT[step.op].ints
                                        : DIRECT[step.op].uints;
    if (code == CODE_NONE)
        return compose(recorder, step);
    return record_pure(recorder, (Value){.code = code, .args = {step.args[0], step.args[1]}});
}
