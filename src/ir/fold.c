#include "ir/fold.h"

#include <math.h>
#include <string.h>

#include "ir/build.h"

typedef union {
    float real;
    uint32_t bits;
} Word;

constexpr double TWO_TO_32 = 4294967296.0;

static uint32_t bits_of(double integer) {
    return isfinite(integer) ? (uint32_t)(int64_t)fmod(integer, TWO_TO_32) : 0;
}

double ir_round(TypeKind kind, double number) {
    switch (kind) {
    case TYPE_BOOL: return number != 0;
    case TYPE_INT: return (int32_t)bits_of(number);
    case TYPE_UINT: return bits_of(number);
    default: return (float)number;
    }
}

static double convert(TypeKind from, TypeKind to, double number) {
    if (from != TYPE_FLOAT || to == TYPE_BOOL || isnan(number))
        return number;
    return to == TYPE_INT ? CLAMP(number, INT32_MIN, INT32_MAX) : CLAMP(number, 0, UINT32_MAX);
}

static double bitcast(TypeKind from, TypeKind to, double number) {
    Word word =
        from == TYPE_FLOAT ? (Word){.real = (float)number} : (Word){.bits = bits_of(number)};
    return to == TYPE_FLOAT ? (double)word.real : (double)word.bits;
}

// A half has 10 bits of fraction, and an exponent from -14 to 15.
static uint32_t to_half(double number) {
    double size = fabs(number);
    uint32_t sign = signbit(number) ? 0x8000 : 0;
    if (!(size < 65520))
        return sign | (isnan(number) ? 0x7e00 : 0x7c00);
    int exponent = size < 0x1p-14 ? -14 : ilogb(size);
    return sign | (((exponent + 14) << 10) + (uint32_t)nearbyint(ldexp(size, 10 - exponent)));
}

static double from_half(uint32_t half) {
    int exponent = (int)(half >> 10 & 31), fraction = (int)(half & 1023);
    double size = exponent ? ldexp(1024 + fraction, exponent - 25) : ldexp(fraction, -24);
    if (exponent == 31)
        size = fraction ? NAN : INFINITY;
    return half & 0x8000 ? -size : size;
}

static uint32_t reverse_bits(uint32_t bits) {
    uint32_t reversed = 0;
    for (int i = 0; i < 32; i++)
        reversed |= (bits >> i & 1) << (31 - i);
    return reversed;
}

static double integer_step(Op op, double a, double b) {
    uint32_t x = bits_of(a), y = bits_of(b), unlike_sign = a < 0 ? ~x : x;
    switch (op) {
    case OP_MULTIPLY: return x * y;
    case OP_DIVIDE: return y ? trunc(a / b) : a;
    case OP_REMAINDER: return y ? fmod(a, b) : 0;
    case OP_BIT_AND: return x & y;
    case OP_BIT_OR: return x | y;
    case OP_BIT_XOR: return x ^ y;
    case OP_SHIFT_LEFT: return x << y % 32;
    case OP_SHIFT_RIGHT: return floor(ldexp(a, -(int)(y % 32)));
    case OP_COUNT_BITS: return __builtin_popcount(x);
    case OP_REVERSE_BITS: return reverse_bits(x);
    case OP_LOWEST_BIT: return x ? __builtin_ctz(x) : -1;
    case OP_HIGHEST_BIT: return unlike_sign ? 31 - __builtin_clz(unlike_sign) : -1;
    default: return from_half(x);
    }
}

static double real_step(Op op, double a, double b) {
    static double (*const FUNCTIONS[OP_COUNT])(double) = {
        [OP_FLOOR] = floor, [OP_CEIL] = ceil,   [OP_TRUNC] = trunc, [OP_ROUND] = nearbyint,
        [OP_SIN] = sin,     [OP_COS] = cos,     [OP_TAN] = tan,     [OP_ASIN] = asin,
        [OP_ACOS] = acos,   [OP_ATAN] = atan,   [OP_SINH] = sinh,   [OP_COSH] = cosh,
        [OP_TANH] = tanh,   [OP_ASINH] = asinh, [OP_ACOSH] = acosh, [OP_ATANH] = atanh,
        [OP_EXP] = exp,     [OP_EXP2] = exp2,   [OP_LOG] = log,     [OP_LOG2] = log2,
        [OP_SQRT] = sqrt,
    };
    switch (op) {
    case OP_MULTIPLY: return a * b;
    case OP_DIVIDE: return a / b;
    case OP_ATAN2: return atan2(a, b);
    case OP_POW: return a < 0 ? NAN : pow(a, b);
    case OP_INVERSE_SQRT: return 1 / sqrt(a);
    case OP_PACK_HALF: return to_half(a) | to_half(b) << 16;
    default: return FUNCTIONS[op](a);
    }
}

static double unrounded_step(Step step, double a, double b, double c) {
    switch (step.op) {
    case OP_CONVERT: return convert(step.kind, step.result, a);
    case OP_BITCAST: return bitcast(step.kind, step.result, a);
    case OP_NEGATE: return -a;
    case OP_ADD: return a + b;
    case OP_SUBTRACT: return a - b;
    case OP_NOT: return !a;
    case OP_AND: return a && b;
    case OP_OR: return a || b;
    case OP_EQUAL: return a == b;
    case OP_NOT_EQUAL: return a != b;
    case OP_LESS: return a < b;
    case OP_LESS_EQUAL: return a <= b;
    case OP_SELECT: return c ? b : a;
    case OP_ABS: return fabs(a);
    case OP_MIN: return fmin(a, b);
    case OP_MAX: return fmax(a, b);
    default:
        return step.kind == TYPE_FLOAT ? real_step(step.op, a, b) : integer_step(step.op, a, b);
    }
}

double ir_evaluate_step(Step step, const double args[3], Precision precision) {
    double result = unrounded_step(step, args[0], args[1], args[2]);
    return step.result == TYPE_FLOAT && precision == PRECISION_DOUBLE
               ? result
               : ir_round(step.result, result);
}

// An expander whose lanes index a table of numbers.
typedef struct {
    Arena *arena;
    Precision precision;
    LIST(double) numbers;
    bool is_finite;
} Evaluator;

static Lane keep(Evaluator *evaluator, double number) {
    PUSH(evaluator->arena, evaluator->numbers, number);
    return evaluator->numbers.count - 1;
}

static Lane evaluate_constant(void *owner, TypeKind kind, double number) {
    Evaluator *evaluator = owner;
    return keep(evaluator,
                evaluator->precision == PRECISION_DOUBLE ? number : ir_round(kind, number));
}

static Lane evaluate_step(void *owner, Step step) {
    Evaluator *evaluator = owner;
    const double *numbers = evaluator->numbers.items;
    double args[3] = {numbers[step.args[0]], numbers[step.args[1]], numbers[step.args[2]]};
    double result = ir_evaluate_step(step, args, evaluator->precision);
    evaluator->is_finite &= isfinite(result) != 0;
    return keep(evaluator, result);
}

bool ir_evaluate(const Node *node, const double *const *operands, Precision precision,
                 double *result) {
    size_t count = node->type->scalars;
    if (node->op == OP_INDEX) {
        size_t index = (size_t)CLAMP(operands[1][0], 0, node->args[0]->type->count - 1);
        memmove(result, operands[0] + index * count, count * sizeof *result);
        return true;
    }

    g_autoptr(Arena) arena = arena_new();
    Evaluator evaluator = {.arena = arena, .precision = precision, .is_finite = true};
    Operand *expanded = NEW_ARRAY(arena, Operand, node->arg_count);
    for (int i = 0; i < node->arg_count; i++) {
        const Type *type = node->args[i]->type;
        Lane *lanes = NEW_ARRAY(arena, Lane, type->scalars);
        for (int lane = 0; lane < type->scalars; lane++)
            lanes[lane] = keep(&evaluator, operands[i][lane]);
        expanded[i] = (Operand){type, lanes};
    }

    Lane *lanes = NEW_ARRAY(arena, Lane, count);
    ir_expand(&(Expander){&evaluator, evaluate_constant, evaluate_step}, node, expanded, lanes);
    for (size_t lane = 0; lane < count; lane++)
        result[lane] = evaluator.numbers.items[lanes[lane]];
    return evaluator.is_finite;
}

Node *ir_fold(Program *program, const Node *node) {
    if (!op_is_pure(node->op))
        return nullptr;
    for (int i = 0; i < node->arg_count; i++) {
        if (node->args[i]->op != OP_CONSTANT)
            return nullptr;
    }
    g_autofree const double **operands = g_new(const double *, node->arg_count);
    g_autofree double *result = g_new(double, node->type->scalars);
    for (int i = 0; i < node->arg_count; i++)
        operands[i] = node->args[i]->numbers;

    // A double does not keep the bits of a NaN, which a bitcast would give back.
    if (!ir_evaluate(node, operands, PRECISION_FLOAT, result) && node->op == OP_BITCAST)
        return nullptr;
    Node *constant = ir_constant(program, node->type, result);
    constant->where = node->where;
    return constant;
}
