// Browsers allow about 127 levels of statements, and each `else if` counts.
#pragma once

#include "ir/ir.h"

// Cuts very long chains of `if` into several that follow each other.
void shorten_chains(Program *program);
