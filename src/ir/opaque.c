// Follows the program from its entry, keeping the set of variables whose last lane is surely 1.
#include "base/limits.h"
#include "ir/passes.h"

// A bit for each of the first variables to earn one. Where control cannot reach, all hold.
typedef uint64_t Facts;
static const Facts UNREACHED = UINT64_MAX;

typedef struct {
    Facts *bits;           // by variable id
    const Node **variable; // by argument id: the caller's variable that it stands for, or nullptr
    bool *ends_in_one;     // by value id
    Facts next_bit;
    int work;
} Tracer;

// What holds wherever each kind of jump lands.
typedef struct {
    Facts after_break, after_continue, after_return;
    bool returns_one;
} Exits;

static bool ends_in_one(const Tracer *tracer, const Node *value) {
    if (value->op == OP_CONSTANT)
        return value->numbers[value->type->scalars - 1] == 1;
    return tracer->ends_in_one[value->id];
}

// The variable that a place is the whole of, or nullptr.
static const Node *whole_variable(const Tracer *tracer, const Node *place) {
    if (place->op == OP_ARGUMENT)
        return tracer->variable[place->id];
    return place == ir_place_root(place) && type_is_scalar_or_vector(place->type) ? place : nullptr;
}

static Facts bit_of(const Tracer *tracer, const Node *place) {
    const Node *variable = whole_variable(tracer, place);
    return variable ? tracer->bits[variable->id] : 0;
}

// Which lane of the swizzle is the last of its vector, or -1.
static int last_lane_at(const Node *swizzle) {
    int lane = swizzle->type->count - 1;
    while (lane >= 0 && swizzle->lanes[lane] != swizzle->args[0]->type->count - 1)
        lane--;
    return lane;
}

static Facts store(Tracer *tracer, const Node *place, bool is_one, Facts facts) {
    if (place->op == OP_SWIZZLE && last_lane_at(place) < 0)
        return facts;
    if (place->op == OP_SWIZZLE)
        return store(tracer, place->args[0],
                     is_one && last_lane_at(place) == place->type->count - 1, facts);

    const Node *variable = whole_variable(tracer, place);
    if (!variable || !is_one)
        return facts & ~bit_of(tracer, ir_place_root(place));
    if (!tracer->bits[variable->id]) {
        tracer->bits[variable->id] = tracer->next_bit;
        tracer->next_bit <<= 1;
    }
    return facts | tracer->bits[variable->id];
}

static Facts trace_block(Tracer *tracer, const Block *block, Facts facts, Exits *exits);

static Facts trace_function(Tracer *tracer, const Function *function, Facts facts,
                            bool *returns_one) {
    Exits exits = {.after_return = UNREACHED, .returns_one = true};
    facts = trace_block(tracer, &function->body, facts, &exits);
    *returns_one = exits.returns_one;
    return facts & exits.after_return;
}

static Facts trace_call(Tracer *tracer, const Node *call, Facts facts) {
    for (int i = 0; i < call->arg_count; i++) {
        const Node *given = call->args[i];
        int id = call->callee->arguments.items[i]->id;
        if (!given->is_place)
            tracer->ends_in_one[id] = ends_in_one(tracer, given);
        else if (!(tracer->variable[id] = whole_variable(tracer, given)))
            facts = store(tracer, given, false, facts);
    }
    return trace_function(tracer, call->callee, facts, &tracer->ends_in_one[call->id]);
}

static Facts trace_loop(Tracer *tracer, const Node *loop, Facts facts, Exits *outer) {
    Exits exits = *outer;
    for (Facts before = ~facts; facts != before;) {
        before = facts;
        exits.after_break = exits.after_continue = UNREACHED;
        Facts at_end = trace_block(tracer, &loop->body, facts, &exits);
        facts &= trace_block(tracer, &loop->tail, at_end & exits.after_continue, &exits);
    }
    outer->after_return = exits.after_return;
    outer->returns_one = exits.returns_one;
    return exits.after_break;
}

static Facts trace_switch(Tracer *tracer, const Node *node, Facts facts, Exits *exits) {
    Facts outer_break = exits->after_break, after = facts;
    exits->after_break = UNREACHED;
    EACH_NODE (branch, &node->body)
        after &= trace_block(tracer, &branch->body, facts, exits);
    after &= exits->after_break;
    exits->after_break = outer_break;
    return after;
}

static Facts trace_node(Tracer *tracer, const Node *node, Facts facts, Exits *exits) {
    bool last_is_one = node->arg_count && ends_in_one(tracer, node->args[node->arg_count - 1]);
    bool *result = &tracer->ends_in_one[node->id];
    switch (node->op) {
    case OP_LOCAL: return store(tracer, node, last_is_one, facts);
    case OP_STORE: return store(tracer, node->args[0], last_is_one, facts);
    case OP_CALL: return trace_call(tracer, node, facts);
    case OP_LOOP: return trace_loop(tracer, node, facts, exits);
    case OP_SWITCH: return trace_switch(tracer, node, facts, exits);
    case OP_IF:
        return trace_block(tracer, &node->body, facts, exits) &
               trace_block(tracer, &node->tail, facts, exits);
    case OP_LOAD: *result = facts & bit_of(tracer, node->args[0]); break;
    case OP_CONSTRUCT: *result = last_is_one; break;
    case OP_SWIZZLE: *result = last_is_one && last_lane_at(node) == node->type->count - 1; break;
    case OP_BREAK: exits->after_break &= facts; break;
    case OP_CONTINUE: exits->after_continue &= facts; break;
    case OP_RETURN:
        exits->after_return &= facts;
        exits->returns_one &= last_is_one;
        break;
    default: break;
    }
    return op_is_jump(node->op) ? UNREACHED : facts;
}

static Facts trace_block(Tracer *tracer, const Block *block, Facts facts, Exits *exits) {
    for (const Node *node = block->first; node && ++tracer->work < LIMIT_INLINED_NODES;
         node = node->next)
        facts = trace_node(tracer, node, facts, exits);
    return facts;
}

bool ir_is_opaque(const Program *program) {
    g_autoptr(Arena) arena = arena_new();
    Tracer tracer = {
        .bits = NEW_ARRAY(arena, Facts, program->node_count),
        .variable = NEW_ARRAY(arena, const Node *, program->node_count),
        .ends_in_one = NEW_ARRAY(arena, bool, program->node_count),
        .next_bit = 1,
    };
    bool returns_one = false;
    trace_function(&tracer, program->entry, 0, &returns_one);
    return returns_one && tracer.work < LIMIT_INLINED_NODES;
}
