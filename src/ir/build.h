// Making nodes. Operands must fit their operation: readers check the user's types first.
#pragma once

#include "ir/ir.h"

// New nodes go into `block`, before `before` or at its end, and are marked with `where`.
typedef struct {
    Program *program;
    Block *block;
    Node *before;
    Location where;
} Builder;

Builder ir_at_start(Program *program, Block *block);
Builder ir_at_end(Program *program, Block *block);
Builder ir_before(Program *program, Node *node);
Builder ir_after(Program *program, Node *node);

// Declarations.
Function *ir_function(Program *program, const char *name, const Type *result, Location where);
Node *ir_argument(Program *program, Function *function, const char *name, const Type *type,
                  bool by_reference);
Node *ir_global(Program *program, const char *name, const Type *type, Node *constant_or_null);
Node *ir_parameter(Program *program, const char *name, int lanes);
Node *ir_texture(Program *program, const char *name);
Node *ir_input(Program *program, Input input); // declared on first use

// Constants. `numbers` is copied and rounded to the type.
Node *ir_constant(Program *program, const Type *type, const double *numbers);
Node *ir_filled(Program *program, const Type *type, double number);
Node *ir_float(Program *program, double number);
Node *ir_int(Program *program, int number);
Node *ir_uint(Program *program, unsigned number);
Node *ir_bool(Program *program, bool truth);

// Any node, unchecked. The calls below are short for this one.
Node *ir_node(Builder *builder, Op op, const Type *type, Node *const *args, int count);

// op_result, for nodes.
const Type *ir_result(Op op, Node *const *args, int count);

// An operation whose type follows from its operands: IR(builder, OP_MIX, a, b, t).
Node *ir_apply(Builder *builder, Op op, Node *const *args, int count);
#define IR_ARGS(...) \
    (Node *[]){__VA_ARGS__}, (int)(sizeof((Node *[]){__VA_ARGS__}) / sizeof(Node *))
#define IR(builder, op, ...) ir_apply(builder, op, IR_ARGS(__VA_ARGS__))

// A vector takes scalars and vectors that fill it exactly, or one scalar for every lane. A matrix
// takes its columns or all its scalars. An array or a struct takes its parts. Kinds must match.
Node *ir_construct(Builder *builder, const Type *type, Node *const *args, int count);
Node *ir_convert(Builder *builder, TypeKind scalar, Node *value); // itself, if of that kind
Node *ir_bitcast(Builder *builder, TypeKind scalar, Node *value);

// Parts of a value or of a place.
Node *ir_member(Builder *builder, Node *whole, int field);
Node *ir_index(Builder *builder, Node *whole, Node *index);
Node *ir_lanes(Builder *builder, Node *vector, const int *lanes, int count);
Node *ir_swizzle(Builder *builder, Node *vector, const char *xyzw);
Node *ir_part(Builder *builder, Node *whole, int index); // a lane, column, item or field

// Statements. The caller fills the blocks of an if, a loop, a switch or a case.
Node *ir_local(Builder *builder, const char *name, const Type *type, Node *value_or_null);
Node *ir_load(Builder *builder, Node *place);
Node *ir_store(Builder *builder, Node *place, Node *value);
Node *ir_call(Builder *builder, Function *callee, Node *const *args, int count);
Node *ir_statement(Builder *builder, Op op, Node *operand_or_null); // if, loop, switch, any jump
Node *ir_case(Program *program, Node *of_switch, Node *const *constants, int count,
              bool is_default);
