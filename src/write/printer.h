// What the parts of the printer share.
#pragma once

#include "write/names.h"
#include "write/plan.h"

typedef struct {
    Arena *arena;
    const Program *program;
    bool is_wgsl, for_page;
    const char *const *externals;
    const NodePlan *plans;

    Names *names;
    const char **node_names, **sampler_names; // by node id
    const char **function_names;
    const char *output;   // GLSL: the colour's variable
    GHashTable *declared; // text that describes a helper or a table, to its name
    GHashTable *structs;  // a type, to how it is declared

    // The sections of the text. The first three grow as functions come to need them.
    GString *types, *globals, *helpers, *code;
    const Function *function;
    int indent;
} Printer;

#define FORMAT(printer, ...) arena_format((printer)->arena, __VA_ARGS__)

static inline const NodePlan *plan_of(const Printer *printer, const Node *node) {
    return &printer->plans[node->id];
}

// Whether the node is that operation, and is written out where it is used.
static inline bool is_folded(const Printer *printer, const Node *node, Op op) {
    return node->op == op && plan_of(printer, node)->is_folded;
}

// layout.c: adds an indented line, broken where it is too long.
void add_line(GString *text, int indent, const char *line);

// types.c
const char *print_type(Printer *printer, const Type *type);
const char *print_declarator(Printer *printer, const Type *type, const char *name);
const char *print_field(Printer *printer, const Type *type, int index);
const char *print_construct(Printer *printer, const Type *type, const char **parts, int count);
const char *print_list(Printer *printer, const char *const *items, int count);

// constants.c
const char *print_float(Arena *arena, float number);
const char *print_value(Printer *printer, const Type *type, const double *numbers); // nullptr: zero
const char *print_constant(Printer *printer, const Node *constant);

// helpers.c: the name of a function from helpers.glsl or helpers.wgsl, declared for that type.
const char *print_helper(Printer *printer, const char *helper, const Type *type);

// expression.c. An expression names a value that has a line of its own; a definition spells it out.
const char *print_expression(Printer *printer, const Node *node);
const char *print_definition(Printer *printer, const Node *node);
const char *print_negation(Printer *printer, const Node *condition);
const char *print_assignment(Printer *printer, const Node *store);

// statement.c
void print_function(Printer *printer, const Function *function);
void print_body(Printer *printer); // of the function being printed

// stage.c: the stage's inputs and outputs, and its entry up to the closing brace.
void print_stage_interface(Printer *printer, GString *text);
void print_entry(Printer *printer);

// interface.c: the uniforms and textures.
void print_interface(Printer *printer, GString *text);
void print_notice(const char *notice, GString *text);

// A uniform's type in the text: floats for a page, and otherwise what its author declared.
const Type *declared_type(const Printer *printer, const Node *uniform);
