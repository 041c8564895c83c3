// Makes the author's names legal in a language, and unique wherever they can be seen.
#pragma once

#include "write/write.h"

typedef struct Names Names;

typedef enum {
    SCOPE_MODULE,
    SCOPE_BLOCK, // until the block is closed; may hide a built-in function that is never called
} Scope;

Names *names_new(Arena *arena, const Program *program, WriteOptions options);

// `wanted`, or the nearest to it that is legal and free. A compact text gets a short one instead.
const char *names_claim(Names *names, const char *wanted, Scope scope);

// For a name in the module that others know, claimed before any but its like.
const char *names_claim_exactly(Names *names, const char *wanted);

// Closing a block frees the names claimed since it was opened.
int names_open_block(const Names *names);
void names_close_block(Names *names, int opened);

// Names for the members of one struct, which only have to differ from each other.
const char **names_of_members(Names *names, const char *const *wanted, int count);
