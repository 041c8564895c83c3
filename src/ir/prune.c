// Dead code removal. Starting from the entry's results, a live node makes live all that it needs:
// its operands, the statements around it, and whatever writes the variables that it loads.
#include "ir/passes.h"

typedef struct {
    Function *function; // that it stands in
    bool is_live;
    bool is_read;        // of a variable: its contents matter
    NodeList writers;    // of a variable: stores to it, and calls that are passed it
    NodeList aliases;    // of a variable: the other ends of those calls
    NodeList comes_with; // of a loop or a switch: its jumps and cases
} NodeState;

typedef struct {
    bool is_live;
    bool has_effect; // on a global or on the pixel, so that every call of it is live
    NodeList calls;
    NodeList exits; // returns, and loops that never end
} FunctionState;

typedef struct {
    Arena *arena;
    NodeState *nodes;
    FunctionState *functions;
    NodeList newly_live, newly_read;
} Pruner;

static void keep(Pruner *pruner, Node *node) {
    if (node && !pruner->nodes[node->id].is_live) {
        pruner->nodes[node->id].is_live = true;
        PUSH(pruner->arena, pruner->newly_live, node);
    }
}

static void keep_all(Pruner *pruner, NodeList nodes) {
    EACH (node, nodes)
        keep(pruner, *node);
}

static void keep_function(Pruner *pruner, const Function *function) {
    FunctionState *state = &pruner->functions[function->id];
    if (!state->is_live)
        keep_all(pruner, state->exits);
    state->is_live = true;
}

static void keep_effect(Pruner *pruner, Node *node) {
    keep(pruner, node);
    FunctionState *state = &pruner->functions[pruner->nodes[node->id].function->id];
    if (state->has_effect)
        return;
    state->has_effect = true;
    EACH (call, state->calls)
        keep_effect(pruner, *call);
}

static void mark_read(Pruner *pruner, Node *variable) {
    if (!pruner->nodes[variable->id].is_read) {
        pruner->nodes[variable->id].is_read = true;
        PUSH(pruner->arena, pruner->newly_read, variable);
    }
}

static void follow_live(Pruner *pruner, Node *node) {
    for (int i = 0; i < node->arg_count; i++)
        keep(pruner, node->args[i]);
    keep(pruner, node->block ? node->block->owner : nullptr);
    keep_all(pruner, pruner->nodes[node->id].comes_with);
    if (node->op == OP_LOAD)
        mark_read(pruner, ir_place_root(node->args[0]));
    if (node->op == OP_CALL)
        keep_function(pruner, node->callee);
}

static void follow_read(Pruner *pruner, Node *variable) {
    const NodeState *state = &pruner->nodes[variable->id];
    EACH (writer, state->writers)
        (variable->op == OP_GLOBAL ? keep_effect : keep)(pruner, *writer);
    EACH (alias, state->aliases)
        mark_read(pruner, *alias);
}

static void index_call(Pruner *pruner, Node *call) {
    PUSH(pruner->arena, pruner->functions[call->callee->id].calls, call);
    for (int i = 0; i < call->arg_count; i++) {
        if (!call->args[i]->is_place)
            continue;
        Node *outside = ir_place_root(call->args[i]), *inside = call->callee->arguments.items[i];
        PUSH(pruner->arena, pruner->nodes[outside->id].writers, call);
        PUSH(pruner->arena, pruner->nodes[outside->id].aliases, inside);
        PUSH(pruner->arena, pruner->nodes[inside->id].aliases, outside);
    }
}

static void index_function(Pruner *pruner, Function *function, NodeList *discards) {
    Arena *arena = pruner->arena;
    NodeList loops = {};
    EACH_NODE_WITHIN (node, &function->body) {
        pruner->nodes[node->id].function = function;
        switch (node->op) {
        case OP_CALL: index_call(pruner, node); break;
        case OP_STORE:
            PUSH(arena, pruner->nodes[ir_place_root(node->args[0])->id].writers, node);
            break;
        case OP_BREAK:
        case OP_CONTINUE:
            PUSH(arena, pruner->nodes[ir_jump_target(node)->id].comes_with, node);
            break;
        case OP_CASE: PUSH(arena, pruner->nodes[node->block->owner->id].comes_with, node); break;
        case OP_RETURN: PUSH(arena, pruner->functions[function->id].exits, node); break;
        case OP_DISCARD: PUSH(arena, *discards, node); break;
        case OP_LOOP: PUSH(arena, loops, node); break;
        default: break;
        }
    }
    EACH (loop, loops) {
        if (!ir_falls_through(&(Block){.last = *loop}))
            PUSH(arena, pruner->functions[function->id].exits, *loop);
    }
}

static void sweep(const Pruner *pruner, Block *block) {
    EACH_NODE (node, block) {
        if (!pruner->nodes[node->id].is_live) {
            ir_remove(node);
            continue;
        }
        sweep(pruner, &node->body);
        sweep(pruner, &node->tail);
    }
}

void ir_prune(Program *program) {
    g_autoptr(Arena) arena = arena_new();
    Pruner pruner = {.arena = arena,
                     .nodes = NEW_ARRAY(arena, NodeState, program->node_count),
                     .functions = NEW_ARRAY(arena, FunctionState, program->function_count)};
    NodeList discards = {};
    FunctionList reached = ir_call_order(arena, program);
    EACH (function, reached)
        index_function(&pruner, *function, &discards);

    keep_function(&pruner, program->entry);
    EACH (global, program->globals)
        if ((*global)->carried)
            mark_read(&pruner, *global);
    EACH (discard, discards)
        keep_effect(&pruner, *discard);
    while (pruner.newly_live.count || pruner.newly_read.count) {
        if (pruner.newly_live.count)
            follow_live(&pruner, pruner.newly_live.items[--pruner.newly_live.count]);
        else
            follow_read(&pruner, pruner.newly_read.items[--pruner.newly_read.count]);
    }

    int kept = 0;
    EACH (function, program->functions) {
        if (pruner.functions[(*function)->id].is_live) {
            sweep(&pruner, &(*function)->body);
            program->functions.items[kept++] = *function;
        }
    }
    program->functions.count = kept;

    kept = 0;
    EACH (global, program->globals) {
        if (pruner.nodes[(*global)->id].is_live)
            program->globals.items[kept++] = *global;
    }
    program->globals.count = kept;
}
