// Copying programs and their parts.
#pragma once

#include "ir/build.h"

// A copy with the same node and function ids, in an arena that the original's outlives.
Program *ir_copy_program(Arena *arena, const Program *program);

// Copies the nodes from `first` to the end of its block. `copies` maps each original to its copy
// and is added to; an operand that it lacks stays as it is.
void ir_copy_nodes(Builder *builder, const Node *first, GHashTable *copies);

// Copies a function of `library`, with all that it calls and uses. Uniforms and textures join
// those of the same input or name. The library's arena must last as long as the program's.
Function *ir_import(Program *program, const Program *library, const char *function);
