// Checks and rewrites of a whole program.
#pragma once

#include "ir/ir.h"

// The first broken rule of ir.h or ops.def, or nullptr. A broken rule is a fault in scrim.
const char *ir_verify(const Program *program);

// Refuses recursion, and programs past the limits on nesting, type size and inlined size.
// Everything after the readers relies on it, and may recurse freely.
bool ir_check_limits(const Program *program, Log *log);

// The functions that the entry reaches, each after those it calls; the entry is last.
typedef LIST(Function *) FunctionList;
FunctionList ir_call_order(Arena *arena, const Program *program);

// Makes every use of node N a use of replacements[N->id], where that is set. The array has
// `count` items, and chains are followed.
void ir_replace_uses(Program *program, Node *const *replacements, int count);
void ir_replace_operands(Node *node, Node *const *replacements, int count); // of one node

// Folds constants and constant branches, and cancels parts against the wholes they came from.
// What would fold to an infinity or a NaN stays, for later stages to explain or mend.
void ir_simplify(Program *program);

// Removes whatever cannot change the colour: values, stores, variables, branches, loops, calls
// and functions. Uniforms and textures stay declared.
void ir_prune(Program *program);

// Removes the inputs and textures that nothing uses. Parameters stay, since pages set them.
void ir_drop_unused_inputs(Program *program);

// Rewrites the program to draw the same picture from the other corner.
void ir_set_origin(Program *program, Origin origin);

// Makes the program read the parameter `name` wherever it read the input.
void ir_input_to_parameter(Program *program, Input input, const char *name);

// Whether alpha can be shown to be 1 at every pixel that is not discarded.
bool ir_is_opaque(const Program *program);

// Whether any function holds the operation, or uses the leaf.
bool ir_uses_op(const Program *program, Op op);
bool ir_uses_leaf(const Program *program, const Node *leaf);

// Whether any pixel is compared with its neighbours.
bool ir_uses_quads(const Program *program);
bool ir_uses_input(const Program *program, Input input);

// Whether the dark theme may draw another picture.
bool ir_follows_theme(const Program *program);

// Whether nothing behind it can show: it is opaque, and never discards.
bool ir_hides_backdrop(const Program *program);

// The listing that `scrim translate --to ir` prints.
const char *ir_print(Arena *arena, const Program *program);
