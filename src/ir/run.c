// A plain interpreter of the program form: one pixel, one node at a time.
#include "ir/run.h"

#include <math.h>
#include <string.h>

#include "base/limits.h"
#include "ir/fold.h"

// Counted in numbers, which bounds the memory as well as the time.
constexpr int MOST_WORK = 1 << 22;

// Where a node's value is, or its place's. A swizzled place reaches its vector through `lanes`.
typedef struct {
    double *numbers;
    bool is_swizzled;
    int lanes[4];
} Slot;

typedef enum { FLOW_ON, FLOW_BREAK, FLOW_CONTINUE, FLOW_RETURN, FLOW_DISCARD, FLOW_GIVE_UP } Flow;

typedef struct {
    Arena *arena;
    const Program *program;
    RunInputs inputs;
    Slot *slots; // by node
    const double *returned;
    long work;
    int depth;
} Run;

static Flow run_block(Run *run, const Block *block);

static void fill(double *numbers, int count, double number) {
    for (int i = 0; i < count; i++)
        numbers[i] = number;
}

static void start_leaf(Run *run, const Node *leaf, double *numbers) {
    int count = leaf->type->scalars;
    if (leaf->op == OP_GLOBAL) {
        if (leaf->arg_count > 0)
            memcpy(numbers, leaf->args[0]->numbers, count * sizeof(double));
    } else if (!run->inputs.scene) {
        fill(numbers, count, NAN);
    } else if (leaf->op == OP_POSITION) {
        memcpy(numbers, run->inputs.position, sizeof(run->inputs.position));
    } else if (leaf->op == OP_UNIFORM) {
        float value[4];
        scene_value(run->inputs.scene, run->program, leaf, value);
        for (int i = 0; i < count; i++)
            numbers[i] = value[i];
    }
}

static Slot *slot_of(Run *run, const Node *node) {
    Slot *slot = &run->slots[node->id];
    if (node->op == OP_CONSTANT) {
        slot->numbers = (double *)node->numbers;
    } else if (!slot->numbers) {
        run->work += node->type->scalars;
        slot->numbers = NEW_ARRAY(run->arena, double, node->type->scalars + 1);
        if (!node->block)
            start_leaf(run, node, slot->numbers);
    }
    return slot;
}

static double *number_at(const Slot *slot, int offset) {
    return slot->numbers + (slot->is_swizzled ? slot->lanes[offset] : offset);
}

static double first_number(Run *run, const Node *node) {
    return slot_of(run, node)->numbers[0];
}

static void copy(Run *run, const Node *to, const Slot *from) {
    const Slot *slot = slot_of(run, to);
    for (int i = 0; i < to->type->scalars; i++)
        *number_at(slot, i) = *number_at(from, i);
    run->work += to->type->scalars;
}

static Slot narrow(Run *run, const Node *part) {
    const Slot *whole = slot_of(run, part->args[0]);
    const Type *type = part->args[0]->type;
    if (part->op == OP_SWIZZLE) {
        Slot slot = {whole->numbers, .is_swizzled = true};
        for (int i = 0; i < part->type->count; i++)
            slot.lanes[i] = (int)(number_at(whole, part->lanes[i]) - whole->numbers);
        return slot;
    }
    int index = part->op == OP_MEMBER
                    ? part->field
                    : (int)fmin(fmax(first_number(run, part->args[1]), 0), type->count - 1);
    return (Slot){.numbers = number_at(whole, type_offset(type, index))};
}

static void compute(Run *run, const Node *node) {
    double *result = slot_of(run, node)->numbers;
    if (!op_is_pure(node->op)) {
        fill(result, node->type->scalars, NAN);
        return;
    }
    g_autofree const double **operands = g_new(const double *, node->arg_count);
    for (int i = 0; i < node->arg_count; i++) {
        operands[i] = slot_of(run, node->args[i])->numbers;
        run->work += node->args[i]->type->scalars;
    }
    ir_evaluate(node, operands, PRECISION_FLOAT, result);
}

static Flow run_call(Run *run, const Node *call) {
    for (int i = 0; i < call->arg_count; i++)
        run->slots[call->callee->arguments.items[i]->id] = *slot_of(run, call->args[i]);
    Flow flow = run_block(run, &call->callee->body);
    if (flow > FLOW_RETURN)
        return flow;
    copy(run, call, &(Slot){.numbers = (double *)run->returned});
    return FLOW_ON;
}

static Flow run_loop(Run *run, const Node *loop) {
    Flow flow = FLOW_ON;
    while (flow == FLOW_ON) {
        flow = run_block(run, &loop->body);
        if (flow == FLOW_ON || flow == FLOW_CONTINUE)
            flow = run_block(run, &loop->tail);
    }
    return flow == FLOW_BREAK ? FLOW_ON : flow;
}

static const Node *chosen_case(Run *run, const Node *choice) {
    const Node *otherwise = nullptr;
    EACH_NODE (branch, &choice->body) {
        run->work += branch->arg_count;
        for (int i = 0; i < branch->arg_count; i++)
            if (branch->args[i]->numbers[0] == first_number(run, choice->args[0]))
                return branch;
        if (branch->is_default)
            otherwise = branch;
    }
    return otherwise;
}

static Flow run_switch(Run *run, const Node *choice) {
    const Node *branch = chosen_case(run, choice);
    Flow flow = branch ? run_block(run, &branch->body) : FLOW_ON;
    return flow == FLOW_BREAK ? FLOW_ON : flow;
}

static void start_local(Run *run, const Node *local) {
    fill(slot_of(run, local)->numbers, local->type->scalars, 0);
    run->work += local->type->scalars;
    if (local->arg_count > 0)
        copy(run, local, slot_of(run, local->args[0]));
}

static Flow run_node(Run *run, const Node *node) {
    switch (node->op) {
    case OP_IF:
        return run_block(run, first_number(run, node->args[0]) != 0 ? &node->body : &node->tail);
    case OP_LOOP: return run_loop(run, node);
    case OP_SWITCH: return run_switch(run, node);
    case OP_CALL: return run_call(run, node);
    case OP_BREAK: return FLOW_BREAK;
    case OP_CONTINUE: return FLOW_CONTINUE;
    case OP_DISCARD: return FLOW_DISCARD;
    case OP_RETURN:
        run->returned = node->arg_count > 0 ? slot_of(run, node->args[0])->numbers : nullptr;
        return FLOW_RETURN;
    case OP_LOCAL: start_local(run, node); break;
    case OP_STORE: copy(run, node->args[0], slot_of(run, node->args[1])); break;
    case OP_LOAD: copy(run, node, slot_of(run, node->args[0])); break;
    default:
        if (node->is_place)
            run->slots[node->id] = narrow(run, node);
        else
            compute(run, node);
    }
    return FLOW_ON;
}

// The program may not have met the limits yet, so even recursion has to end here.
static Flow run_block(Run *run, const Block *block) {
    if (run->depth == LIMIT_INLINED_DEPTH || ++run->work > MOST_WORK)
        return FLOW_GIVE_UP;
    Flow flow = FLOW_ON;
    run->depth++;
    for (const Node *node = block->first; node && flow == FLOW_ON; node = node->next)
        flow = ++run->work > MOST_WORK ? FLOW_GIVE_UP : run_node(run, node);
    run->depth--;
    return flow;
}

const double *ir_run(Arena *arena, const Program *program, const Function *function,
                     RunInputs inputs) {
    Run run = {arena, program, inputs, .slots = NEW_ARRAY(arena, Slot, program->node_count)};
    for (int i = 0; i < function->arguments.count; i++)
        run.slots[function->arguments.items[i]->id].numbers = (double *)inputs.arguments[i];
    switch (run_block(&run, &function->body)) {
    case FLOW_GIVE_UP: return nullptr;
    case FLOW_DISCARD: return NEW_ARRAY(arena, double, function->result->scalars);
    default: return run.returned;
    }
}
