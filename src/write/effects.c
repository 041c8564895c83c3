// Sums up each function's effects, callees first.
#include "write/effects.h"

#include "ir/passes.h"

typedef struct {
    Arena *arena;
    NodeList *list;
    GHashTable *seen;
} Gathering;

static void gather(Gathering *into, Node *variable) {
    if (variable->op == OP_GLOBAL && g_hash_table_add(into->seen, variable))
        PUSH(into->arena, *into->list, variable);
}

static void find_in(Arena *arena, Effects *all, const Function *function) {
    Effects *own = &all[function->id];
    Gathering reads = {arena, &own->reads, arena_pointer_table(arena)};
    Gathering writes = {arena, &own->writes, arena_pointer_table(arena)};

    EACH_NODE_WITHIN (node, &function->body) {
        own->is_pinned |= node->op == OP_DISCARD || op_uses_quad(node->op);
        if (node->op == OP_LOAD)
            gather(&reads, ir_place_root(node->args[0]));
        for (int i = 0; i < node->arg_count; i++)
            if (writes_operand(node, i))
                gather(&writes, ir_place_root(node->args[i]));
        if (node->op != OP_CALL)
            continue;
        const Effects *callee = &all[node->callee->id];
        EACH (global, callee->reads)
            gather(&reads, *global);
        EACH (global, callee->writes)
            gather(&writes, *global);
        own->is_pinned |= callee->is_pinned;
    }
    own->is_pinned |= own->writes.count > 0;
}

const Effects *effects_find(Arena *arena, const Program *program) {
    Effects *all = NEW_ARRAY(arena, Effects, program->function_count);
    FunctionList functions = ir_call_order(arena, program);
    EACH (function, functions)
        find_in(arena, all, *function);
    return all;
}

bool effects_pin(const Effects *effects, const Node *node) {
    if (node->op != OP_CALL)
        return op_uses_quad(node->op);
    for (int i = 0; i < node->arg_count; i++)
        if (node->args[i]->is_place)
            return true;
    return effects[node->callee->id].is_pinned;
}

bool is_mere_name(const Node *node) {
    switch (node->op) {
    case OP_INDEX:
        if (node->args[1]->op != OP_CONSTANT)
            return false;
        [[fallthrough]];
    case OP_LOAD:
    case OP_MEMBER:
    case OP_SWIZZLE: {
        const Node *whole = node->args[0];
        return !whole->is_place || whole == ir_place_root(whole) || is_mere_name(whole);
    }
    default: return false;
    }
}
