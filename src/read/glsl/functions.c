// Functions and calls. glslang passes every argument as a pointer to a temporary, which it copies
// into before the call and, for `out` and `inout`, out of afterwards. This undoes that.
#include "read/glsl/reader.h"

static const Instruction *parameter_of(const Id *function, int index) {
    return function->definition + 1 + index;
}

// Declares a function at its first call, which shows the arguments that are copied out.
static Function *declare(Reader *reader, Id *callee) {
    Program *program = reader->program;
    const Instruction *call = reader->at;
    Location where = token_locate(reader->unit, callee->definition->token);
    callee->function =
        ir_function(program, callee->name, type_of(reader, callee->definition), where);
    for (int i = 0; i < call->count - 1; i++) {
        const Id *passed = id_of(reader, call, i + 1);
        Id *parameter = &reader->ids[parameter_of(callee, i)->result];
        parameter->by_reference = passed->is_temporary && passed->is_read;
        parameter->is_out = parameter->by_reference && !passed->is_written;
        parameter->node =
            ir_argument(program, callee->function, parameter->name,
                        type_of(reader, parameter->definition), parameter->by_reference);
    }
    PUSH(reader->arena, reader->called, callee);
    return callee->function;
}

Node *read_call(Reader *reader) {
    const Instruction *call = reader->at;
    Id *callee = id_of(reader, call, 0);
    Function *function = callee->function ? callee->function : declare(reader, callee);
    int count = function->arguments.count;
    Node **args = NEW_ARRAY(reader->arena, Node *, count);
    for (int i = 0; i < count; i++) {
        const Node *argument = function->arguments.items[i];
        Id *passed = id_of(reader, call, i + 1);
        if (argument->is_place) {
            Node *value = passed->is_written ? passed->node : nullptr;
            passed->node = ir_local(&reader->builder, argument->name, argument->type, value);
        }
        args[i] = operand(reader, i + 1);
    }
    Node *node = ir_call(&reader->builder, function, args, count);
    for (int i = 0; i < count; i++)
        if (args[i]->is_place)
            id_of(reader, call, i + 1)->call = node;
    return node;
}

// A copy of a place that was narrowed after the call. Its indices were found before it.
static Node *copy_place(Builder *builder, Node *place) {
    switch (place->op) {
    case OP_MEMBER: return ir_member(builder, copy_place(builder, place->args[0]), place->field);
    case OP_INDEX: return ir_index(builder, copy_place(builder, place->args[0]), place->args[1]);
    case OP_SWIZZLE:
        return ir_lanes(builder, copy_place(builder, place->args[0]), place->lanes,
                        place->type->count);
    default: return place;
    }
}

static bool stands_before(const Node *node, const Node *call) {
    return !node->block || node->id < call->id;
}

static bool is_known_before(const Node *place, const Node *call) {
    for (; place != ir_place_root(place); place = place->args[0])
        if (place->op == OP_INDEX && !stands_before(place->args[1], call))
            return false;
    return stands_before(place, call);
}

// Whether nothing else can reach the place during the call, and WGSL can point at it.
static bool can_be_passed(const Node *place, const Node *call) {
    const Node *root = ir_place_root(place);
    for (int i = 0; i < call->arg_count; i++)
        if (call->args[i]->is_place && ir_place_root(call->args[i]) == root)
            return false;
    return root->op != OP_GLOBAL && (place == root || place->args[0]->type->kind != TYPE_VECTOR);
}

// Called where a temporary is copied out to `place`; true if that is no longer needed.
bool pass_directly(Reader *reader, const Id *temporary, Node *place) {
    Node *call = temporary->call, *local = temporary->node;
    if (!is_known_before(place, call))
        return false;
    Builder builder = ir_before(reader->program, call);
    place = copy_place(&builder, place);
    if (!can_be_passed(place, call))
        return false;
    for (int i = 0; i < call->arg_count; i++)
        if (call->args[i] == local)
            call->args[i] = place;
    return true;
}

typedef enum { FATE_OPEN, FATE_SET, FATE_SEEN } Fate;

// Whether the block sets all of an argument before anything else can see it.
static Fate fate_in(const Block *block, const Node *argument) {
    EACH_NODE (node, block) {
        if (node->op == OP_STORE && node->args[0] == argument)
            return FATE_SET;
        for (int i = 0; i < node->arg_count; i++)
            if (node->args[i] == argument)
                return FATE_SEEN;
        Fate body = fate_in(&node->body, argument), tail = fate_in(&node->tail, argument);
        if (op_is_jump(node->op) || body == FATE_SEEN || tail == FATE_SEEN)
            return FATE_SEEN;
        if (node->op == OP_IF && body == FATE_SET && tail == FATE_SET)
            return FATE_SET;
    }
    return FATE_OPEN;
}

// In WebGL an `out` argument starts at zero.
static void clear_outs(Reader *reader, const Id *id) {
    Block *body = &id->function->body;
    for (int i = 0; i < id->function->arguments.count; i++) {
        Node *argument = id->function->arguments.items[i];
        Builder start = ir_at_start(reader->program, body);
        if (reader->ids[parameter_of(id, i)->result].is_out && fate_in(body, argument) != FATE_SET)
            ir_store(&start, argument, ir_filled(reader->program, argument->type, 0));
    }
}

static void read_function(Reader *reader, const Id *id) {
    reader->function = id->function;
    reader->builder = ir_at_end(reader->program, &id->function->body);
    move_to(reader, id->definition);
    int count = id->function->arguments.count;
    for (int i = 0; i < count; i++) {
        Id *parameter = &reader->ids[parameter_of(id, i)->result];
        if (parameter->is_written && !parameter->by_reference)
            parameter->node =
                ir_local(&reader->builder, parameter->name, parameter->node->type, parameter->node);
    }
    if (id == reader->entry)
        variable_node(reader, reader->color);
    read_body(reader, parameter_of(id, count));
    clear_outs(reader, id);
}

// The entry point comes first, since it holds the initial values of the globals.
void read_functions(Reader *reader) {
    Location where = token_locate(reader->unit, reader->unit->entry);
    reader->program->entry = ir_function(reader->program, "main", type_float(4), where);
    reader->entry->function = reader->program->entry;
    PUSH(reader->arena, reader->called, reader->entry);
    for (int i = 0; i < reader->called.count; i++)
        read_function(reader, reader->called.items[i]);
}
