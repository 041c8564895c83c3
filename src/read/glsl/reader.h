// Reads the SPIR-V that glslang makes, and no other, back into something close to its source.
#pragma once

#include "read/bind.h"
#include "read/glsl/unit.h"

#include <setjmp.h>
#include <spirv/unified1/spirv.h>

// A module's instructions lie in one array, so the next is `instruction + 1`.
typedef struct {
    SpvOp op;
    uint32_t type, result;
    const uint32_t *operands; // those after the type and the result
    int count;
    int token; // the author's, that it came from
} Instruction;

// All that is known about one SPIR-V id.
typedef struct {
    const Instruction *definition;
    const char *name;
    LIST(const char *) field_names;

    const Type *type;        // of a type; a pointer type stands for what it points at
    const char *unsupported; // in its place: what scrim lacks
    TextureKind texture_kind;
    Function *function;
    Node *node; // a pointer has a place, or just the value if nothing is written through it

    // Of variables and arguments.
    const Binding *binding;
    const Binding **field_bindings; // of a uniform block
    const Instruction *first_use;
    bool is_built_in;
    uint32_t built_in, location;
    bool is_temporary; // glslang's, to pass an argument or to index a value
    bool is_read, is_written;
    bool is_shared;    // used outside the entry point
    bool by_reference; // an `out` or `inout` argument
    bool is_out;
    Node *call; // that a temporary was passed to
} Id;

typedef struct {
    const Unit *unit;
    Arena *arena;
    Program *program;
    Builder builder;
    jmp_buf on_error;

    LIST(Instruction) instructions;
    Id *ids;
    Id *entry, *color;
    bool counts_from_top, has_whole_centres; // how gl_FragCoord was declared
    LIST(Id *) called;                       // functions, in the order that they were met

    const Program *solids; // solid.wgsl, once a look-up needs it
    GHashTable *imported;  // its functions, by name

    const Instruction *at;
    Function *function;
    int depth;
} Reader;

static inline Id *id_of(const Reader *reader, const Instruction *instruction, int operand) {
    return &reader->ids[instruction->operands[operand]];
}

// module.c
[[noreturn]] void refuse(Reader *reader, const char *format, ...) G_GNUC_PRINTF(2, 3);
void read_module(Reader *reader, GlslangReply spirv);
void move_to(Reader *reader, const Instruction *instruction);
const Type *type_of(Reader *reader, const Instruction *instruction); // its result's
Node *value_of(Reader *reader, uint32_t number);
Node *operand(Reader *reader, int index); // of the current instruction

// interface.c
void bind_interface(Reader *reader);
Node *interface_value(Reader *reader, Id *variable);
Node *final_color(Reader *reader);

// variables.c
void survey_variables(Reader *reader);
Node *variable_node(Reader *reader, Id *variable);
Node *read_load(Reader *reader);
Node *read_access_chain(Reader *reader);
void read_store(Reader *reader); // moves on past the stores that it joins

// functions.c
void read_functions(Reader *reader);
Node *read_call(Reader *reader);
bool pass_directly(Reader *reader, const Id *temporary, Node *place);

// flow.c
void read_body(Reader *reader, const Instruction *label);

// expressions.c
Node *read_expression(Reader *reader);
Node *read_operation(Reader *reader, Op op, int first_operand);

// built_ins.c, textures.c
Node *read_built_in(Reader *reader, const Type *type);
Node *read_texture_operation(Reader *reader); // nullptr if it is not one
