// What each function does besides giving its result, which decides how far a call may move.
#pragma once

#include "ir/ir.h"

typedef struct {
    NodeList reads, writes; // globals, its callees' included
    bool is_pinned;
} Effects;

// Indexed by function id.
const Effects *effects_find(Arena *arena, const Program *program);

// Whether a value must be computed exactly when control reaches it: it writes, discards, or needs
// its neighbours in the quad.
bool effects_pin(const Effects *effects, const Node *node);

// Whether the node changes the variable that its operand is a part of.
static inline bool writes_operand(const Node *node, int index) {
    return node->args[index]->is_place && (node->op == OP_STORE || node->op == OP_CALL);
}

// Whether a value only names something, or a fixed part of it, so that repeating it is free.
bool is_mere_name(const Node *node);
