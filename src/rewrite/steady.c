// Walks the program as a pixel would, through every call, and repeats in `setup` each step whose
// operands are steady. A variable is steady for as long as only steady values have gone into it.
#include "rewrite/steady.h"

#include <string.h>

#include "ir/passes.h"
#include "write/effects.h"

// A store to one part rebuilds the whole, so larger variables are not followed.
constexpr int MOST_PARTS = 16;

typedef struct {
    Node *variable, *contents;
} State;

typedef LIST(State) States;

typedef struct {
    bool is_steady; // given steady arguments
    bool has_loops;
} Callee;

typedef struct {
    Arena *arena;
    Builder setup;
    GHashTable *made; // the values of `setup`, so that equal ones are one node
    const Effects *effects;
    Callee *callees; // by function id

    // By node id. A value's item is its twin in `setup`, a variable's is its contents, and that of
    // an argument passed by reference is the caller's place. nullptr stands for what varies.
    Node **now;
    Node **always;
    bool *is_seen;

    States replaced; // what each write replaced, for going back to before a branch
    bool is_sure;    // every pixel gets here
    int returns;
} Walker;

static guint hash_value(gconstpointer key) {
    const Node *node = key;
    guint hash = node->op == OP_CONSTANT ? g_double_hash(node->numbers) : node->op;
    for (int i = 0; i < node->arg_count; i++)
        hash = hash * 31 + node->args[i]->id;
    return hash;
}

static gboolean values_equal(gconstpointer first, gconstpointer second) {
    const Node *a = first, *b = second;
    if (a->op != b->op || a->type != b->type || a->arg_count != b->arg_count)
        return false;
    if (a->op == OP_CONSTANT)
        return memcmp(a->numbers, b->numbers, a->type->scalars * sizeof(double)) == 0;
    for (int i = 0; i < a->arg_count; i++)
        if (a->args[i] != b->args[i])
            return false;
    return memcmp(a->lanes, b->lanes, sizeof a->lanes) == 0;
}

// Takes a constant, or a node just added to `setup`, and returns the first that equals it.
static Node *shared(Walker *walker, Node *value) {
    if (value->op == OP_UNIFORM)
        return value;
    for (int i = 0; i < value->arg_count; i++)
        if (value->args[i]->op == OP_CONSTANT)
            value->args[i] = shared(walker, value->args[i]);
    Node *first = g_hash_table_lookup(walker->made, value);
    if (!first)
        g_hash_table_add(walker->made, first = value);
    if (first != value && value->block)
        ir_remove(value);
    return first;
}

static Node *twin_of(Walker *walker, Node *value) {
    if (value->op == OP_CONSTANT || value->op == OP_UNIFORM)
        return shared(walker, value);
    return walker->now[value->id];
}

// The scalar that a vector was made from, in one lane; or nullptr.
static Node *scalar_in(Node *vector, int lane) {
    for (int i = 0; vector->op == OP_CONSTRUCT && i < vector->arg_count; i++) {
        if (lane == 0 && type_is_scalar(vector->args[i]->type))
            return vector->args[i];
        lane -= vector->args[i]->type->count;
    }
    return nullptr;
}

// The node's own operation, on steady operands. A `whole` stands in for the first.
static Node *repeat(Walker *walker, const Node *node, Node *whole) {
    g_autofree Node **args = g_new(Node *, node->arg_count + 1);
    for (int i = 0; i < node->arg_count; i++)
        if (!(args[i] = i == 0 && whole ? whole : twin_of(walker, node->args[i])))
            return nullptr;
    // A constant lane must stay one, or a driver could no longer fold what it goes into.
    bool is_lane = node->op == OP_SWIZZLE && type_is_scalar(node->type);
    if (is_lane && scalar_in(args[0], node->lanes[0]))
        return scalar_in(args[0], node->lanes[0]);
    Node *twin = ir_node(&walker->setup, node->op, node->type, args, node->arg_count);
    memcpy(twin->lanes, node->lanes, sizeof twin->lanes); // the union's largest member
    return shared(walker, twin);
}

static Node *read_place(Walker *walker, const Node *place) {
    if (place->op == OP_ARGUMENT)
        return read_place(walker, walker->now[place->id]);
    if (place == ir_place_root(place))
        return walker->now[place->id];
    Node *whole = read_place(walker, place->args[0]);
    return whole ? repeat(walker, place, whole) : nullptr;
}

static Node *part_of(Walker *walker, Node *whole, int index) {
    return type_is_scalar(whole->type) ? whole
                                       : shared(walker, ir_part(&walker->setup, whole, index));
}

// `whole`, with `value` in the part that `place` names.
static Node *rebuild(Walker *walker, Node *whole, const Node *place, Node *value) {
    int count = whole->type->count;
    if (count > MOST_PARTS || (place->op == OP_INDEX && place->args[1]->op != OP_CONSTANT))
        return nullptr;
    Node *parts[MOST_PARTS];
    for (int i = 0; i < count; i++)
        parts[i] = part_of(walker, whole, i);
    if (place->op == OP_MEMBER)
        parts[place->field] = value;
    if (place->op == OP_INDEX)
        parts[(int)CLAMP(place->args[1]->numbers[0], 0, count - 1)] = value;
    for (int i = 0; place->op == OP_SWIZZLE && i < place->type->count; i++)
        parts[place->lanes[i]] = part_of(walker, value, i);
    return shared(walker, ir_node(&walker->setup, OP_CONSTRUCT, whole->type, parts, count));
}

static void write_place(Walker *walker, Node *place, Node *value) {
    if (place->op == OP_ARGUMENT) {
        write_place(walker, walker->now[place->id], value);
    } else if (place != ir_place_root(place)) {
        Node *whole = value ? read_place(walker, place->args[0]) : nullptr;
        write_place(walker, place->args[0], whole ? rebuild(walker, whole, place, value) : nullptr);
    } else if (walker->now[place->id] != value) {
        PUSH(walker->arena, walker->replaced, (State){place, walker->now[place->id]});
        walker->now[place->id] = value;
    }
}

static void start_variable(Walker *walker, Node *variable) {
    Node *start = variable->arg_count ? variable->args[0] : nullptr;
    if (!start && variable->type->scalars <= MOST_PARTS)
        start = ir_filled(walker->setup.program, variable->type, 0);
    walker->now[variable->id] = start ? twin_of(walker, start) : nullptr;
}

// For a block that runs any number of times, or may be left in the middle.
static void forget_writes(Walker *walker, const Block *block) {
    EACH_NODE_WITHIN (node, block) {
        for (int i = 0; i < node->arg_count; i++)
            if (writes_operand(node, i))
                write_place(walker, node->args[i], nullptr);
        if (node->op == OP_CALL)
            EACH (global, walker->effects[node->callee->id].writes)
                write_place(walker, *global, nullptr);
    }
}

static Node *walk_block(Walker *walker, const Block *block);

static void walk_inner(Walker *walker, const Block *block) {
    bool was_sure = walker->is_sure;
    int returns = walker->returns;
    walker->is_sure = false;
    walk_block(walker, block);
    walker->is_sure = was_sure && walker->returns == returns;
}

// Walks one side of a branch and takes its writes back. Returns what it left in the variables.
static GHashTable *walk_side(Walker *walker, Arena *arena, const Block *side, NodeList *written) {
    GHashTable *left = arena_pointer_table(arena);
    int start = walker->replaced.count;
    walk_inner(walker, side);
    while (walker->replaced.count > start) {
        State old = walker->replaced.items[--walker->replaced.count];
        if (!g_hash_table_contains(left, old.variable)) {
            g_hash_table_insert(left, old.variable, walker->now[old.variable->id]);
            PUSH(arena, *written, old.variable);
        }
        walker->now[old.variable->id] = old.contents;
    }
    return left;
}

static Node *left_in(const Walker *walker, GHashTable *side, const Node *variable) {
    return g_hash_table_contains(side, variable) ? g_hash_table_lookup(side, variable)
                                                 : walker->now[variable->id];
}

static void walk_if(Walker *walker, const Node *branch) {
    g_autoptr(Arena) arena = arena_new();
    NodeList written = {};
    Node *condition = twin_of(walker, branch->args[0]);
    GHashTable *if_true = walk_side(walker, arena, &branch->body, &written);
    GHashTable *if_false = walk_side(walker, arena, &branch->tail, &written);
    EACH (variable, written) {
        Node *yes = left_in(walker, if_true, *variable), *no = left_in(walker, if_false, *variable);
        bool can_select = condition && yes && no && type_is_scalar_or_vector(yes->type);
        write_place(walker, *variable,
                    can_select ? shared(walker, IR(&walker->setup, OP_SELECT, no, yes, condition))
                               : nullptr);
    }
}

static void walk_repeated(Walker *walker, const Node *statement, const Block *block) {
    forget_writes(walker, &statement->body);
    forget_writes(walker, &statement->tail);
    walk_inner(walker, block);
    forget_writes(walker, block);
}

// A loop that a pixel might have been kept from could be endless, so it is not run in `setup`.
static Node *walk_call(Walker *walker, const Node *call) {
    Function *function = call->callee;
    Callee callee = walker->callees[function->id];
    bool may_repeat = callee.is_steady && (walker->is_sure || !callee.has_loops);
    Node *twin = may_repeat ? repeat(walker, call, nullptr) : nullptr;
    for (int i = 0; i < call->arg_count; i++) {
        Node *given = call->args[i];
        walker->now[function->arguments.items[i]->id] =
            given->is_place ? given : twin_of(walker, given);
    }

    bool was_sure = walker->is_sure;
    int returns = walker->returns;
    Node *result = walk_block(walker, &function->body);
    if (walker->returns != returns) {
        forget_writes(walker, &function->body);
        result = nullptr;
    }
    walker->returns = returns;
    walker->is_sure = was_sure;
    return twin ? twin : result;
}

static Node *walk_node(Walker *walker, Node *node) {
    switch (node->op) {
    case OP_CALL: return walk_call(walker, node);
    case OP_LOAD: return read_place(walker, node->args[0]);
    case OP_LOCAL: start_variable(walker, node); break;
    case OP_STORE: write_place(walker, node->args[0], twin_of(walker, node->args[1])); break;
    case OP_IF: walk_if(walker, node); break;
    case OP_LOOP:
        walk_repeated(walker, node, &node->body);
        walk_repeated(walker, node, &node->tail);
        break;
    case OP_SWITCH:
        EACH_NODE (each, &node->body)
            walk_repeated(walker, node, &each->body);
        break;
    case OP_RETURN: walker->returns += node->block->owner != nullptr; break;
    default:
        return op_is_pure(node->op) && !node->is_place ? repeat(walker, node, nullptr) : nullptr;
    }
    return nullptr;
}

// Gives what the block returns at its end, if that is steady.
static Node *walk_block(Walker *walker, const Block *block) {
    EACH_NODE (node, block) {
        Node *twin = walk_node(walker, node);
        if (node->is_place)
            continue;
        if (twin && twin->block && !twin->name)
            twin->name = node->name;
        bool is_as_before = !walker->is_seen[node->id] || walker->always[node->id] == twin;
        walker->always[node->id] = is_as_before ? twin : nullptr;
        walker->is_seen[node->id] = true;
        walker->now[node->id] = twin;
    }
    const Node *last = block->last;
    return last && last->op == OP_RETURN && last->arg_count ? twin_of(walker, last->args[0])
                                                            : nullptr;
}

static Callee describe_callee(const Walker *walker, const Function *function) {
    const Effects *effects = &walker->effects[function->id];
    Callee callee = {.is_steady = !effects->is_pinned && !effects->reads.count};
    EACH (argument, function->arguments)
        callee.is_steady &= !(*argument)->is_place;
    EACH_NODE_WITHIN (node, &function->body) {
        for (int i = 0; i < node->arg_count; i++)
            callee.is_steady &= node->args[i]->op != OP_POSITION && node->args[i]->op != OP_TEXTURE;
        const Callee *inner = node->op == OP_CALL ? &walker->callees[node->callee->id] : nullptr;
        callee.is_steady &= !inner || inner->is_steady;
        callee.has_loops |= node->op == OP_LOOP || (inner && inner->has_loops);
    }
    return callee;
}

Steady steady_find(Arena *arena, Program *program) {
    g_autoptr(Arena) scratch = arena_new();
    g_autoptr(GHashTable) made = g_hash_table_new(hash_value, values_equal);
    int count = program->node_count;
    Walker walker = {.arena = scratch,
                     .made = made,
                     .effects = effects_find(scratch, program),
                     .callees = NEW_ARRAY(scratch, Callee, program->function_count),
                     .now = NEW_ARRAY(scratch, Node *, count),
                     .always = NEW_ARRAY(arena, Node *, count),
                     .is_seen = NEW_ARRAY(scratch, bool, count),
                     .is_sure = !ir_uses_op(program, OP_DISCARD)};
    FunctionList reached = ir_call_order(scratch, program);
    EACH (function, reached)
        walker.callees[(*function)->id] = describe_callee(&walker, *function);

    Function *setup = ir_function(program, "setup", type_void(), program->entry->where);
    walker.setup = ir_at_end(program, &setup->body);
    EACH (global, program->globals)
        start_variable(&walker, *global);
    walk_block(&walker, &program->entry->body);
    return (Steady){setup, walker.always};
}
