#include "measure/rare/terms.h"

#include "ir/copy.h"
#include "ir/passes.h"

// A function of up to so many nodes is copied for each call, up to so many times in all.
constexpr int SMALL_FUNCTION = 150;
constexpr int MOST_COPIES = 64;

constexpr double FAR = 1e30;

static bool is_small(const Function *function) {
    int count = 0;
    EACH_NODE_WITHIN (node, &function->body)
        count++;
    return count <= SMALL_FUNCTION;
}

static Function *copy_function(Program *program, const Function *function) {
    GHashTable *copies = arena_pointer_table(program->arena);
    Function *copy = ir_function(program, function->name, function->result, function->where);
    copy->is_repair = function->is_repair;
    EACH (item, function->arguments) {
        const Node *from = *item;
        g_hash_table_insert(copies, *item,
                            ir_argument(program, copy, from->name, from->type, from->is_place));
    }
    Builder builder = ir_at_end(program, &copy->body);
    ir_copy_nodes(&builder, function->body.first, copies);
    return copy;
}

// One function may draw both the moon and a star, and the star must not pass for the moon.
static void separate_calls(Program *program) {
    GHashTable *called = arena_pointer_table(program->arena);
    FunctionList queue = {};
    PUSH(program->arena, queue, program->entry);
    for (int i = 0, copies = 0; i < queue.count; i++) {
        const Block *body = &queue.items[i]->body;
        EACH_NODE_WITHIN (node, body) {
            if (node->op != OP_CALL)
                continue;
            if (!g_hash_table_add(called, node->callee)) {
                if (copies == MOST_COPIES || !is_small(node->callee))
                    continue;
                node->callee = copy_function(program, node->callee);
                g_hash_table_add(called, node->callee);
                copies++;
            }
            PUSH(program->arena, queue, node->callee);
        }
    }
}

static void exempt_condition(const Node *condition, bool *is_exempt) {
    is_exempt[condition->id] = true;
    if (condition->op == OP_NOT || condition->op == OP_AND || condition->op == OP_OR)
        for (int i = 0; i < condition->arg_count; i++)
            exempt_condition(condition->args[i], is_exempt);

    // An && that may skip its second half works in a nameless variable, just before.
    const Node *variable = condition->op == OP_LOAD ? condition->args[0] : condition;
    if (variable->op != OP_LOCAL || variable->name || variable->block != condition->block)
        return;
    if (variable->arg_count)
        exempt_condition(variable->args[0], is_exempt);
    for (const Node *node = variable; node != condition;
         node = ir_next_within(node, variable->block))
        is_exempt[node->id] |= node->type->scalar == TYPE_BOOL;
}

static bool only_breaks(const Block *block) {
    return block->first && block->first->op == OP_BREAK;
}

// The end of a loop draws nothing itself.
static const bool *find_loop_ends(Arena *arena, const FunctionList *functions, int node_count) {
    bool *is_exempt = NEW_ARRAY(arena, bool, node_count);
    EACH (function, *functions)
        EACH_NODE_WITHIN (node, &(*function)->body)
            if (node->op == OP_IF && (only_breaks(&node->body) || only_breaks(&node->tail)))
                exempt_condition(node->args[0], is_exempt);
    return is_exempt;
}

static void add_result(Terms *terms, Node *node, double rest) {
    Program *program = terms->program;
    PUSH(program->arena, terms->list,
         (Term){node, ir_filled(program, node->type, rest), .operand = -1});
}

static bool is_in_loop(const Node *node) {
    while (node && node->op != OP_LOOP)
        node = node->block->owner;
    return node;
}

// As in `x = min(x, y)`.
static bool is_stored_back(const Node *node, const Node *operand) {
    const Node *store = node->next;
    while (store && store->is_place)
        store = store->next;
    return operand->op == OP_LOAD && store && store->op == OP_STORE && store->args[1] == node &&
           ir_place_root(store->args[0]) == ir_place_root(operand->args[0]);
}

// The depth within a box, in `min(max(x, y), 0.0)`, where no ray ever gets.
static bool is_depth_inside(const Node *node, const Node *operand, const Node *rest) {
    return node->op == OP_MIN && operand->op == OP_MAX && operand->args[1]->op != OP_CONSTANT &&
           rest->op == OP_CONSTANT && rest->numbers[0] == 0;
}

// A limit that only flattens a value brings nothing in.
static void add_operand(Terms *terms, Node *node, int index, double far, Node *rest) {
    const Node *operand = node->args[index];
    bool is_extreme = node->op == OP_MIN || node->op == OP_MAX;
    bool is_bookkeeping = is_extreme && rest->op != OP_CONSTANT
                              ? is_in_loop(node) && is_stored_back(node, operand)
                              : is_depth_inside(node, operand, rest);
    if (operand->op != OP_CONSTANT)
        PUSH(terms->program->arena, terms->list, (Term){node, rest, index, far, is_bookkeeping});
}

// Whether it may hold one value over much of the picture. Two such can leave only a sliver.
static bool has_plateau(const Node *node) {
    while ((node->op == OP_LOAD || node->op == OP_LOCAL || node->op == OP_SWIZZLE ||
            node->op == OP_SUBTRACT || node->op == OP_MULTIPLY) &&
           node->arg_count)
        node = node->args[node->args[0]->op == OP_CONSTANT ? node->arg_count - 1 : 0];
    switch (node->op) {
    case OP_STEP:
    case OP_SMOOTHSTEP:
    case OP_SELECT:
    case OP_CLAMP:
    case OP_MIN:
    case OP_MAX:
    case OP_TANH:
    case OP_EXP:
    case OP_POW:
    case OP_CALL: return true;
    default: return node->op == OP_CONVERT && node->args[0]->type->scalar == TYPE_BOOL;
    }
}

// A uniform that is usually zero.
static bool is_switch(const Node *node) {
    if (node->op != OP_UNIFORM || node->type->count > 1)
        return false;
    const Uniform *uniform = node->uniform;
    return uniform->input == INPUT_PRESENCE ||
           (uniform->input == INPUT_PARAMETER && uniform->light[0] == 0);
}

static bool are_same(const Node *one, const Node *other) {
    return one == other ||
           (one->op == OP_LOAD && other->op == OP_LOAD && one->args[0] == other->args[0]);
}

// x + abs(x), which is a maximum by another name.
static bool is_ramp(const Node *node) {
    const Node *a = node->args[0], *b = node->args[1];
    return (a->op == OP_ABS && are_same(a->args[0], b)) ||
           (b->op == OP_ABS && are_same(b->args[0], a));
}

// x *= x, which soon makes a high power.
static bool is_squared_again(const Node *node) {
    return are_same(node->args[0], node->args[1]) && is_stored_back(node, node->args[0]);
}

static bool is_gentle_power(const Node *exponent) {
    return exponent->op == OP_CONSTANT && exponent->numbers[0] > 0 && exponent->numbers[0] <= 3;
}

// Whether a float operation may stay near zero but for a peak, a step or a sliver.
static bool rises_from_zero(const Node *node) {
    switch (node->op) {
    case OP_POW: return !is_gentle_power(node->args[1]);
    case OP_DIVIDE: return node->args[1]->op != OP_CONSTANT;
    case OP_MULTIPLY:
        return is_switch(node->args[0]) || is_switch(node->args[1]) || is_squared_again(node) ||
               (has_plateau(node->args[0]) && has_plateau(node->args[1]));
    case OP_SUBTRACT:
        return is_ramp(node) || (has_plateau(node->args[0]) && has_plateau(node->args[1]));
    case OP_ADD: return is_ramp(node);
    case OP_EXP:
    case OP_EXP2:
    case OP_INVERSE_SQRT:
    case OP_FLOOR:
    case OP_CEIL:
    case OP_TRUNC:
    case OP_ROUND: return true;
    default: return false;
    }
}

static void add_float_terms(Terms *terms, Node *node) {
    switch (node->op) {
    case OP_STEP:
    case OP_SMOOTHSTEP:
    case OP_SIGN:
    case OP_TANH:
        add_result(terms, node, node->op == OP_SIGN || node->op == OP_TANH ? -1 : 0);
        add_result(terms, node, 1);
        break;
    case OP_CLAMP:
        add_operand(terms, node, 0, -FAR, node->args[1]);
        add_operand(terms, node, 0, FAR, node->args[2]);
        break;
    case OP_MIN:
    case OP_MAX:
        for (int i = 0; i < 2; i++)
            add_operand(terms, node, i, node->op == OP_MIN ? FAR : -FAR, node->args[1 - i]);
        break;
    case OP_MIX:
        if (is_switch(node->args[2]))
            add_operand(terms, node, 2, 0, node->args[0]);
        break;
    default:
        if (rises_from_zero(node))
            add_result(terms, node, 0);
    }
}

static void add_terms(Terms *terms, Node *node) {
    if (OPS[node->op].family == FAMILY_LOGIC && OPS[node->op].shape == SHAPE_TEST) {
        add_result(terms, node, false);
        add_result(terms, node, true);
    } else if (node->op == OP_AND || node->op == OP_OR) {
        add_result(terms, node, node->op == OP_OR);
    } else if (node->op == OP_SWITCH) {
        EACH_NODE (branch, &node->body)
            for (int i = 0; i < branch->arg_count; i++)
                add_operand(terms, node, 0, INT32_MAX, branch->args[i]);
    } else if (node->op == OP_CONVERT && node->args[0]->type->scalar == TYPE_FLOAT) {
        add_result(terms, node, 0);
    } else if (node->type->scalar == TYPE_FLOAT && type_is_scalar_or_vector(node->type)) {
        add_float_terms(terms, node);
    }
}

// The rest of a repair is a hash, or a guard against what should never happen.
static bool is_authors(const Function *function, const Node *node) {
    return !function->is_repair || node->op == OP_POW || node->op == OP_CLAMP;
}

Terms terms_find(Arena *arena, const Program *program) {
    Terms terms = {.program = ir_copy_program(arena, program)};
    separate_calls(terms.program);
    FunctionList functions = ir_call_order(arena, terms.program);
    const bool *is_exempt = find_loop_ends(arena, &functions, terms.program->node_count);
    EACH (function, functions)
        EACH_NODE_WITHIN (node, &(*function)->body)
            if (!is_exempt[node->id] && is_authors(*function, node))
                add_terms(&terms, node);
    return terms;
}
