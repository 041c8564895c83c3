// Operations that scrim's renderer gives a value, but on which GPUs disagree.
#pragma once

#include "ir/ir.h"

// What could go wrong at the node, in words, or nullptr.
const char *hazard_at(const Node *node);

// Makes such a node's last operand depend on a new node, which it returns. That one is a NaN
// wherever the hazard holds, so that the renderer can trace it.
Node *hazard_trap(Program *program, Node *node);
