// Runs the steps of ir/expand.h on intervals.
#include "rewrite/portable/interval.h"

#include <stdint.h>

#include "ir/fold.h"

// Inverting a 4x4 matrix takes the most steps; any beyond these give no bounds.
constexpr int MOST_STEPS = 512;
constexpr int UNBOUNDED = 0;

typedef struct {
    Interval *intervals;
    int count;
} Table;

static Lane keep(Table *table, Interval interval) {
    if (table->count == MOST_STEPS)
        return UNBOUNDED;
    table->intervals[table->count] = interval;
    return table->count++;
}

static double times(double a, double b) {
    return a == 0 || b == 0 ? 0 : a * b;
}

static Interval product(Interval a, Interval b) {
    double corners[] = {times(a.low, b.low), times(a.low, b.high), times(a.high, b.low),
                        times(a.high, b.high)};
    return (Interval){MIN(MIN(corners[0], corners[1]), MIN(corners[2], corners[3])),
                      MAX(MAX(corners[0], corners[1]), MAX(corners[2], corners[3])),
                      a.is_whole && b.is_whole};
}

static Interval quotient(Interval a, Interval b) {
    if (b.low < 0 && b.high >= 0)
        return interval_any(TYPE_FLOAT);
    return product(a, (Interval){1 / b.high, b.low == 0 ? INFINITY : 1 / b.low, false});
}

static Interval rising(Step step, Interval a, bool is_whole) {
    return (Interval){ir_evaluate_step(step, (double[3]){a.low}, PRECISION_DOUBLE),
                      ir_evaluate_step(step, (double[3]){a.high}, PRECISION_DOUBLE), is_whole};
}

static Interval float_step(Step step, Interval a, Interval b) {
    Interval not_negative = {fmax(a.low, 0), fmax(a.high, 0), false};
    switch (step.op) {
    case OP_DIVIDE: return quotient(a, b);
    case OP_FLOOR:
    case OP_CEIL:
    case OP_TRUNC:
    case OP_ROUND: return rising(step, a, true);
    case OP_ATAN:
    case OP_SINH:
    case OP_TANH:
    case OP_ASINH:
    case OP_EXP:
    case OP_EXP2: return rising(step, a, false);
    case OP_LOG:
    case OP_LOG2:
    case OP_SQRT: return rising(step, not_negative, false);
    case OP_SIN:
    case OP_COS: return (Interval){-1, 1, false};
    case OP_ASIN:
    case OP_ATAN2: return (Interval){-G_PI, G_PI, false};
    case OP_ACOS: return (Interval){0, G_PI, false};
    case OP_COSH:
    case OP_ACOSH:
    case OP_INVERSE_SQRT: return (Interval){0, INFINITY, false};
    case OP_POW:
        if (a.low < 0 && !(b.low == b.high && fmod(b.low, 2) != 1))
            return interval_any(TYPE_FLOAT);
        return (Interval){0, interval_magnitude(a).high <= 1 && b.low >= 0 ? 1 : INFINITY, false};
    default: return interval_any(step.result);
    }
}

static Interval integer_step(Step step, Interval a, Interval b) {
    Interval any = interval_any(step.result);
    switch (step.op) {
    case OP_DIVIDE: return b.low >= 0 ? interval_join(a, interval_point(0)) : any;
    case OP_SHIFT_RIGHT: return interval_join(a, (Interval){a.low < 0 ? -1 : 0, 0, true});
    case OP_REMAINDER: {
        double most = fmax(interval_magnitude(b).high - 1, 0);
        return (Interval){a.low < 0 ? -most : 0, most, true};
    }
    case OP_BIT_AND:
        if (a.low < 0 && b.low < 0)
            return any;
        return (Interval){0, fmin(a.low < 0 ? INFINITY : a.high, b.low < 0 ? INFINITY : b.high),
                          true};
    case OP_BIT_OR:
    case OP_BIT_XOR: return a.low < 0 || b.low < 0 ? any : (Interval){0, a.high + b.high, true};
    default: return any;
    }
}

static Interval converted(Step step, Interval a) {
    if (step.result == TYPE_BOOL)
        return interval_any(TYPE_BOOL);
    if (step.result == TYPE_FLOAT)
        return a;
    return (Interval){trunc(a.low), trunc(a.high), true};
}

static Interval unwrapped_step(Step step, Interval a, Interval b) {
    bool is_whole = a.is_whole && b.is_whole;
    switch (step.op) {
    case OP_CONVERT: return converted(step, a);
    case OP_NEGATE: return (Interval){-a.high, -a.low, a.is_whole};
    case OP_ADD: return (Interval){a.low + b.low, a.high + b.high, is_whole};
    case OP_SUBTRACT: return (Interval){a.low - b.high, a.high - b.low, is_whole};
    case OP_MULTIPLY:
        return step.args[0] == step.args[1] ? product(interval_magnitude(a), interval_magnitude(a))
                                            : product(a, b);
    case OP_ABS: return interval_magnitude(a);
    case OP_MIN: return (Interval){fmin(a.low, b.low), fmin(a.high, b.high), is_whole};
    case OP_MAX: return (Interval){fmax(a.low, b.low), fmax(a.high, b.high), is_whole};
    case OP_SELECT: return interval_join(a, b);
    default:
        if (step.result == TYPE_BOOL)
            return interval_any(TYPE_BOOL);
        return step.kind == TYPE_FLOAT ? float_step(step, a, b) : integer_step(step, a, b);
    }
}

// A counter has no upper bound, yet the limit on loops keeps it from wrapping. So only a large
// factor, or a change of kind, is taken to carry an unbounded integer round.
static bool may_wrap(Step step, Interval a, Interval b, Interval result) {
    constexpr int SMALL_FACTOR = 1024;
    double size = interval_magnitude(result).high;
    if (step.result == TYPE_UINT)
        return result.low < 0 || (isfinite(size) && size > UINT32_MAX);
    if (step.result != TYPE_INT || size <= INT32_MAX || step.kind == TYPE_FLOAT)
        return false;
    if (isfinite(size))
        return true;
    if (step.op == OP_MULTIPLY)
        return fmin(interval_magnitude(a).high, interval_magnitude(b).high) > SMALL_FACTOR;
    return step.kind == TYPE_UINT;
}

Interval interval_step(Step step, Interval a, Interval b) {
    Interval result = unwrapped_step(step, a, b);
    // Infinities that cancel leave a NaN.
    result.low = isnan(result.low) ? -INFINITY : result.low;
    result.high = isnan(result.high) ? INFINITY : result.high;
    return may_wrap(step, a, b, result) ? interval_any(step.result) : result;
}

static Lane take_step(void *owner, Step step) {
    Table *table = owner;
    const Interval *known = table->intervals;
    return keep(table, interval_step(step, known[step.args[0]], known[step.args[1]]));
}

static Lane take_constant(void *owner, TypeKind, double number) {
    return keep(owner, interval_point(number));
}

// Step by step, these would forget that an operand appears twice.
static Interval tighter(const Node *node, const Interval *const *operands, int lane,
                        Interval loose) {
    Interval in[3] = {};
    for (int i = 0; i < node->arg_count && OPS[node->op].shape == SHAPE_EACH; i++)
        in[i] = operands[i][type_is_scalar(node->args[i]->type) ? 0 : lane];
    switch (node->op) {
    case OP_FRACT:
    case OP_SMOOTHSTEP: return (Interval){0, 1, false};
    case OP_NORMALIZE: return (Interval){loose.low < 0 ? -1 : 0, 1, false};
    case OP_MOD: return in[1].low >= 0 ? (Interval){0, in[1].high, loose.is_whole} : loose;
    case OP_MIX:
        if (in[2].low < 0 || in[2].high > 1)
            return loose;
        in[0].is_whole &= in[2].is_whole;
        return interval_join(in[0], in[1]);
    default: return loose;
    }
}

void interval_evaluate(const Node *node, const Interval *const *operands, Interval *result) {
    Interval intervals[MOST_STEPS];
    Table table = {intervals, 0};
    keep(&table, interval_any(TYPE_FLOAT));

    Lane lanes[MOST_TRACKED_LANES][MOST_TRACKED_LANES], results[MOST_TRACKED_LANES];
    Operand expanded[MOST_TRACKED_LANES];
    for (int i = 0; i < node->arg_count; i++) {
        expanded[i] = (Operand){node->args[i]->type, lanes[i]};
        for (int lane = 0; lane < node->args[i]->type->scalars; lane++)
            lanes[i][lane] =
                i && operands[i] == operands[0] ? lanes[0][lane] : keep(&table, operands[i][lane]);
    }
    ir_expand(&(Expander){&table, take_constant, take_step}, node, expanded, results);
    for (int lane = 0; lane < node->type->scalars; lane++)
        result[lane] = tighter(node, operands, lane, intervals[results[lane]]);
}
