#include "ir/build.h"

#include <string.h>

#include "ir/fold.h"

Builder ir_at_start(Program *program, Block *block) {
    return block->first ? ir_before(program, block->first) : ir_at_end(program, block);
}

Builder ir_at_end(Program *program, Block *block) {
    const Node *near = block->last ? block->last : block->owner;
    return (Builder){program, block, nullptr, near ? near->where : NOWHERE};
}

Builder ir_before(Program *program, Node *node) {
    return (Builder){program, node->block, node, node->where};
}

Builder ir_after(Program *program, Node *node) {
    return (Builder){program, node->block, node->next, node->where};
}

static Node *new_node(Program *program, Op op, const Type *type, Node *const *args, int count) {
    Node *node = NEW(program->arena, Node);
    *node = (Node){.op = op, .id = program->node_count++, .type = type, .arg_count = count};
    node->args = count ? arena_copy(program->arena, args, count * sizeof(Node *)) : nullptr;
    node->body.owner = node->tail.owner = node;
    return node;
}

static Node *declare(Program *program, NodeList *list, Op op, const char *name, const Type *type,
                     Node *initial) {
    Node *node = new_node(program, op, type, &initial, initial != nullptr);
    node->name = name;
    PUSH(program->arena, *list, node);
    return node;
}

Function *ir_function(Program *program, const char *name, const Type *result, Location where) {
    Function *function = NEW(program->arena, Function);
    *function =
        (Function){.id = program->function_count++, .name = name, .where = where, .result = result};
    PUSH(program->arena, program->functions, function);
    return function;
}

Node *ir_argument(Program *program, Function *function, const char *name, const Type *type,
                  bool by_reference) {
    Node *node = declare(program, &function->arguments, OP_ARGUMENT, name, type, nullptr);
    node->is_place = by_reference;
    node->where = function->where;
    return node;
}

Node *ir_global(Program *program, const char *name, const Type *type, Node *constant_or_null) {
    Node *node = declare(program, &program->globals, OP_GLOBAL, name, type, constant_or_null);
    node->is_place = true;
    return node;
}

Node *ir_parameter(Program *program, const char *name, int lanes) {
    Node *node = declare(program, &program->uniforms, OP_UNIFORM, name, type_float(lanes), nullptr);
    node->uniform = NEW(program->arena, Uniform);
    node->uniform->declared = TYPE_FLOAT;
    return node;
}

Node *ir_texture(Program *program, const char *name) {
    Node *node = declare(program, &program->textures, OP_TEXTURE, name, type_texture(), nullptr);
    node->texture = NEW(program->arena, Texture);
    return node;
}

Node *ir_input(Program *program, Input input) {
    Node *node = ir_find_input(program, input);
    if (!node) {
        node = ir_parameter(program, INPUTS[input].name, INPUTS[input].lanes);
        node->uniform->input = input;
    }
    return node;
}

// Number i is numbers[i * stride].
static Node *new_constant(Program *program, const Type *type, const double *numbers,
                          size_t stride) {
    double *rounded = NEW_ARRAY(program->arena, double, type->scalars);
    for (int i = 0; i < type->scalars; i++)
        rounded[i] = ir_round(type_scalar_at(type, i), numbers[i * stride]);
    Node *node = new_node(program, OP_CONSTANT, type, nullptr, 0);
    node->numbers = rounded;
    return node;
}

Node *ir_constant(Program *program, const Type *type, const double *numbers) {
    return new_constant(program, type, numbers, 1);
}

Node *ir_filled(Program *program, const Type *type, double number) {
    return new_constant(program, type, &number, 0);
}

Node *ir_float(Program *program, double number) {
    return ir_filled(program, type_float(1), number);
}

Node *ir_int(Program *program, int number) {
    return ir_filled(program, type_scalar(TYPE_INT), number);
}

Node *ir_uint(Program *program, unsigned number) {
    return ir_filled(program, type_scalar(TYPE_UINT), number);
}

Node *ir_bool(Program *program, bool truth) {
    return ir_filled(program, type_scalar(TYPE_BOOL), truth);
}

Node *ir_node(Builder *builder, Op op, const Type *type, Node *const *args, int count) {
    Node *node = new_node(builder->program, op, type, args, count);
    node->where = builder->where;
    ir_insert(builder->block, builder->before, node);
    return node;
}

const Type *ir_result(Op op, Node *const *args, int count) {
    const Type *operands[4];
    if (count > (int)G_N_ELEMENTS(operands))
        return nullptr;
    for (int i = 0; i < count; i++)
        operands[i] = args[i]->type;
    return count ? op_result(op, operands, count) : nullptr;
}

Node *ir_apply(Builder *builder, Op op, Node *const *args, int count) {
    const Type *type = ir_result(op, args, count);
    if (type)
        return ir_node(builder, op, type, args, count);
    Program *program = builder->program;
    program->fault = arena_format(program->arena, "the operands of %s do not fit, at line %d",
                                  OPS[op].name, builder->where.line);
    return count ? args[0] : ir_constant(program, type_float(1), (double[]){0});
}

Node *ir_construct(Builder *builder, const Type *type, Node *const *args, int count) {
    if (count == 1 && args[0]->type == type)
        return args[0];
    return ir_node(builder, OP_CONSTRUCT, type, args, count);
}

static Node *change_kind(Builder *builder, Op op, TypeKind scalar, Node *value) {
    if (value->type->scalar == scalar)
        return value;
    return ir_node(builder, op, type_vector(scalar, value->type->count), &value, 1);
}

Node *ir_convert(Builder *builder, TypeKind scalar, Node *value) {
    return change_kind(builder, OP_CONVERT, scalar, value);
}

Node *ir_bitcast(Builder *builder, TypeKind scalar, Node *value) {
    return change_kind(builder, OP_BITCAST, scalar, value);
}

static Node *narrow(Builder *builder, Op op, const Type *type, Node *const *args, int count) {
    Node *node = ir_node(builder, op, type, args, count);
    node->is_place = args[0]->is_place;
    return node;
}

Node *ir_member(Builder *builder, Node *whole, int field) {
    Node *node = narrow(builder, OP_MEMBER, type_part(whole->type, field), &whole, 1);
    node->field = field;
    return node;
}

Node *ir_index(Builder *builder, Node *whole, Node *index) {
    return narrow(builder, OP_INDEX, whole->type->element, IR_ARGS(whole, index));
}

Node *ir_lanes(Builder *builder, Node *vector, const int *lanes, int count) {
    const Type *type = type_vector(vector->type->scalar, count);
    if (type_is_scalar(vector->type))
        return ir_construct(builder, type, &vector, 1);
    Node *node = narrow(builder, OP_SWIZZLE, type, &vector, 1);
    memcpy(node->lanes, lanes, count * sizeof *lanes);
    return node;
}

Node *ir_swizzle(Builder *builder, Node *vector, const char *xyzw) {
    int lanes[4], count = 0;
    for (; xyzw[count]; count++)
        lanes[count] = xyzw[count] == 'w' ? 3 : xyzw[count] - 'x';
    return ir_lanes(builder, vector, lanes, count);
}

Node *ir_part(Builder *builder, Node *whole, int index) {
    if (whole->type->kind == TYPE_STRUCT)
        return ir_member(builder, whole, index);
    if (type_is_scalar_or_vector(whole->type))
        return ir_lanes(builder, whole, &index, 1);
    return ir_index(builder, whole, ir_int(builder->program, index));
}

Node *ir_local(Builder *builder, const char *name, const Type *type, Node *value_or_null) {
    Node *node = ir_node(builder, OP_LOCAL, type, &value_or_null, value_or_null != nullptr);
    node->name = name;
    node->is_place = true;
    return node;
}

Node *ir_load(Builder *builder, Node *place) {
    return ir_node(builder, OP_LOAD, place->type, &place, 1);
}

Node *ir_store(Builder *builder, Node *place, Node *value) {
    return ir_node(builder, OP_STORE, type_void(), IR_ARGS(place, value));
}

Node *ir_call(Builder *builder, Function *callee, Node *const *args, int count) {
    Node *node = ir_node(builder, OP_CALL, callee->result, args, count);
    node->callee = callee;
    return node;
}

Node *ir_statement(Builder *builder, Op op, Node *operand_or_null) {
    return ir_node(builder, op, type_void(), &operand_or_null, operand_or_null != nullptr);
}

Node *ir_case(Program *program, Node *of_switch, Node *const *constants, int count,
              bool is_default) {
    Builder builder = ir_at_end(program, &of_switch->body);
    Node *node = ir_node(&builder, OP_CASE, type_void(), constants, count);
    node->is_default = is_default;
    return node;
}
