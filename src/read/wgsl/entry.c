// The fragment stage: where its arguments come from, and which of its results is the colour.
#include "read/wgsl/stage.h"

// Built-in values that are the same at every pixel of a canvas.
static const struct {
    const char *name;
    TypeKind kind;
    double value;
} FIXED_INPUTS[] = {
    {"front_facing", TYPE_BOOL, 1},
    {"sample_index", TYPE_UINT, 0},
    {"sample_mask", TYPE_UINT, 1},
};

static Node *builtin_input(Reader *reader, const Token *name) {
    Program *program = reader->program;
    if (token_is(name, "position"))
        return ir_construct(&reader->builder, type_float(4),
                            IR_ARGS(program->position, ir_float(program, 0), ir_float(program, 1)));
    for (size_t i = 0; i < G_N_ELEMENTS(FIXED_INPUTS); i++)
        if (token_is(name, FIXED_INPUTS[i].name))
            return ir_filled(program, type_scalar(FIXED_INPUTS[i].kind), FIXED_INPUTS[i].value);
    FAIL(reader, name->where, "@builtin(%s) is not supported in the fragment stage", name->text);
}

static Node *varying_input(Reader *reader, const Triangle *triangle, const Declaration *part,
                           const Type *type) {
    if (!type_is_scalar_or_vector(type) || wgsl_location(reader, &part->attributes) < 0)
        REFUSE(reader, "'%s' must be @builtin(position), or a scalar or vector at a @location",
               part->name->text);
    Node *interpolated = triangle ? wgsl_interpolate(reader, triangle, part, type) : nullptr;
    if (interpolated)
        return interpolated;
    if (type->scalar != TYPE_FLOAT || type->kind != TYPE_VECTOR)
        REFUSE(reader, "'%s' needs a vertex stage that covers the canvas: meshes are not supported",
               part->name->text);
    return bind_varying(&reader->builder, type->count);
}

static Node *read_input(Reader *reader, const Triangle *triangle, const Declaration *part,
                        const Type *type) {
    move_to(reader, part->name);
    if (type->kind == TYPE_STRUCT) {
        NodeList members = {};
        EACH (member, *wgsl_members(reader, type))
            PUSH(reader->arena, members,
                 read_input(reader, triangle, *member, type->fields[members.count].type));
        return ir_construct(&reader->builder, type, members.items, members.count);
    }
    const Token *builtin = wgsl_builtin_name(reader, &part->attributes);
    if (!builtin)
        return varying_input(reader, triangle, part, type);
    return wgsl_coerce(reader, value_of(builtin_input(reader, builtin)), type).node;
}

// Which member of the result is at location 0, or -1 when the result is the colour itself.
static int find_color(Reader *reader, const Symbol *fragment) {
    const Declaration *declaration = fragment->declaration;
    int member = wgsl_member_at(reader, fragment->value.type, 0, type_float(4));
    if (member < 0 && (fragment->value.type != type_float(4) ||
                       wgsl_location(reader, &declaration->result_attributes) != 0))
        FAIL(reader, declaration->name->where,
             "the fragment stage must return a colour: @location(0) vec4f");
    return member;
}

static bool takes_varyings(const Symbol *fragment) {
    EACH (part, fragment->declaration->parts)
        if (!wgsl_attribute(&(*part)->attributes, "builtin"))
            return true;
    return false;
}

void wgsl_entry(Reader *reader, const Symbol *fragment, Symbol *vertex_or_null) {
    const Triangle *triangle = vertex_or_null && takes_varyings(fragment)
                                   ? wgsl_run_vertex(reader, vertex_or_null)
                                   : nullptr;
    const Declaration *declaration = fragment->declaration;
    const Token *name = declaration->name;
    Function *entry = ir_function(reader->program, name->text, type_float(4), name->where);
    reader->program->entry = reader->function = entry;
    reader->builder = ir_at_end(reader->program, &entry->body);
    reader->color_member = find_color(reader, fragment);
    while (reader->prologue.first) {
        Node *node = reader->prologue.first;
        ir_remove(node);
        ir_insert(&entry->body, nullptr, node);
    }

    ValueList arguments = {};
    EACH (part, declaration->parts) {
        const Type *type = fragment->parameters.items[arguments.count].type;
        Node *input = read_input(reader, triangle, *part, type);
        if (input->block)
            input->name = (*part)->name->text;
        PUSH(reader->arena, arguments, value_of(input));
    }
    wgsl_body(reader, fragment, &arguments);
}
