// The order in which an operation reads its operands.
#pragma once

#include "ir/ir.h"

// Where a later operand changes a variable that is itself an operand, reads that variable again.
void read_variables_late(Program *program);
