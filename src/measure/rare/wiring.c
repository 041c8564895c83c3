#include "measure/rare/wiring.h"

#include <string.h>

static guint hash_gate(gconstpointer key) {
    const Gate *gate = key;
    const Lane *args = gate->step.args;
    guint hash = gate->step.op == OP_CONSTANT ? g_double_hash(&gate->range.low) : gate->step.op;
    for (int i = 0; i < 3; i++)
        hash = hash * 0x9e3779b1 + (guint)args[i];
    return hash;
}

static gboolean are_same_gate(gconstpointer left, gconstpointer right) {
    const Gate *a = left, *b = right;
    return memcmp(&a->step, &b->step, sizeof(Step)) == 0 && a->range.low == b->range.low;
}

static const Gate *gate_at(const Wiring *wiring, Lane lane) {
    return &wiring->circuit->gates.items[lane];
}

static Lane add(Wiring *wiring, Gate gate) {
    PUSH(wiring->arena, wiring->circuit->gates, gate);
    return wiring->circuit->gates.count - 1;
}

static Lane share(Wiring *wiring, Gate gate) {
    void *found;
    if (g_hash_table_lookup_extended(wiring->shared, &gate, nullptr, &found))
        return GPOINTER_TO_INT(found);
    Lane lane = add(wiring, gate);
    g_hash_table_insert(wiring->shared, arena_copy(wiring->arena, &gate, sizeof gate),
                        GINT_TO_POINTER(lane));
    return lane;
}

static void free_table(void *table) {
    g_hash_table_unref(table);
}

Wiring wiring_new(Arena *arena) {
    GHashTable *shared = g_hash_table_new(hash_gate, are_same_gate);
    Wiring wiring = {arena, NEW(arena, Circuit), arena_own(arena, shared, free_table)};
    wire_constant(&wiring, false);
    wire_constant(&wiring, true);
    return wiring;
}

Lane wire_constant(Wiring *wiring, double number) {
    return share(wiring, (Gate){{.op = OP_CONSTANT}, interval_point(number + 0.0)}); // never -0
}

Lane wire_input(Wiring *wiring, Interval range) {
    return add(wiring, (Gate){{.op = GATE_INPUT}, range});
}

Lane wire_unknown(Wiring *wiring, Interval range, Lane one, Lane other) {
    if (range.low == range.high)
        return wire_constant(wiring, range.low);
    return add(wiring, (Gate){{.op = GATE_UNKNOWN, .args = {one, other}}, range});
}

// The operand that a step only passes on, or -1.
static Lane passed_on(Step step) {
    Lane a = step.args[0], b = step.args[1], c = step.args[2];
    Lane neutral = step.op == OP_AND ? GATE_TRUE : GATE_FALSE;
    switch (step.op) {
    case OP_SELECT: return a == b || c == GATE_FALSE ? a : c == GATE_TRUE ? b : -1;
    case OP_AND:
    case OP_OR:
    case OP_ADD: return a == neutral ? b : b == neutral ? a : -1;
    default: return -1;
    }
}

static Lane wire_step(Wiring *wiring, Step step) {
    if (passed_on(step) >= 0)
        return passed_on(step);
    Gate gate = {.step = step};
    gate.range =
        gate_range(&gate, gate_at(wiring, step.args[0])->range,
                   gate_at(wiring, step.args[1])->range, gate_at(wiring, step.args[2])->range);
    return gate.range.low == gate.range.high ? wire_constant(wiring, gate.range.low)
                                             : share(wiring, gate);
}

static Lane arithmetic(Wiring *wiring, Op op, Lane a, Lane b) {
    return wire_step(wiring, (Step){op, TYPE_FLOAT, TYPE_FLOAT, {a, b}});
}

Lane wire_logic(Wiring *wiring, Op op, Lane one, Lane other) {
    return wire_step(wiring, (Step){op, TYPE_BOOL, TYPE_BOOL, {one, other}});
}

Lane wire_compare(Wiring *wiring, Op op, Lane integer, double number) {
    return wire_step(wiring,
                     (Step){op, TYPE_INT, TYPE_BOOL, {integer, wire_constant(wiring, number)}});
}

// What a lane adds to `base`, if it is that or a sum with it; or -1.
static Lane offset_from(Wiring *wiring, Lane lane, Lane base) {
    Step step = gate_at(wiring, lane)->step;
    if (lane == base)
        return wire_constant(wiring, 0);
    if (step.op == OP_ADD && (step.args[0] == base || step.args[1] == base))
        return step.args[step.args[0] == base];
    if (step.op == OP_SUBTRACT && step.args[0] == base)
        return arithmetic(wiring, OP_NEGATE, step.args[1], 0);
    return -1;
}

// A branch that adds to a colour, or narrows a condition, changes no more than that.
Lane wire_select(Wiring *wiring, Lane if_false, Lane if_true, Lane condition) {
    Step step = {OP_SELECT, TYPE_FLOAT, TYPE_FLOAT, {if_false, if_true, condition}};
    if (passed_on(step) >= 0)
        return passed_on(step);
    if (if_false == condition || if_true == condition)
        return wire_select(wiring, if_false == condition ? GATE_FALSE : if_false,
                           if_true == condition ? GATE_TRUE : if_true, condition);
    Step test = gate_at(wiring, condition)->step;
    if (test.op == OP_NOT)
        return wire_select(wiring, if_true, if_false, test.args[0]);
    for (int side = 0; side < 2; side++) {
        Lane base = step.args[!side];
        bool is_float = gate_at(wiring, step.args[side])->step.kind == TYPE_FLOAT;
        Lane added = is_float ? offset_from(wiring, step.args[side], base) : -1;
        if (added >= 0) {
            step.args[side] = added;
            step.args[!side] = wire_constant(wiring, 0);
            return arithmetic(wiring, OP_ADD, base, wire_step(wiring, step));
        }
    }
    return wire_step(wiring, step);
}

// The width of an edge such as smoothstep(r - w, r + w, x) must not vary with r, or it has no sign.
static Lane difference(Wiring *wiring, Lane a, Lane b) {
    Step sum = gate_at(wiring, a)->step;
    const Lane bases[] = {a, sum.args[0], sum.args[1]};
    for (size_t i = 0; i < G_N_ELEMENTS(bases); i++) {
        Lane one = offset_from(wiring, a, bases[i]);
        Lane other = one < 0 ? -1 : offset_from(wiring, b, bases[i]);
        if (other >= 0)
            return arithmetic(wiring, OP_SUBTRACT, one, other);
    }
    return arithmetic(wiring, OP_SUBTRACT, a, b);
}

// A sum or a difference of x and abs(x) is twice one side of x. Otherwise -1.
static Lane ramp(Wiring *wiring, Step step) {
    for (int side = 0; side < 2; side++) {
        Step size = gate_at(wiring, step.args[side])->step;
        if (size.op != OP_ABS || size.args[0] != step.args[!side])
            continue;
        Lane half = arithmetic(wiring, step.op == OP_ADD ? OP_MAX : OP_MIN, size.args[0],
                               wire_constant(wiring, 0));
        return arithmetic(wiring, OP_MULTIPLY, half,
                          wire_constant(wiring, step.op == OP_SUBTRACT && side == 0 ? -2 : 2));
    }
    return -1;
}

static Lane take_step(void *wiring, Step step) {
    if (step.kind != TYPE_FLOAT || (step.op != OP_ADD && step.op != OP_SUBTRACT))
        return wire_step(wiring, step);
    Lane lane = ramp(wiring, step);
    if (lane >= 0)
        return lane;
    return step.op == OP_ADD ? wire_step(wiring, step)
                             : difference(wiring, step.args[0], step.args[1]);
}

static Lane take_constant(void *wiring, TypeKind kind, double number) {
    return wire_constant(wiring, kind == TYPE_FLOAT ? (float)number : number);
}

static Lane held_between(Wiring *wiring, Lane lane, Lane low, Lane high) {
    return arithmetic(wiring, OP_MIN, arithmetic(wiring, OP_MAX, lane, low), high);
}

// Step by step, these would forget that an operand appears twice.
static Lane tighter(Wiring *wiring, Op op, const Lane in[3], Lane loose) {
    Lane zero = wire_constant(wiring, 0), one = wire_constant(wiring, 1);
    switch (op) {
    case OP_FRACT:
    case OP_SMOOTHSTEP: return held_between(wiring, loose, zero, one);
    case OP_MOD:
        return held_between(wiring, loose, arithmetic(wiring, OP_MIN, in[1], zero),
                            arithmetic(wiring, OP_MAX, in[1], zero));
    case OP_NORMALIZE: return held_between(wiring, loose, wire_constant(wiring, -1), one);
    case OP_MIX:
        return wire_step(wiring, (Step){OP_MIX, TYPE_FLOAT, TYPE_FLOAT, {in[0], in[1], in[2]}});
    case OP_DERIVE_X:
    case OP_DERIVE_Y: return arithmetic(wiring, GATE_CHANGE, in[0], 0);
    case OP_FWIDTH: {
        Lane size = arithmetic(wiring, OP_ABS, arithmetic(wiring, GATE_CHANGE, in[0], 0), 0);
        return arithmetic(wiring, OP_ADD, size, size);
    }
    default: return loose;
    }
}

void wire_operation(Wiring *wiring, const Node *node, const Operand *operands, Lane *result) {
    if (op_is_pure(node->op) && node->op != OP_MIX)
        ir_expand(&(Expander){wiring, take_constant, take_step}, node, operands, result);
    for (int lane = 0; lane < node->type->scalars; lane++) {
        Lane in[3] = {};
        for (int i = 0; OPS[node->op].shape == SHAPE_EACH && i < node->arg_count; i++)
            in[i] = operands[i].lanes[type_is_scalar(operands[i].type) ? 0 : lane];
        result[lane] = tighter(wiring, node->op, in, result[lane]);
    }
}
