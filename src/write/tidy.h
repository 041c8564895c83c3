// Takes the readers' scaffolding out of a program before it is printed.
#pragma once

#include "write/write.h"

// Joins each local to its first store, removes temporaries that never change, and turns a
// temporary with an `if` back into the `&&`, `||` or `?:` that it came from.
void tidy_program(Program *program, Language language);
