// Folding a value moves it forward to the line that uses it. That is safe when nothing in between
// touches what it reads or writes, so the program is walked backwards, remembering each variable's
// next read and next write.
#include "write/plan.h"

#include <limits.h>

#include "ir/passes.h"
#include "write/effects.h"

// Browsers refuse expressions a few times deeper than this.
constexpr int MOST_DEPTH = 32;

typedef struct {
    int depth;                 // of its deepest use in an expression
    bool is_used_elsewhere;    // from a block inside its own
    bool may_be_skipped;       // it is used where `&&`, `||` or `?:` may not evaluate it
    int next_read, next_write; // of a variable
} Demand;

typedef struct {
    const Effects *effects;
    NodePlan *plans;
    Demand *demands;
    int next_line;
} Planner;

static void number_block(Arena *arena, NodePlan *plans, const Block *block, NodeList *order) {
    EACH_NODE (node, block) {
        plans[node->id].position = 2 * order->count;
        PUSH(arena, *order, node);
        number_block(arena, plans, &node->body, order);
        number_block(arena, plans, &node->tail, order);
        plans[node->id].end = 2 * order->count - 1;
    }
}

typedef bool Visit(Planner *planner, const Node *node, const Node *variable, bool is_write);

// Whether `visit` holds for every variable that the node reads or writes.
static bool for_accesses(Planner *planner, const Node *node, Visit *visit) {
    bool holds = node->op != OP_LOAD || visit(planner, node, ir_place_root(node->args[0]), false);
    for (int i = 0; i < node->arg_count; i++)
        if (writes_operand(node, i))
            holds &= visit(planner, node, ir_place_root(node->args[i]), true);
    if (node->op == OP_CALL) {
        const Effects *callee = &planner->effects[node->callee->id];
        EACH (global, callee->reads)
            holds &= visit(planner, node, *global, false);
        EACH (global, callee->writes)
            holds &= visit(planner, node, *global, true);
    }
    return holds;
}

static bool can_wait(Planner *planner, const Node *node, const Node *variable, bool is_write) {
    const Demand *demand = &planner->demands[variable->id];
    int reach = planner->plans[node->id].reach;
    return demand->next_write >= reach && (!is_write || demand->next_read >= reach);
}

static bool remember(Planner *planner, const Node *node, const Node *variable, bool is_write) {
    Demand *demand = &planner->demands[variable->id];
    *(is_write ? &demand->next_write : &demand->next_read) = planner->plans[node->id].position;
    planner->plans[variable->id].is_written |= is_write;
    return true;
}

static bool can_fold(Planner *planner, const Node *node) {
    const NodePlan *plan = &planner->plans[node->id];
    const Demand *demand = &planner->demands[node->id];
    if (node->is_place)
        return true;
    if (node->name || demand->depth > MOST_DEPTH)
        return false;
    if ((plan->uses > 1 || demand->is_used_elsewhere) && !is_mere_name(node))
        return false;
    if (effects_pin(planner->effects, node) &&
        (demand->may_be_skipped || plan->reach > planner->next_line))
        return false;
    return for_accesses(planner, node, can_wait);
}

static bool may_skip_operand(const Node *node, int index) {
    return node->op == OP_SELECT ? index < 2 : (node->op == OP_AND || node->op == OP_OR) && index;
}

static void demand_operand(Planner *planner, const Node *user, int index) {
    const Node *operand = user->args[index];
    const NodePlan *user_plan = &planner->plans[user->id];
    NodePlan *plan = &planner->plans[operand->id];
    Demand *demand = &planner->demands[operand->id];
    Demand inherited = user_plan->is_folded ? planner->demands[user->id] : (Demand){};

    // A use inside a loop comes round again, after everything else in that loop.
    int reach = user_plan->is_folded ? user_plan->reach : user_plan->position;
    for (const Block *block = user->block; operand->block && block != operand->block;
         block = block->owner->block)
        if (block->owner->op == OP_LOOP)
            reach = MAX(reach, planner->plans[block->owner->id].end);

    plan->reach = MAX(plan->reach, reach);
    plan->uses = MIN(2, plan->uses + (user_plan->is_folded ? user_plan->uses : 1));
    demand->depth = MAX(demand->depth, inherited.depth + 1);
    demand->is_used_elsewhere |= inherited.is_used_elsewhere || operand->block != user->block;
    demand->may_be_skipped |= inherited.may_be_skipped || may_skip_operand(user, index);
}

static void plan_node(Planner *planner, const Node *node) {
    NodePlan *plan = &planner->plans[node->id];
    bool is_statement = OPS[node->op].shape == SHAPE_STATEMENT;
    if (plan->uses == 0 && (!is_statement || node->op == OP_LOCAL))
        return;
    plan->is_folded = plan->uses > 0 && node->op != OP_LOCAL && can_fold(planner, node);
    plan->has_line = !plan->is_folded;
    if (plan->has_line)
        planner->next_line = plan->position;
    for_accesses(planner, node, remember);
    for (int i = 0; i < node->arg_count; i++)
        demand_operand(planner, node, i);
}

const NodePlan *plan_program(Arena *arena, const Program *program) {
    Planner planner = {effects_find(arena, program),
                       NEW_ARRAY(arena, NodePlan, program->node_count),
                       NEW_ARRAY(arena, Demand, program->node_count), INT_MAX};
    for (int id = 0; id < program->node_count; id++)
        planner.demands[id].next_read = planner.demands[id].next_write = INT_MAX;

    NodeList order = {};
    FunctionList functions = ir_call_order(arena, program);
    EACH (function, functions)
        number_block(arena, planner.plans, &(*function)->body, &order);
    for (int i = order.count - 1; i >= 0; i--)
        plan_node(&planner, order.items[i]);
    return planner.plans;
}
