// What each node costs on a GPU.
#pragma once

#include "ir/ir.h"

// For one evaluation, in additions.
double node_cost(const Node *node);
