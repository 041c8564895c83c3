// What the stages that turn the syntax tree into the program form share.
#pragma once

#include "read/bind.h"
#include "read/wgsl/syntax.h"

typedef enum {
    FORM_VALUE,
    FORM_REFERENCE, // a variable, or a part of one
    FORM_POINTER,
    FORM_SAMPLER, // has no node, since a texture carries its own sampling
} Form;

// A uniform variable, or a member of one. Only what is not a struct is bound.
typedef struct UniformPart {
    const Token *name;
    const Type *type;
    const Binding *binding;
    struct UniformPart *members;
} UniformPart;

// An abstract constant takes a type at each use. It gets one named node for each type.
typedef struct {
    const char *name;
    Node *nodes[TYPE_FLOAT + 1];
} NamedConstant;

// What an expression comes to. Exactly one of `node`, `numbers` and `uniform` is set.
typedef struct {
    Form form;
    const Type *type; // of the value, or of what is referred or pointed to
    Node *node;
    const double *numbers; // of a constant expression, flattened
    UniformPart *uniform;
    NamedConstant *named;
    bool is_abstract; // the i32 or f32 in `type` stands for a number with no type yet
    bool is_read_only;
} Value;

typedef LIST(Value) ValueList;

typedef enum { SYMBOL_UNSEEN, SYMBOL_RESOLVING, SYMBOL_RESOLVED } SymbolState;

typedef struct Symbol {
    const Declaration *declaration;
    SymbolState state;
    Value value; // a struct or an alias has only its form and type
    Function *function;
    ValueList parameters;
    struct Symbol *hidden; // by this one, from an outer scope
    int scope;
} Symbol;

typedef struct {
    Arena *arena;
    Bailout *failure;
    Program *program;
    Builder builder; // its `where` also places errors
    Block prologue;  // initialises module variables, and will open the entry

    GHashTable *module, *locals; // from names to symbols
    LIST(Symbol *) in_scope;
    int scope;

    Function *function; // whose body is being read, or nullptr
    int color_member;   // of the struct that the entry returns, or -1
    const Type *result; // as the author declared it
    bool is_in_vertex_stage;

    GHashTable *builtin_structs; // the results of modf and frexp, by name
    GHashTable *carried; // from values of a loop's body to the locals that take them to its tail
    size_t constant_numbers;
} Reader;

#define REFUSE(reader, ...) FAIL(reader, (reader)->builder.where, __VA_ARGS__)

static inline void move_to(Reader *reader, const Token *token) {
    reader->builder.where = token->where;
}

static inline Value value_of(Node *node) {
    return (Value){.form = node->is_place ? FORM_REFERENCE : FORM_VALUE, node->type, node};
}

// value.c: constants, automatic conversions and operations.
double *wgsl_new_numbers(Reader *reader, int count);
Value wgsl_filled(Reader *reader, const Type *type, double number);
const char *wgsl_describe(Reader *reader, Value value);
TypeKind wgsl_number_kind(const Type *type); // looks into arrays
const Type *wgsl_with_kind(Reader *reader, const Type *type, TypeKind kind);
Value wgsl_coerce(Reader *reader, Value value, const Type *type);
Value wgsl_concrete(Reader *reader, Value value);
bool wgsl_unify(Reader *reader, Value *values, int count); // to one kind of number, if they can be
Node *wgsl_node(Reader *reader, Value value);
Value wgsl_load(Reader *reader, Value value); // a value stays as it is

// operation.c. All give a constant for constants.
Value wgsl_apply(Reader *reader, Op op, const Type *result, const Value *operands, int count);
const Type *wgsl_result(Op op, const Value *operands, int count); // nullptr if they do not fit
Value wgsl_unary(Reader *reader, const char *symbol, Value operand);
Value wgsl_binary(Reader *reader, const char *symbol, Value left, Value right);

// type.c. A shape is a value with nothing but a form and a type.
Value wgsl_shape(Reader *reader, const Expression *name);
const Type *wgsl_type(Reader *reader, const Expression *name); // one that can be stored
bool wgsl_is_type_name(const char *name);
const Type *wgsl_inferred_type(Reader *reader, const char *name, const ValueList *arguments);
const Type *wgsl_struct(Reader *reader, const Declaration *declaration);
const DeclarationList *wgsl_members(Reader *reader, const Type *type); // of the author's struct

// expression.c
Value wgsl_expression(Reader *reader, const Expression *expression);
Value wgsl_target(Reader *reader, const Expression *expression); // of an assignment
Value wgsl_value(Reader *reader, const Expression *expression);  // loaded
Value wgsl_constant(Reader *reader, const Expression *expression);
Node *wgsl_condition(Reader *reader, const Expression *expression);

// literal.c
Value wgsl_literal(Reader *reader, const Token *token);

// call.c, builtin.c, derived.c and texture.c. The last three give false for a name not theirs.
Value wgsl_call(Reader *reader, const Expression *call);
G_NORETURN void wgsl_refuse_arguments(Reader *reader, const char *name, const ValueList *arguments);
bool wgsl_builtin(Reader *reader, const char *name, ValueList *arguments, Value *result);
bool wgsl_derived(Reader *reader, const char *name, ValueList *arguments, Value *result);
bool wgsl_texture_builtin(Reader *reader, const char *name, ValueList *arguments, Value *result);

// statement.c. The body starts after whatever the function already holds.
void wgsl_body(Reader *reader, const Symbol *function, const ValueList *arguments);

// scope.c
Symbol *wgsl_find(Reader *reader, const char *name); // resolved; nullptr if it is not declared
const char *wgsl_suggest(Reader *reader, const char *name); // as base/suggest.h does
Value wgsl_use(Reader *reader, const Symbol *symbol);
void wgsl_declare(Reader *reader, const Declaration *declaration, Value value);
void wgsl_open_scope(Reader *reader);
void wgsl_close_scope(Reader *reader);

// declaration.c
void wgsl_resolve(Reader *reader, Symbol *symbol);
Function *wgsl_new_function(Reader *reader, Symbol *symbol);
void wgsl_declare_local(Reader *reader, const Declaration *declaration);
Node *wgsl_load_uniform(Reader *reader, UniformPart *uniform);

// entry.c
void wgsl_entry(Reader *reader, const Symbol *fragment, Symbol *vertex_or_null);
