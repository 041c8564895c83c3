// The bounds of gates. They are those of the portable rules, made tighter where scrim's own
// arithmetic allows, and exact when all operands are known: a hash of one cell has one value.
#include "ir/fold.h"
#include "measure/rare/circuit.h"

static bool is_point(Interval a) {
    return a.low == a.high;
}

static Interval truth(bool may_fail, bool may_hold) {
    return (Interval){!may_fail, may_hold, true};
}

static Interval sine(double low, double high) {
    if (!(high - low < 2 * G_PI))
        return (Interval){-1, 1, false};
    double first = low / (2 * G_PI), last = high / (2 * G_PI), one = sin(low), other = sin(high);
    bool has_trough = ceil(first - 0.75) <= last - 0.75,
         has_crest = ceil(first - 0.25) <= last - 0.25;
    return (Interval){has_trough ? -1 : MIN(one, other), has_crest ? 1 : MAX(one, other), false};
}

// For a function that never turns back as either operand grows.
static Interval corners(double (*function)(double, double), Interval a, Interval b) {
    Interval low = interval_join(interval_point(function(a.low, b.low)),
                                 interval_point(function(a.low, b.high)));
    Interval high = interval_join(interval_point(function(a.high, b.low)),
                                  interval_point(function(a.high, b.high)));
    Interval all = interval_join(low, high);
    all.is_whole = false;
    return all;
}

static double blend(double from, double to, double share) {
    return share == 0 ? from : share == 1 ? to : from * (1 - share) + to * share;
}

static Interval mix(Interval a, Interval b, Interval share) {
    if (is_point(a) && is_point(b) && is_point(share))
        return interval_point((float)a.low + (float)(b.low - a.low) * (float)share.low);
    Interval all = {INFINITY, -INFINITY, false};
    for (int end = 0; end < 2; end++) {
        double at = end ? share.high : share.low;
        all = interval_join(
            all, interval_point(blend(at > 1 ? a.high : a.low, at < 0 ? b.high : b.low, at)));
        all = interval_join(
            all, interval_point(blend(at > 1 ? a.low : a.high, at < 0 ? b.low : b.high, at)));
    }
    return all;
}

static Interval negated(Interval a) {
    return (Interval){-a.high, -a.low, a.is_whole};
}

static Interval step_range(Step step, Interval a, Interval b) {
    bool may_be_equal = a.low <= b.high && b.low <= a.high;
    Interval not_negative = {MAX(a.low, 0), MAX(a.high, 0), false};
    switch (step.op) {
    case OP_LESS: return truth(a.high >= b.low, a.low < b.high);
    case OP_LESS_EQUAL: return truth(a.high > b.low, a.low <= b.high);
    case OP_EQUAL: return truth(true, may_be_equal);
    case OP_NOT_EQUAL: return truth(may_be_equal, true);
    case OP_NOT: return truth(a.high > 0, a.low <= 0);
    case OP_AND: return truth(a.low <= 0 || b.low <= 0, a.high > 0 && b.high > 0);
    case OP_OR: return truth(a.low <= 0 && b.low <= 0, a.high > 0 || b.high > 0);
    case OP_SIN: return sine(a.low, a.high);
    case OP_COS: return sine(a.low + G_PI / 2, a.high + G_PI / 2);
    case OP_POW: return corners(pow, not_negative, b);
    case OP_INVERSE_SQRT: return corners(pow, not_negative, interval_point(-0.5));
    case OP_ATAN2:
        return b.low > 0 || !interval_holds(a, 0) ? corners(atan2, a, b)
                                                  : interval_step(step, a, b);
    case OP_DIVIDE:
        if (step.kind != TYPE_FLOAT && a.low >= 0 && b.low > 0 && isfinite(a.high))
            return (Interval){floor(a.low / b.high), floor(a.high / b.low), true};
        return step.kind == TYPE_FLOAT && b.high <= 0 ? interval_step(step, negated(a), negated(b))
                                                      : interval_step(step, a, b);
    case OP_REMAINDER:
        if (a.low >= 0 && is_point(b) && b.low > 0 && floor(a.low / b.low) == floor(a.high / b.low))
            return (Interval){fmod(a.low, b.low), fmod(a.high, b.low), true};
        return interval_step(step, a, b);
    default: return interval_step(step, a, b);
    }
}

Interval gate_range(const Gate *gate, Interval a, Interval b, Interval c) {
    Step step = gate->step;
    switch (step.op) {
    case OP_CONSTANT:
    case GATE_INPUT:
    case GATE_UNKNOWN: return gate->range;
    case GATE_CHANGE:
        return is_point(a) ? interval_point(0) : (Interval){a.low - a.high, a.high - a.low, false};
    case OP_SELECT: return c.low > 0 ? b : c.high <= 0 ? a : interval_join(a, b);
    case OP_MIX: return mix(a, b, c);
    default:
        if (is_point(a) && is_point(b))
            return interval_point(
                ir_evaluate_step(step, (double[3]){a.low, b.low}, PRECISION_FLOAT));
        return step_range(step, a, b);
    }
}
