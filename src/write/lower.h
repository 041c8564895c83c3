// Rewrites what a language cannot say, or would refuse, into what it can.
#pragma once

#include "ir/build.h"
#include "write/write.h"

// GLSL has no short way to zero an array, so longer ones are declared bare and cleared by a loop.
static inline bool is_cleared_by_loop(const Node *variable) {
    return variable->arg_count == 0 && variable->type->kind == TYPE_ARRAY &&
           variable->type->count > 8;
}

bool is_finite_constant(const Node *constant);

// Afterwards no pure node has only constant operands, which WGSL would evaluate by its own rules.
// Nodes that nothing uses may be left behind.
void lower_program(Program *program, Language language);

// The part of it that concerns pure operations. Returns the node, or what replaces it; new nodes
// go in front of it.
Node *lower_operation(Program *program, Node *node, Language language);
