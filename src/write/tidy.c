// One forward pass over each function; see tidy.h.
#include "write/tidy.h"

#include "ir/build.h"
#include "ir/passes.h"
#include "write/effects.h"

// WGSL's `select` computes both sides, so it only stands in for this many operations.
constexpr int MOST_EAGER_OPERATIONS = 10;

typedef struct {
    int uses, uses_so_far, writes;
    Node *value; // what stands for the node from here on
} Facts;

typedef struct {
    Program *program;
    Language language;
    const Effects *effects;
    Facts *facts; // by id: the pass makes no new nodes
} Tidier;

static Facts *facts_of(const Tidier *tidier, const Node *node) {
    return &tidier->facts[node->id];
}

static void count_uses(Tidier *tidier, const Function *function) {
    EACH_NODE_WITHIN (node, &function->body) {
        for (int i = 0; i < node->arg_count; i++) {
            facts_of(tidier, node->args[i])->uses++;
            if (writes_operand(node, i))
                facts_of(tidier, ir_place_root(node->args[i]))->writes++;
        }
    }
}

static Node *first_value(const Node *local) {
    return local->arg_count ? local->args[0] : nullptr;
}

static void dissolve(Tidier *tidier, Node *node, Node *value) {
    facts_of(tidier, node)->value = value;
    ir_remove(node);
}

// A temporary that is only copied into a named local can be that local from the start.
static void adopt_temporary(Tidier *tidier, Node *local) {
    Node *load = first_value(local);
    if (load != local->previous || load->op != OP_LOAD || facts_of(tidier, load)->uses > 1)
        return;
    Node *temporary = load->args[0];
    Facts *facts = facts_of(tidier, temporary);
    if (temporary->op != OP_LOCAL || temporary->name || temporary->block != local->block ||
        facts->uses_so_far != facts->uses)
        return;
    temporary->name = local->name;
    facts->uses += facts_of(tidier, local)->uses;
    facts->writes += facts_of(tidier, local)->writes;
    ir_remove(load);
    dissolve(tidier, local, temporary);
}

// A named table of constants dissolves too: it is printed once, outside the function.
static void tidy_local(Tidier *tidier, Node *local) {
    Node *value = first_value(local);
    if (!value)
        return;
    bool is_table = value->op == OP_CONSTANT && value->type->kind == TYPE_ARRAY;
    if (facts_of(tidier, local)->writes > 0 || (local->name && !is_table)) {
        adopt_temporary(tidier, local);
        return;
    }
    if (is_table && !value->name)
        value->name = local->name;
    dissolve(tidier, local, value);
}

static void join_to_local(Tidier *tidier, Node *store) {
    Node *local = store->args[0];
    if (local->op != OP_LOCAL || local->block != store->block ||
        facts_of(tidier, local)->uses_so_far > 1)
        return;
    ir_remove(local);
    ir_insert(store->block, store, local);
    ir_remove(store);
    local->args = &store->args[1];
    local->arg_count = 1;
    facts_of(tidier, local)->uses_so_far = 0;
    facts_of(tidier, local)->uses--;
    facts_of(tidier, local)->writes--;
    tidy_local(tidier, local);
}

// The operations in an arm that is one expression and then a store to `local`; or -1.
static int arm_size(const Tidier *tidier, const Block *arm, const Node *local) {
    if (arm->last && (arm->last->op != OP_STORE || arm->last->args[0] != local))
        return -1;
    int size = 0;
    for (const Node *node = arm->first; node != arm->last; node = node->next) {
        bool is_value = OPS[node->op].shape != SHAPE_STATEMENT || node->op == OP_CALL;
        if (!is_value || node->name || effects_pin(tidier->effects, node))
            return -1;
        if (node->is_place || is_mere_name(node))
            continue;
        if (facts_of(tidier, node)->uses > 1)
            return -1;
        size += node->op == OP_CALL ? MOST_EAGER_OPERATIONS + 1 : 1;
    }
    return size;
}

// Moves an arm's expression in front of its `if`, and returns its value.
static Node *hoist_arm(Block *arm, Node *otherwise) {
    if (!arm->last)
        return otherwise;
    Node *value = arm->last->args[1];
    ir_remove(arm->last);
    while (arm->first) {
        Node *node = arm->first;
        ir_remove(node);
        ir_insert(arm->owner->block, arm->owner, node);
    }
    return value;
}

static void become(Tidier *tidier, Node *node, Op op, Node *const *args, int count) {
    node->op = op;
    node->type = args[0]->type;
    node->args = arena_copy(tidier->program->arena, args, sizeof(Node *) * count);
    node->arg_count = count;
    facts_of(tidier, node)->uses = 1;
}

static void recover_expression(Tidier *tidier, Node *branch) {
    const Node *store = branch->body.last ? branch->body.last : branch->tail.last;
    if (!store || store->op != OP_STORE)
        return;
    Node *local = store->args[0];
    if (local->op != OP_LOCAL || local->name || local->block != branch->block ||
        !type_is_scalar_or_vector(local->type))
        return;

    Node *condition = branch->args[0], *first = first_value(local);
    bool is_negated = condition->op == OP_NOT;
    Node *tested = is_negated ? condition->args[0] : condition;
    bool tests_local = first && tested->op == OP_LOAD && tested->args[0] == local &&
                       facts_of(tidier, tested)->uses == 1;
    int stores = (branch->body.last != nullptr) + (branch->tail.last != nullptr);
    int body_size = arm_size(tidier, &branch->body, local);
    int tail_size = arm_size(tidier, &branch->tail, local);
    const Facts *facts = facts_of(tidier, local);
    if (body_size < 0 || tail_size < 0 || facts->writes != stores ||
        facts->uses_so_far != stores + tests_local || (stores == 1 && !first))
        return;

    if (stores == 1 && (tests_local || tested == first)) {
        Block *arm = store->block;
        Op op = (arm == &branch->body) != is_negated ? OP_AND : OP_OR;
        become(tidier, branch, op, IR_ARGS(first, hoist_arm(arm, nullptr)));
        if (tests_local) {
            if (is_negated && facts_of(tidier, condition)->uses == 1)
                ir_remove(condition);
            else if (is_negated)
                condition->args[0] = first;
            ir_remove(tested);
        }
    } else if (!tests_local && (tidier->language == LANGUAGE_GLSL ||
                                body_size + tail_size <= MOST_EAGER_OPERATIONS)) {
        Node *if_true = hoist_arm(&branch->body, first),
             *if_false = hoist_arm(&branch->tail, first);
        become(tidier, branch, OP_SELECT, IR_ARGS(if_false, if_true, condition));
    } else {
        return;
    }
    dissolve(tidier, local, branch);
}

static void tidy_block(Tidier *tidier, Block *block) {
    for (Node *node = block->first, *next; node; node = next) {
        next = node->next;
        for (int i = 0; i < node->arg_count; i++) {
            while (facts_of(tidier, node->args[i])->value)
                node->args[i] = facts_of(tidier, node->args[i])->value;
            facts_of(tidier, node->args[i])->uses_so_far++;
        }
        tidy_block(tidier, &node->body);
        tidy_block(tidier, &node->tail);

        if (node->op == OP_LOCAL) {
            tidy_local(tidier, node);
        } else if (node->op == OP_STORE) {
            join_to_local(tidier, node);
        } else if (node->op == OP_IF) {
            recover_expression(tidier, node);
        } else if (node->op == OP_LOAD && !node->args[0]->is_place) {
            if (node->name && node->args[0]->block && !node->args[0]->name)
                node->args[0]->name = node->name;
            dissolve(tidier, node, node->args[0]);
        } else if (node->is_place) {
            node->is_place = node->args[0]->is_place;
        }
    }
}

void tidy_program(Program *program, Language language) {
    Arena *arena = program->arena;
    Tidier tidier = {program, language, effects_find(arena, program),
                     NEW_ARRAY(arena, Facts, program->node_count)};
    FunctionList functions = ir_call_order(arena, program);
    EACH (function, functions) {
        count_uses(&tidier, *function);
        tidy_block(&tidier, &(*function)->body);
    }
}
