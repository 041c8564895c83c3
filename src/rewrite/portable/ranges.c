// Each variable has bounds on all that it ever holds, which passes over the program widen until
// they settle. Tighter bounds on what it holds now last from a store to the end of that block.
#include "rewrite/portable/ranges.h"

#include <string.h>

#include "base/limits.h"

constexpr int EXACT_PASSES = 2; // after these, or
constexpr int EXACT_GROWTHS =
    8; // after a variable has grown so often, a bound that moves leaps ahead
constexpr int MOST_PASSES =
    12; // the last of which assumes the worst of whatever may not have settled
constexpr int DEEPEST_MATCH = 4;

typedef struct {
    Interval *lanes; // nullptr until it is given a value
    int growths;
} Union;

typedef struct {
    Interval *now; // of a value; of a variable, only while `is_fresh`
    bool is_fresh;
    Union ever;   // of a variable or an argument
    Node *source; // of a load, or of a fresh variable
    int moment;   // of a load: how many writes came before it
} State;

typedef struct {
    Union result;
    int pass; // of its last visit
} FunctionState;

struct Ranges {
    Arena *arena;
    State *states;
    int count;
    FunctionState *functions;
    NodeList fresh; // variables, in the order they became so
    int pass, moment;
    bool has_grown;
};

static State *state_of(const Ranges *ranges, const Node *node) {
    return &ranges->states[node->id];
}

static Interval *lanes_of(Ranges *ranges, const Node *node) {
    State *state = state_of(ranges, node);
    if (!state->now)
        state->now = NEW_ARRAY(ranges->arena, Interval, tracked_lanes(node->type));
    return state->now;
}

static void fill(const Type *type, Interval *lanes, Interval interval) {
    for (int i = 0; i < tracked_lanes(type); i++)
        lanes[i] = interval;
}

static double leap(double bound) {
    return bound <= 0 ? 0 : bound <= 1 ? 1 : INFINITY;
}

// Returns whether it grew.
static bool include(Ranges *ranges, Union *all, const Type *type, const Interval *lanes) {
    if (!all->lanes) {
        all->lanes = arena_copy(ranges->arena, lanes, tracked_lanes(type) * sizeof(Interval));
        return true;
    }
    bool has_grown = false, leaps = ranges->pass > EXACT_PASSES || all->growths > EXACT_GROWTHS;
    for (int i = 0; i < tracked_lanes(type); i++) {
        Interval old = all->lanes[i], joined = interval_join(old, lanes[i]);
        has_grown |=
            joined.low < old.low || joined.high > old.high || joined.is_whole != old.is_whole;
        if (leaps && joined.low < old.low)
            joined.low = joined.low >= 1 ? 1 : -leap(-joined.low);
        if (leaps && joined.high > old.high)
            joined.high = leap(joined.high);
        all->lanes[i] = joined;
    }
    all->growths += has_grown;
    ranges->has_grown |= has_grown;
    return has_grown;
}

static void read_union(const Ranges *ranges, const Union *all, const Type *type, Interval *lanes) {
    if (all->lanes && ranges->pass < MOST_PASSES)
        memcpy(lanes, all->lanes, tracked_lanes(type) * sizeof(Interval));
    else
        fill(type, lanes, interval_any(type->scalar));
}

static Interval uniform_interval(const Uniform *uniform) {
    switch (uniform->input) {
    case INPUT_SIZE: return (Interval){1, 4 * LIMIT_PICTURE_SIDE, false};
    case INPUT_PIXEL_RATIO: return (Interval){0x1p-10, 0x1p10, false};
    case INPUT_DATE: return (Interval){0, INFINITY, false};
    case INPUT_PRESENCE:
    case INPUT_SCROLL:
    case INPUT_DARK: return (Interval){0, 1, false};
    // A page may set a parameter outside its range, and may run time backwards.
    default: return uniform->is_color ? (Interval){0, 1, false} : interval_any(TYPE_FLOAT);
    }
}

static Interval leaf_interval(const Node *leaf, int lane) {
    switch (leaf->op) {
    case OP_CONSTANT: return interval_point(leaf->numbers[lane]);
    case OP_POSITION: return (Interval){0, 4 * LIMIT_PICTURE_SIDE, false};
    case OP_UNIFORM: return uniform_interval(leaf->uniform);
    default: return interval_any(leaf->type->scalar);
    }
}

static const Interval *value_of(Ranges *ranges, const Node *node) {
    if (state_of(ranges, node)->now)
        return state_of(ranges, node)->now;
    Interval *lanes = lanes_of(ranges, node);
    for (int i = 0; i < tracked_lanes(node->type); i++)
        lanes[i] = leaf_interval(node, i);
    return lanes;
}

// A swizzle, an index or a member of a value whose lanes are `whole`.
static void take_part(const Node *node, const Interval *whole, Interval *part) {
    const Type *type = node->args[0]->type;
    int count = tracked_lanes(node->type);
    if (!tracked_lanes(type)) {
        fill(node->type, part, interval_any(node->type->scalar));
    } else if (node->op == OP_SWIZZLE) {
        for (int i = 0; i < count; i++)
            part[i] = whole[node->lanes[i]];
    } else {
        for (int i = 0; i < type->scalars; i++)
            part[i % count] = i < count ? whole[i] : interval_join(part[i % count], whole[i]);
    }
}

static void read_place(Ranges *ranges, const Node *place, Interval *lanes) {
    const State *state = state_of(ranges, place);
    if (place != ir_place_root(place)) {
        Interval whole[MOST_TRACKED_LANES];
        read_place(ranges, place->args[0], whole);
        take_part(place, whole, lanes);
    } else if (state->is_fresh) {
        memcpy(lanes, state->now, tracked_lanes(place->type) * sizeof(Interval));
    } else {
        read_union(ranges, &state->ever, place->type, lanes);
    }
}

static void write_place(Ranges *ranges, Node *place, const Interval *lanes, Node *source) {
    int count = tracked_lanes(place->type);
    ranges->moment++;
    if (!count)
        return;
    if (place != ir_place_root(place)) {
        Interval whole[MOST_TRACKED_LANES];
        read_place(ranges, place->args[0], whole);
        for (int i = 0; place->op == OP_SWIZZLE && i < count; i++)
            whole[place->lanes[i]] = lanes[i];
        for (int i = 0; place->op == OP_INDEX && i < tracked_lanes(place->args[0]->type); i++)
            whole[i] = interval_join(whole[i], lanes[i % count]);
        write_place(ranges, place->args[0], whole, nullptr);
        return;
    }
    State *state = state_of(ranges, place);
    include(ranges, &state->ever, place->type, lanes);
    if (place->op == OP_GLOBAL) // which any call may change
        return;
    memcpy(lanes_of(ranges, place), lanes, count * sizeof(Interval));
    state->is_fresh = true;
    state->source = source;
    PUSH(ranges->arena, ranges->fresh, place);
}

static void start_variable(Ranges *ranges, Node *variable) {
    Interval zero[MOST_TRACKED_LANES];
    fill(variable->type, zero, interval_point(0));
    Node *first = variable->arg_count ? variable->args[0] : nullptr;
    write_place(ranges, variable, first ? value_of(ranges, first) : zero, first);
}

static bool are_same(const Ranges *ranges, Node *one, Node *other, int depth) {
    one = ranges_source(ranges, one);
    other = ranges_source(ranges, other);
    if (one == other)
        return true;
    if (depth > DEEPEST_MATCH || one->op != other->op || one->type != other->type)
        return false;
    if (one->op == OP_CONSTANT)
        return memcmp(one->numbers, other->numbers, one->type->scalars * sizeof(double)) == 0;
    bool is_alike = one->op == OP_LOAD
                        ? state_of(ranges, one)->moment == state_of(ranges, other)->moment
                    : one->op == OP_SWIZZLE
                        ? memcmp(one->lanes, other->lanes, one->type->count * sizeof(int)) == 0
                        : OPS[one->op].shape == SHAPE_EACH;
    for (int i = 0; is_alike && i < one->arg_count; i++)
        is_alike = are_same(ranges, one->args[i], other->args[i], depth + 1);
    return is_alike;
}

bool ranges_show_equal(const Ranges *ranges, Node *one, Node *other) {
    return are_same(ranges, one, other, 0);
}

static void visit_value(Ranges *ranges, Node *node) {
    Interval *lanes = lanes_of(ranges, node);
    const Node *first = node->args[0];
    if (node->op == OP_LOAD) {
        const State *variable = state_of(ranges, first);
        state_of(ranges, node)->source = variable->is_fresh ? variable->source : nullptr;
        state_of(ranges, node)->moment = ranges->moment;
        read_place(ranges, first, lanes);
    } else if (node->op == OP_INDEX || node->op == OP_MEMBER) {
        take_part(node, value_of(ranges, first), lanes);
    } else if (op_is_pure(node->op)) {
        const Interval *operands[MOST_TRACKED_LANES];
        for (int i = 0; i < node->arg_count; i++)
            operands[i] = value_of(ranges, node->args[i]);
        if ((node->op == OP_MULTIPLY || node->op == OP_DOT) &&
            ranges_show_equal(ranges, node->args[0], node->args[1]))
            operands[1] = operands[0];
        interval_evaluate(node, operands, lanes);
    } else {
        bool is_signed = node->op == OP_DERIVE_X || node->op == OP_DERIVE_Y;
        bool is_color = OPS[node->op].family == FAMILY_LOOKUP;
        fill(node->type, lanes,
             (Interval){is_signed ? -INFINITY : 0, is_color ? 1 : INFINITY, false});
    }
}

static void visit_block(Ranges *ranges, const Function *function, const Block *block);

// A function is looked at once in a pass, and again whenever its arguments have grown.
static void visit_call(Ranges *ranges, Node *call) {
    FunctionState *callee = &ranges->functions[call->callee->id];
    bool has_grown = false;
    for (int i = 0; i < call->arg_count; i++) {
        const Node *inside = call->callee->arguments.items[i];
        Interval any[MOST_TRACKED_LANES];
        fill(inside->type, any, interval_any(inside->type->scalar));
        Union *ever = &state_of(ranges, inside)->ever;
        has_grown |= include(ranges, ever, inside->type,
                             inside->is_place ? any : value_of(ranges, call->args[i]));
        read_union(ranges, ever, inside->type, lanes_of(ranges, inside));
        if (inside->is_place)
            write_place(ranges, call->args[i], any, nullptr);
    }
    if (has_grown || callee->pass < ranges->pass) {
        callee->pass = ranges->pass;
        visit_block(ranges, call->callee, &call->callee->body);
    }
    ranges->moment++;
    read_union(ranges, &callee->result, call->type, lanes_of(ranges, call));
}

static void forget_what_loop_writes(Ranges *ranges, const Block *block) {
    EACH_NODE_WITHIN (node, block)
        for (int i = 0; (node->op == OP_STORE || node->op == OP_CALL) && i < node->arg_count; i++)
            if (node->args[i]->is_place)
                state_of(ranges, ir_place_root(node->args[i]))->is_fresh = false;
    ranges->moment++;
}

static void visit_block(Ranges *ranges, const Function *function, const Block *block) {
    int fresh_before = ranges->fresh.count;
    EACH_NODE (node, block) {
        if (node->op == OP_LOCAL) {
            start_variable(ranges, node);
        } else if (node->op == OP_STORE) {
            write_place(ranges, node->args[0], value_of(ranges, node->args[1]), node->args[1]);
        } else if (node->op == OP_CALL) {
            visit_call(ranges, node);
        } else if (node->op == OP_RETURN && node->arg_count) {
            include(ranges, &ranges->functions[function->id].result, function->result,
                    value_of(ranges, node->args[0]));
        } else if (node->op == OP_LOOP) {
            forget_what_loop_writes(ranges, &node->body);
            forget_what_loop_writes(ranges, &node->tail);
        } else if (!node->is_place && tracked_lanes(node->type)) {
            visit_value(ranges, node);
        }
        visit_block(ranges, function, &node->body);
        visit_block(ranges, function, &node->tail);
    }
    while (ranges->fresh.count > fresh_before)
        state_of(ranges, ranges->fresh.items[--ranges->fresh.count])->is_fresh = false;
}

Ranges *ranges_find(Arena *arena, const Program *program) {
    Ranges *ranges = NEW(arena, Ranges);
    *ranges = (Ranges){.arena = arena,
                       .states = NEW_ARRAY(arena, State, program->node_count),
                       .count = program->node_count,
                       .functions = NEW_ARRAY(arena, FunctionState, program->function_count)};
    EACH (global, program->globals)
        start_variable(ranges, *global);
    do {
        ranges->pass++;
        ranges->has_grown = false;
        visit_block(ranges, program->entry, &program->entry->body);
    } while (ranges->has_grown && ranges->pass < MOST_PASSES);
    return ranges;
}

Interval range_of_lane(const Ranges *ranges, const Node *value, int lane) {
    lane = type_is_scalar(value->type) ? 0 : lane;
    const Interval *lanes = value->id < ranges->count ? state_of(ranges, value)->now : nullptr;
    return lanes ? lanes[lane] : leaf_interval(value, lane);
}

Interval range_of(const Ranges *ranges, const Node *value) {
    Interval all = range_of_lane(ranges, value, 0);
    for (int lane = 1; lane < value->type->scalars; lane++)
        all = interval_join(all, range_of_lane(ranges, value, lane));
    return all;
}

bool range_is_fixed(const Ranges *ranges, const Node *value) {
    for (int lane = 0; lane < value->type->scalars; lane++)
        if (range_of_lane(ranges, value, lane).low != range_of_lane(ranges, value, lane).high)
            return false;
    return true;
}

Node *ranges_source(const Ranges *ranges, Node *value) {
    while (value->op == OP_LOAD && value->id < ranges->count && state_of(ranges, value)->source)
        value = state_of(ranges, value)->source;
    return value;
}
