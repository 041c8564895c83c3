// Recording control flow. A branch becomes selects between what its arms made of each variable. A
// jump raises its target's flag, and whatever follows is a branch on no flag being raised.
#include "cpu/tape/lower.h"

// Unrolling lets the work on a loop's counter fold, or move out of the pixels. It stops at this
// many values for one loop, and at this much work for the whole tape.
constexpr int MOST_UNROLLED_VALUES = 12000;
constexpr int MOST_UNROLLED_WORK = 150000;
constexpr int MOST_WORK_WHILE_UNROLLING = 1500000;

// One arm of a branch, while it is being recorded.
typedef struct {
    Lane condition, outer_condition, outer_mask;
    Checkpoint start;
} Arm;

static void lower_nodes(Lowering *lowering, const Node *first, const Node *end);

static void push_target(Lowering *lowering, Op jump, int result) {
    PUSH(lowering->arena, lowering->targets, (JumpTarget){jump, cells_add(lowering, 1), result});
}

static void pop_target(Lowering *lowering) {
    lowering->targets.count--;
}

// The lanes that are on their way to some target.
static Lane jumped(Lowering *lowering) {
    Lane any = ZERO;
    EACH (target, lowering->targets)
        any = record_or(lowering->recorder, any, cell_value(lowering, target->flag));
    return any;
}

static void lower_flags(Lowering *lowering) {
    EACH (target, lowering->targets)
        cell_write(lowering, target->flag, ZERO);
}

static Arm arm_open(Lowering *lowering, Lane condition) {
    Arm arm = {condition, lowering->condition, lowering->mask, cells_checkpoint(lowering)};
    lowering->condition = condition;
    lowering->mask = record_and(lowering->recorder, lowering->mask, condition);
    region_open(lowering->recorder, lowering->mask, nullptr);
    lower_flags(lowering);
    return arm;
}

static ChangeList arm_close(Lowering *lowering, Arm arm) {
    region_close(lowering->recorder);
    lowering->condition = arm.outer_condition;
    lowering->mask = arm.outer_mask;
    return cells_revert(lowering, arm.start);
}

static ChangeList lower_arm(Lowering *lowering, const Block *block, Lane condition) {
    if (!block->first)
        return (ChangeList){};
    Arm arm = arm_open(lowering, condition);
    lower_nodes(lowering, block->first, nullptr);
    return arm_close(lowering, arm);
}

static void lower_branch(Lowering *lowering, Lane condition, const Node *node) {
    if (is_constant(lowering->recorder, condition)) {
        lower_nodes(lowering, condition == ZERO ? node->tail.first : node->body.first, nullptr);
        return;
    }
    ChangeList if_true = lower_arm(lowering, &node->body, condition);
    Lane otherwise = record_not(lowering->recorder, condition);
    ChangeList if_false = lower_arm(lowering, &node->tail, otherwise);
    lowering->recorder->node = node;
    cells_join(lowering, condition, if_true, if_false);
}

static Lane case_matches(Lowering *lowering, const Node *item, Lane selector) {
    Recorder *recorder = lowering->recorder;
    Lane matches = ZERO;
    for (int i = 0; i < item->arg_count; i++) {
        Lane label = lanes_of(lowering, item->args[i])[0];
        matches = record_or(recorder, matches, TEST_STEP(recorder, EQUAL, INT, selector, label));
    }
    return matches;
}

static void lower_switch(Lowering *lowering, const Node *node) {
    Recorder *recorder = lowering->recorder;
    Lane selector = lanes_of(lowering, node->args[0])[0], named = ZERO;
    EACH_NODE (item, &node->body)
        named = record_or(recorder, named, case_matches(lowering, item, selector));
    EACH_NODE (item, &node->body) {
        Lane taken = case_matches(lowering, item, selector);
        if (item->is_default)
            taken = record_or(recorder, taken, record_not(recorder, named));
        push_target(lowering, OP_BREAK, 0);
        lower_branch(lowering, taken, item);
        pop_target(lowering);
    }
}

static bool only_breaks(const Node *branch) {
    const Node *first = branch->body.first ? branch->body.first : branch->tail.first;
    return first && first->op == OP_BREAK && !(branch->body.first && branch->tail.first);
}

// The node after the test at the top of a loop. The test is recorded before the loop and at the end
// of each turn, so it must keep its values to itself; otherwise this is the loop's first node.
static const Node *after_test(const Node *loop) {
    g_autoptr(GHashTable) test = g_hash_table_new(nullptr, nullptr);
    Node *node = loop->body.first;
    for (; node && OPS[node->op].shape != SHAPE_STATEMENT; node = node->next)
        g_hash_table_add(test, node);
    if (!node || node->op != OP_IF || !only_breaks(node))
        return loop->body.first;
    for (const Node *user = node->next; user; user = ir_next_within(user, &loop->body))
        for (int i = 0; i < user->arg_count; i++)
            if (g_hash_table_contains(test, user->args[i]))
                return loop->body.first;
    return node->next;
}

static void lower_turn(Lowering *lowering, const Node *loop, const Node *rest) {
    int memory_used = lowering->memory_used;
    push_target(lowering, OP_CONTINUE, 0);
    lower_nodes(lowering, rest, nullptr);
    pop_target(lowering);
    lower_nodes(lowering, loop->tail.first, nullptr);
    lower_nodes(lowering, loop->body.first, rest);
    lowering->memory_used = memory_used;
    lowering->work++;
}

// Succeeds when all lanes are known to leave together, soon enough.
static bool unroll(Lowering *lowering, const Node *loop, const Node *rest) {
    Recorder *recorder = lowering->recorder;
    Bookmark bookmark = recorder_bookmark(recorder);
    Checkpoint checkpoint = cells_checkpoint(lowering);
    int turns_before = recorder->regions.items[recorder->region].turns;
    long last_work = MIN(lowering->work + MOST_UNROLLED_WORK, MOST_WORK_WHILE_UNROLLING);
    while (jumped(lowering) == ZERO && lowering->work < last_work &&
           recorder->values.count - bookmark.values < MOST_UNROLLED_VALUES) {
        lower_turn(lowering, loop, rest);
        recorder->regions.items[recorder->region].turns++;
    }
    if (jumped(lowering) == ONES)
        return true;
    cells_revert(lowering, checkpoint);
    recorder_rewind(recorder, bookmark);
    recorder->regions.items[recorder->region].turns = turns_before;
    lowering->rewinds++;
    return false;
}

static void lower_rolled(Lowering *lowering, const Node *loop, const Node *rest) {
    Recorder *recorder = lowering->recorder;
    Lane outer_mask = lowering->mask;
    Lane entering = record_and(recorder, outer_mask, record_not(recorder, jumped(lowering)));
    region_open(recorder, ZERO, loop);
    Lane live = record_phi(recorder, entering);
    recorder->regions.items[recorder->region].mask = lowering->mask = live;
    places_carry(lowering, loop);

    Checkpoint start = cells_checkpoint(lowering);
    int quad_reads = lowering->quad_reads;
    lower_flags(lowering);
    lower_turn(lowering, loop, rest);
    recorder->node = loop;
    Lane gone = jumped(lowering);
    lower_carries(lowering, live, cells_revert(lowering, start), gone,
                  lowering->quad_reads > quad_reads);

    region_close(recorder);
    lowering->mask = outer_mask;
}

static void lower_loop(Lowering *lowering, const Node *loop) {
    const Node *rest = after_test(loop);
    NodeState *state = state_of(lowering, loop);
    push_target(lowering, OP_BREAK, 0);
    lower_nodes(lowering, loop->body.first, rest);
    if (state->stays_rolled || !unroll(lowering, loop, rest)) {
        state->stays_rolled = true;
        lower_rolled(lowering, loop, rest);
    }
    pop_target(lowering);
}

static const Lane *lower_function(Lowering *lowering, const Function *function) {
    int size = function->result->scalars, memory_used = lowering->memory_used;
    int result = cells_add(lowering, size);
    push_target(lowering, OP_RETURN, result);
    lower_nodes(lowering, function->body.first, nullptr);
    pop_target(lowering);

    Lane *lanes = NEW_ARRAY(lowering->arena, Lane, size);
    for (int i = 0; i < size; i++)
        lanes[i] = cell_value(lowering, result + i);
    lowering->cells.count = result;
    lowering->memory_used = memory_used;
    return lanes;
}

static void lower_call(Lowering *lowering, const Node *call) {
    for (int i = 0; i < call->arg_count; i++) {
        const Node *given = call->args[i];
        NodeState *argument = state_of(lowering, call->callee->arguments.items[i]);
        if (given->type->kind == TYPE_TEXTURE)
            argument->texture = texture_of(lowering, given);
        else if (given->is_place)
            argument->place = state_of(lowering, given)->place;
        else
            argument->lanes = lanes_of(lowering, given);
    }
    state_of(lowering, call)->lanes = lower_function(lowering, call->callee);
}

static void lower_jump(Lowering *lowering, const Node *jump) {
    const JumpTarget *target = &lowering->targets.items[lowering->targets.count - 1];
    while (target->jump != jump->op)
        target--;
    if (jump->arg_count) {
        const Lane *result = lanes_of(lowering, jump->args[0]);
        for (int i = 0; i < jump->args[0]->type->scalars; i++)
            cell_write(lowering, target->result + i, result[i]);
    }
    cell_write(lowering, target->flag, ONES);
}

static void lower_node(Lowering *lowering, const Node *node) {
    lowering->recorder->node = node;
    lowering->work++;
    switch (node->op) {
    case OP_LOCAL: lower_variable(lowering, node); break;
    case OP_STORE: lower_store(lowering, node); break;
    case OP_CALL: lower_call(lowering, node); break;
    case OP_IF: lower_branch(lowering, lanes_of(lowering, node->args[0])[0], node); break;
    case OP_LOOP: lower_loop(lowering, node); break;
    case OP_SWITCH: lower_switch(lowering, node); break;
    case OP_BREAK:
    case OP_CONTINUE:
    case OP_RETURN:
    case OP_DISCARD: lower_jump(lowering, node); break;
    default: lower_value(lowering, node);
    }
}

static void count_visit(Lowering *lowering, const Node *node) {
    Recorder *recorder = lowering->recorder;
    if (!lowering->counters)
        return;
    Lane address = record_bits(recorder, lowering->counters[node->id]);
    record_fixed(recorder, (Value){.code = CODE_INCREMENT, .args = {address, lowering->mask}});
}

static void lower_nodes(Lowering *lowering, const Node *first, const Node *end) {
    LIST(Arm) rests = {};
    for (const Node *node = first; node != end && !lowering_is_full(lowering); node = node->next) {
        if (node_starts_run(node)) {
            Lane gone = jumped(lowering);
            if (gone == ONES)
                break;
            if (gone != ZERO)
                PUSH(lowering->arena, rests,
                     arm_open(lowering, record_not(lowering->recorder, gone)));
            count_visit(lowering, node);
        }
        lower_node(lowering, node);
    }
    while (rests.count) {
        Arm rest = rests.items[--rests.count];
        cells_join(lowering, rest.condition, arm_close(lowering, rest), (ChangeList){});
    }
}

void lower_entry(Lowering *lowering, Lane color[4]) {
    Recorder *recorder = lowering->recorder;
    push_target(lowering, OP_DISCARD, 0);
    const Lane *result = lower_function(lowering, lowering->program->entry);
    for (int i = 0; i < 4; i++)
        color[i] = record_select(recorder, result[i], ZERO, jumped(lowering));
}
