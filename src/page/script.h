// Links the modules of web/ into one readable script that runs as a classic script or an import.
#pragma once

#include "base/arena.h"

// Stands in for the module at `path`: generated text, or another module's.
typedef struct {
    const char *path, *text;
} ModuleSwap;

// The entry and all that it imports, each after its imports, inside one function that does nothing
// where there is no DOM. Modules share that scope, so their top-level names must differ. They use
// only `import { a, b } from './relative.js';` and `export` before a declaration. JSDoc `@import`
// comments are dropped with the imports.
char *script_link(Arena *arena, const char *entry, const ModuleSwap *swaps, size_t swap_count);
