// Rewrites operations that drivers disagree on, wherever their operands may be out of bounds.
#pragma once

#include "ir/ir.h"

void define_operations(Program *program);
