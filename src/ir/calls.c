// The call graph: its order, and the limits on what it unfolds to.
#include "base/limits.h"
#include "ir/passes.h"

static void order_from(Arena *arena, Function *function, bool *seen, FunctionList *order) {
    seen[function->id] = true;
    EACH_NODE_WITHIN (node, &function->body) {
        if (node->op == OP_CALL && !seen[node->callee->id])
            order_from(arena, node->callee, seen, order);
    }
    PUSH(arena, *order, function);
}

FunctionList ir_call_order(Arena *arena, const Program *program) {
    FunctionList order = {};
    order_from(arena, program->entry, NEW_ARRAY(arena, bool, program->function_count), &order);
    return order;
}

// What a function comes to with its calls inlined.
typedef struct {
    enum { UNSEEN, OPEN, MEASURED } state;
    int nodes, calls_deep, blocks_deep;
} Extent;

typedef struct {
    Extent *extents; // by function id
    int *depths;     // by node id
    Log *log;
} Measurer;

static bool check_type(const Type *type, Location where, Log *log) {
    if (type->scalars > LIMIT_TYPE_SCALARS)
        return log_error(log, where, "this array or struct holds more than the limit of %d numbers",
                         LIMIT_TYPE_SCALARS);
    if (type->depth > LIMIT_NESTING)
        return log_error(log, where, "types nest deeper than the limit of %d", LIMIT_NESTING);
    return true;
}

static bool measure(Measurer *measurer, const Function *function, int calls_above);

static bool measure_call(Measurer *measurer, const Node *call, int calls_above) {
    const Extent *callee = &measurer->extents[call->callee->id];
    if (callee->state == OPEN)
        return log_error(measurer->log, call->where,
                         "%s calls itself, directly or through others; shaders cannot recurse",
                         call->callee->name);
    if (calls_above + callee->calls_deep >= LIMIT_NESTING)
        return log_error(measurer->log, call->where, "calls nest deeper than the limit of %d",
                         LIMIT_NESTING);
    return callee->state == MEASURED || measure(measurer, call->callee, calls_above + 1);
}

static bool measure(Measurer *measurer, const Function *function, int calls_above) {
    Extent *extent = &measurer->extents[function->id];
    extent->state = OPEN;
    EACH_NODE_WITHIN (node, &function->body) {
        if (!check_type(node->type, node->where, measurer->log))
            return false;
        const Node *owner = node->block->owner;
        int depth = measurer->depths[node->id] = owner ? measurer->depths[owner->id] + 1 : 1;

        // A large value is copied a matrix's worth at a time.
        extent->nodes +=
            1 + (node->is_place && node->op != OP_LOCAL ? 0 : node->type->scalars / 16);
        if (node->op == OP_CALL) {
            if (!measure_call(measurer, node, calls_above))
                return false;
            const Extent *callee = &measurer->extents[node->callee->id];
            extent->nodes += callee->nodes;
            extent->calls_deep = MAX(extent->calls_deep, callee->calls_deep + 1);
            depth += callee->blocks_deep;
        }
        extent->blocks_deep = MAX(extent->blocks_deep, depth);

        if (depth > LIMIT_INLINED_DEPTH)
            return log_error(measurer->log, node->where,
                             "blocks and else-ifs nest deeper than the limit of %d",
                             LIMIT_INLINED_DEPTH);
        if (extent->nodes > LIMIT_INLINED_NODES)
            return log_error(measurer->log, node->where,
                             "with its calls inlined, %s is larger than the limit of %d operations",
                             function->name, LIMIT_INLINED_NODES);
    }
    extent->state = MEASURED;
    return true;
}

bool ir_check_limits(const Program *program, Log *log) {
    g_autoptr(Arena) arena = arena_new();
    Measurer measurer = {NEW_ARRAY(arena, Extent, program->function_count),
                         NEW_ARRAY(arena, int, program->node_count), log};
    EACH (global, program->globals) {
        if (!check_type((*global)->type, (*global)->where, log))
            return false;
    }
    EACH (function, program->functions) {
        if (measurer.extents[(*function)->id].state == UNSEEN && !measure(&measurer, *function, 0))
            return false;
    }
    return true;
}
