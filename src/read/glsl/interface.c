// What goes into a shader and comes out of it: uniforms, varyings, built-in variables, the colour.
#include "read/glsl/reader.h"

#include <stdlib.h>

// A uniform on its own or in a block.
typedef struct {
    Id *variable;
    const Binding **binding;
    const char *name;
    const Type *type;
    int token;
} Loose;

typedef LIST(Loose) LooseList;

static void add_uniform(Reader *reader, LooseList *list, Loose uniform) {
    const Declaration *declared = g_hash_table_lookup(reader->unit->globals, uniform.name);
    uniform.token = declared ? declared->name : NO_TOKEN;

    PUSH(reader->arena, *list, uniform);
}

static void add_block(Reader *reader, LooseList *list, Id *block, const Type *type) {
    block->field_bindings = NEW_ARRAY(reader->arena, const Binding *, type->count);
    for (int i = 0; i < type->count; i++)
        add_uniform(reader, list,
                    (Loose){.variable = block,
                            .binding = &block->field_bindings[i],
                            .name = type->fields[i].name,
                            .type = type->fields[i].type});
}

static int by_source_order(const void *first, const void *second) {
    const Loose *a = first, *b = second;
    return a->token != b->token ? a->token - b->token : strcmp(a->name, b->name);
}

static void bind(Reader *reader, const Loose *uniform) {
    const Instruction *variable = uniform->variable->definition;
    Location where = reader->builder.where = token_locate(reader->unit, uniform->token);
    Log *log = reader->unit->log;
    if (type_of(reader, variable) == type_texture()) {
        uniform->variable->node = bind_texture(reader->program, uniform->name, where, log);
        uniform->variable->node->texture->kind = reader->ids[variable->type].texture_kind;
    } else {
        Node *initial = variable->count > 1 ? value_of(reader, variable->operands[1]) : nullptr;
        *uniform->binding =
            bind_uniform(reader->program, uniform->name, uniform->type, initial, where, log);
    }
    if (!uniform->variable->node && !*uniform->binding)
        longjmp(reader->on_error, 1);
}

// Of several outputs, the colour is one that is written, at the lowest location.
static bool is_better_color(const Id *output, const Id *best) {
    if (!best || output->is_written != best->is_written)
        return !best || output->is_written;
    return output->location < best->location;
}

void bind_interface(Reader *reader) {
    LooseList uniforms = {};
    EACH (variable, reader->instructions) {
        Id *id = &reader->ids[variable->result];
        const Type *type = reader->ids[variable->type].type;
        if (variable->op != SpvOpVariable ||
            !type) // an unsupported type is refused where it is used
            continue;
        SpvStorageClass storage = variable->operands[0];
        if (storage == SpvStorageClassUniformConstant)
            add_uniform(
                reader, &uniforms,
                (Loose){.variable = id, .binding = &id->binding, .name = id->name, .type = type});
        else if (storage == SpvStorageClassUniform && type->kind == TYPE_STRUCT)
            add_block(reader, &uniforms, id, type);
        else if (storage == SpvStorageClassOutput && !id->is_built_in &&
                 is_better_color(id, reader->color))
            reader->color = id;
    }
    if (uniforms.count > 0)
        qsort(uniforms.items, uniforms.count, sizeof(Loose), by_source_order);
    EACH (uniform, uniforms)
        bind(reader, uniform);

    reader->builder.where = token_locate(reader->unit, reader->unit->entry);
    if (!reader->color)
        refuse(reader, "the shader gives no colour: write to gl_FragColor or to an 'out vec4'");
}

static Node *varying(Reader *reader, const Id *variable, const Type *type) {
    if (type->kind == TYPE_ARRAY && type->count == 1)
        return ir_construct(&reader->builder, type,
                            IR_ARGS(varying(reader, variable, type->element)));
    if (type->scalar != TYPE_FLOAT || type->kind == TYPE_MATRIX)
        refuse(reader, "'%s' needs a vertex shader; scrim gives only a vec2 across the canvas",
               variable->name ? variable->name : "this input");
    return bind_varying(&reader->builder, type->count);
}

static Node *pixel(Reader *reader) {
    Builder *builder = &reader->builder;
    Node *at = reader->program->position;
    if (reader->counts_from_top) {
        Node *height = ir_part(builder, ir_input(reader->program, INPUT_SIZE), 1);
        Node *y = IR(builder, OP_SUBTRACT, height, ir_part(builder, at, 1));
        at = ir_construct(builder, at->type, IR_ARGS(ir_part(builder, at, 0), y));
    }
    return reader->has_whole_centres ? IR(builder, OP_FLOOR, at) : at;
}

// As for one triangle that faces the viewer, half way into the depth range.
static Node *built_in(Reader *reader, const Id *variable, const Type *type) {
    Program *program = reader->program;
    switch (variable->built_in) {
    case SpvBuiltInFragCoord:
        return ir_construct(&reader->builder, type,
                            IR_ARGS(pixel(reader), ir_float(program, 0.5), ir_float(program, 1)));
    case SpvBuiltInFrontFacing: return ir_bool(program, true);
    case SpvBuiltInPointCoord:
    case SpvBuiltInSamplePosition: return ir_filled(program, type, 0.5);
    default: return ir_filled(program, type, 0);
    }
}

Node *interface_value(Reader *reader, Id *variable) {
    const Type *type = type_of(reader, variable->definition);
    if (variable->binding)
        return bind_value(&reader->builder, variable->binding);
    if (type == type_texture())
        return variable->node;
    if (variable->definition->operands[0] != SpvStorageClassInput)
        refuse(reader, "scrim does not support storage buffers or arrays of blocks");
    return variable->is_built_in ? built_in(reader, variable, type)
                                 : varying(reader, variable, type);
}

Node *final_color(Reader *reader) {
    Builder *builder = &reader->builder;
    Node *color = ir_load(builder, variable_node(reader, reader->color));
    if (color->type->kind == TYPE_ARRAY)
        color = ir_part(builder, color, 0);
    if (color->type->scalar != TYPE_FLOAT || color->type->kind == TYPE_MATRIX)
        refuse(reader, "the colour '%s' must be a vec4", reader->color->name);

    Node *parts[4] = {color};
    int count = 1;
    for (int lane = color->type->count; lane < 4; lane++)
        parts[count++] = ir_float(reader->program, lane == 3);
    return count == 1 ? color : ir_construct(builder, type_float(4), parts, count);
}
