#include "ir/ir.h"

#include <string.h>

Program *ir_program(Arena *arena, Origin origin) {
    Program *program = NEW(arena, Program);
    *program = (Program){.arena = arena, .types = type_table(arena), .origin = origin};
    program->position = NEW(arena, Node);
    *program->position =
        (Node){.op = OP_POSITION, .id = program->node_count++, .type = type_float(2)};
    return program;
}

Node *ir_next_within(const Node *node, const Block *root) {
    if (node->body.first)
        return node->body.first;
    if (node->tail.first)
        return node->tail.first;
    for (; !node->next; node = node->block->owner) {
        if (node->block == root)
            return nullptr;
        const Node *owner = node->block->owner;
        if (node->block == &owner->body && owner->tail.first)
            return owner->tail.first;
    }
    return node->next;
}

void ir_insert(Block *block, Node *before, Node *node) {
    node->block = block;
    node->next = before;
    node->previous = before ? before->previous : block->last;
    *(node->previous ? &node->previous->next : &block->first) = node;
    *(before ? &before->previous : &block->last) = node;
}

void ir_remove(Node *node) {
    *(node->previous ? &node->previous->next : &node->block->first) = node->next;
    *(node->next ? &node->next->previous : &node->block->last) = node->previous;
}

Node *ir_place_root(const Node *place) {
    while (place->op == OP_MEMBER || place->op == OP_INDEX || place->op == OP_SWIZZLE)
        place = place->args[0];
    return (Node *)place;
}

Node *ir_jump_target(const Node *jump) {
    Node *target = jump->block->owner;
    while (target && target->op != OP_LOOP && !(target->op == OP_SWITCH && jump->op == OP_BREAK))
        target = target->block->owner;
    return target;
}

static bool is_broken_from(const Block *block, const Node *target) {
    EACH_NODE_WITHIN (node, block) {
        if (node->op == OP_BREAK && ir_jump_target(node) == target)
            return true;
    }
    return false;
}

static bool switch_falls_through(const Node *node) {
    bool has_default = false;
    EACH_NODE (branch, &node->body) {
        if (ir_falls_through(&branch->body))
            return true;
        has_default |= branch->is_default;
    }
    return !has_default || is_broken_from(&node->body, node);
}

bool ir_falls_through(const Block *block) {
    const Node *last = block->last;
    if (!last)
        return true;
    switch (last->op) {
    case OP_IF: return ir_falls_through(&last->body) || ir_falls_through(&last->tail);
    case OP_LOOP: return is_broken_from(&last->body, last) || is_broken_from(&last->tail, last);
    case OP_SWITCH: return switch_falls_through(last);
    default: return !op_is_jump(last->op);
    }
}

Node *ir_find_input(const Program *program, Input input) {
    EACH (node, program->uniforms) {
        if ((*node)->uniform->input == input)
            return *node;
    }
    return nullptr;
}

Node *ir_find_named(const NodeList *nodes, const char *name) {
    EACH (node, *nodes) {
        if (g_strcmp0((*node)->name, name) == 0)
            return *node;
    }
    return nullptr;
}

Function *ir_find_function(const Program *program, const char *name) {
    EACH (function, program->functions) {
        if (g_strcmp0((*function)->name, name) == 0)
            return *function;
    }
    return nullptr;
}
