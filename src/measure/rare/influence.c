// Each gate has a range, which holds its value with and without the term, and a shift: how far
// apart those two values can be.
#include "measure/rare/influence.h"

#include "ir/passes.h"
#include "measure/rare/circuit.h"

// Less than this shifts nothing that follows, or the tails of a bell curve would reach everywhere.
constexpr double NO_SHIFT = 1e-6;

// Work is counted in gates that are bounded.
constexpr int GATES_IN_MAKING = 16; // one of them
constexpr int SKIPS_IN_GATE = 8;
constexpr int GIVING_UP = 1 << 18; // the gates that are made first

struct Influence {
    const Program *program;
    const Node *muted;
    bool uses_quads;
    const Circuit *circuit;
    LIST(Lane) ranged, shifted; // the gates whose ranges and shifts matter, in order
    Interval *ranges;
    double *shifts;
    bool *has_moved; // by gate: whether its range differs from the last time
    int work;
};

static double times(double a, double b) {
    return a == 0 || b == 0 ? 0 : a * b;
}

static double size_of(Interval a) {
    return interval_magnitude(a).high;
}

static double gap(Interval a, Interval b) {
    return MAX(a.high - b.low, b.high - a.low);
}

// These pass on no more than the shifts of their operands, whatever their ranges.
static bool is_gentle(Step step) {
    return step.kind == TYPE_FLOAT &&
           (step.op == OP_ADD || step.op == OP_SUBTRACT || step.op == OP_NEGATE ||
            step.op == OP_ABS || step.op == OP_SIN || step.op == OP_COS || step.op == OP_TANH);
}

static double power_shift(Interval base, Interval exponent, double shift) {
    if (exponent.low != exponent.high || exponent.low < 0)
        return INFINITY;
    double power = exponent.low;
    return power <= 1 ? pow(shift, power) : power * pow(size_of(base), power - 1) * shift;
}

static double float_shift(Op op, const Interval in[3], const double by[3]) {
    switch (op) {
    case OP_MULTIPLY: return times(size_of(in[0]), by[1]) + times(size_of(in[1]), by[0]);
    case OP_DIVIDE: {
        double scale = 1 / interval_magnitude(in[1]).low;
        return times(by[0], scale) + times(times(size_of(in[0]), by[1]), scale * scale);
    }
    case OP_MIN:
        return in[0].high <= in[1].low   ? by[0]
               : in[1].high <= in[0].low ? by[1]
                                         : MAX(by[0], by[1]);
    case OP_MAX:
        return in[0].low >= in[1].high   ? by[0]
               : in[1].low >= in[0].high ? by[1]
                                         : MAX(by[0], by[1]);
    case OP_SELECT:
        if (in[2].low > 0 || in[2].high <= 0)
            return by[in[2].low > 0];
        return by[2] > 0 ? gap(in[0], in[1]) : MAX(by[0], by[1]);
    case OP_MIX:
        return times(gap(in[2], interval_point(1)), by[0]) + times(size_of(in[2]), by[1]) +
               times(gap(in[0], in[1]), by[2]);
    case OP_SQRT: return sqrt(by[0]);
    case OP_POW: return power_shift(in[0], in[1], by[0]);
    case OP_EXP:
    case OP_EXP2: return exp(MAX(in[0].high, 0)) * by[0];
    default: return INFINITY;
    }
}

static double gate_shift(const Influence *influence, Lane lane) {
    Step step = influence->circuit->gates.items[lane].step;
    Interval in[3], range = influence->ranges[lane];
    double by[3];
    for (int i = 0; i < 3; i++) {
        in[i] = influence->ranges[step.args[i]];
        by[i] = influence->shifts[step.args[i]];
    }
    if (by[0] + by[1] + by[2] < NO_SHIFT)
        return 0;
    if (is_gentle(step))
        return by[0] + by[1];
    bool has_rule = step.kind == TYPE_FLOAT || step.op == OP_SELECT;
    return fmin(has_rule ? float_shift(step.op, in, by) : INFINITY, range.high - range.low);
}

static Lane first_gate_of(const Program *program, const Node *uniform) {
    int index = 0;
    while (program->uniforms.items[index] != uniform)
        index++;
    return GATE_UNIFORMS + 4 * index;
}

// Lists the gates that lie between the muting and the colour, and those whose ranges they ask for.
static void slice(Arena *arena, Influence *influence, Lane muting) {
    const Gate *gates = influence->circuit->gates.items;
    int count = influence->circuit->gates.count;
    bool *follows = NEW_ARRAY(arena, bool, count), *leads = NEW_ARRAY(arena, bool, count);
    bool *is_ranged = NEW_ARRAY(arena, bool, count);
    follows[muting] = true;
    for (Lane lane = muting + 1; lane < count; lane++)
        for (int i = 0; i < 3; i++)
            follows[lane] |= follows[gates[lane].step.args[i]];
    for (int i = 0; i < 4; i++)
        leads[influence->circuit->color[i]] = true;
    for (Lane lane = count - 1; lane >= 0; lane--) {
        is_ranged[lane] |= follows[lane] && leads[lane] && !is_gentle(gates[lane].step);
        for (int i = 0; i < 3; i++) {
            leads[gates[lane].step.args[i]] |= leads[lane];
            is_ranged[gates[lane].step.args[i]] |=
                is_ranged[lane] && gates[lane].step.op != GATE_UNKNOWN;
        }
    }
    for (Lane lane = 0; lane < count; lane++) {
        Op op = gates[lane].step.op;
        influence->ranges[lane] = gates[lane].range;
        if (is_ranged[lane] && op != OP_CONSTANT && op != GATE_INPUT && op != GATE_UNKNOWN)
            PUSH(arena, influence->ranged, lane);
        if (follows[lane] && leads[lane] && lane != muting)
            PUSH(arena, influence->shifted, lane);
    }
}

Influence *influence_new(Arena *arena, const Program *program, const Node *muted, int term) {
    // At one end of this range the term is muted, and at the other none is.
    Interval range = {term - 0.5, term, false};
    Influence *influence = NEW(arena, Influence);
    *influence = (Influence){program, muted, ir_uses_quads(program),
                             .circuit = circuit_new(arena, program, muted, range)};
    influence->work =
        GATES_IN_MAKING * (influence->circuit ? influence->circuit->gates.count : GIVING_UP);
    if (!influence->circuit)
        return influence;
    influence->ranges = NEW_ARRAY(arena, Interval, influence->circuit->gates.count);
    influence->shifts = NEW_ARRAY(arena, double, influence->circuit->gates.count);
    influence->has_moved = NEW_ARRAY(arena, bool, influence->circuit->gates.count);
    Lane muting = first_gate_of(program, muted);
    influence->shifts[muting] = range.high - range.low;
    slice(arena, influence, muting);
    return influence;
}

static void set_range(Influence *influence, Lane lane, Interval range) {
    Interval *old = &influence->ranges[lane];
    influence->has_moved[lane] = range.low != old->low || range.high != old->high;
    *old = range;
}

static Interval centres(const Influence *influence, int first, int count) {
    int margin = influence->uses_quads; // the neighbours that derivatives look at
    return (Interval){MAX(first - margin, 0) + 0.5, first + count + margin - 0.5, false};
}

static void set_inputs(Influence *influence, const Scene *one, const Scene *other, Rect area) {
    const Program *program = influence->program;
    if (program->origin == ORIGIN_BOTTOM_LEFT)
        area.y = one->height - area.y - area.height;
    Lane lane = GATE_X;
    set_range(influence, lane++, centres(influence, area.x, area.width));
    set_range(influence, lane++, centres(influence, area.y, area.height));
    EACH (uniform, program->uniforms) {
        float a[4], b[4];
        scene_value(one, program, *uniform, a);
        scene_value(other, program, *uniform, b);
        for (int i = 0; *uniform != influence->muted && i < 4; i++)
            set_range(influence, lane + i, (Interval){MIN(a[i], b[i]), MAX(a[i], b[i]), false});
        lane += 4;
    }
}

double influence_within(Influence *influence, const Scene *one, const Scene *other, Rect area) {
    if (!influence->circuit)
        return INFINITY;
    set_inputs(influence, one, other, area);
    const Interval *ranges = influence->ranges;
    bool *has_moved = influence->has_moved;
    EACH (lane, influence->ranged) {
        const Gate *gate = &influence->circuit->gates.items[*lane];
        const Lane *args = gate->step.args;
        has_moved[*lane] = false;
        if (!has_moved[args[0]] && !has_moved[args[1]] && !has_moved[args[2]])
            continue;
        set_range(influence, *lane,
                  gate_range(gate, ranges[args[0]], ranges[args[1]], ranges[args[2]]));
        influence->work++;
    }
    influence->work += influence->shifted.count + influence->ranged.count / SKIPS_IN_GATE;
    EACH (lane, influence->shifted)
        influence->shifts[*lane] = gate_shift(influence, *lane);
    double most = 0;
    for (int i = 0; i < 4; i++) {
        double shift = influence->shifts[influence->circuit->color[i]];
        most = isnan(shift) ? INFINITY : MAX(most, shift);
    }
    return most;
}

int influence_take_work(Influence *influence) {
    int work = influence->work;
    influence->work = 0;
    return work;
}
