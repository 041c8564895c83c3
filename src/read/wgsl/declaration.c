// Declarations. Those at module scope come in any order, so each is resolved when first needed.
#include "read/wgsl/reader.h"

// The initial value, in the declared type if there is one.
static Value initial_value(Reader *reader, const Declaration *declaration) {
    if (!declaration->type)
        return wgsl_value(reader, declaration->value);
    const Type *type = wgsl_type(reader, declaration->type);
    return wgsl_coerce(reader, wgsl_value(reader, declaration->value), type);
}

static Value read_const(Reader *reader, const Declaration *declaration) {
    Value value = initial_value(reader, declaration);
    if (!value.numbers)
        REFUSE(reader, "a const needs a constant expression: use 'let' for other values");
    value.named = NEW(reader->arena, NamedConstant);
    value.named->name = declaration->name->text;
    return value;
}

static void check_assertion(Reader *reader, const Declaration *assertion) {
    Value truth = wgsl_constant(reader, assertion->value);
    if (wgsl_coerce(reader, truth, type_scalar(TYPE_BOOL)).numbers[0] == 0)
        FAIL(reader, assertion->name->where, "this const_assert fails");
}

static Value read_let(Reader *reader, const Declaration *declaration) {
    Value shape = declaration->type ? wgsl_shape(reader, declaration->type) : (Value){};
    Value value = wgsl_value(reader, declaration->value);
    if (shape.type && (shape.form != value.form || shape.type != value.type))
        value = wgsl_coerce(reader, value, shape.form == FORM_VALUE ? shape.type : type_void());
    if (value.form != FORM_VALUE)
        return value;
    Node *node = wgsl_node(reader, value);
    if (!node->name && (node->block || node->op == OP_CONSTANT))
        node->name = declaration->name->text;
    return value_of(node);
}

// The type of a variable. Its initial value, or nullptr, is left in `initial`.
static const Type *read_variable(Reader *reader, const Declaration *declaration, Value *initial) {
    *initial = declaration->value ? wgsl_concrete(reader, initial_value(reader, declaration))
                                  : (Value){.type = wgsl_type(reader, declaration->type)};
    if (initial->form != FORM_VALUE || initial->type->kind == TYPE_TEXTURE)
        REFUSE(reader, "a %s cannot be stored", wgsl_describe(reader, *initial));
    move_to(reader, declaration->name);
    return initial->type;
}

static Value read_local(Reader *reader, const Declaration *declaration) {
    const Token *space = declaration->address_space;
    if (space && !token_is(space, "function"))
        FAIL(reader, space->where, "a var<%s> must be declared outside functions", space->text);
    Value initial;
    const Type *type = read_variable(reader, declaration, &initial);
    Node *start = wgsl_node(reader, initial);
    return value_of(ir_local(&reader->builder, declaration->name->text, type, start));
}

void wgsl_declare_local(Reader *reader, const Declaration *declaration) {
    switch (declaration->kind) {
    case DECLARATION_ASSERT: check_assertion(reader, declaration); break;
    case DECLARATION_CONST:
        wgsl_declare(reader, declaration, read_const(reader, declaration));
        break;
    case DECLARATION_LET: wgsl_declare(reader, declaration, read_let(reader, declaration)); break;
    default: wgsl_declare(reader, declaration, read_local(reader, declaration));
    }
}

static Value make_global(Reader *reader, const Token *name, Value initial) {
    Node *start = wgsl_node(reader, initial);
    Node *global =
        ir_global(reader->program, name->text, initial.type, initial.numbers ? start : nullptr);
    global->where = name->where;
    if (initial.node)
        ir_store(&reader->builder, global, start);
    return value_of(global);
}

static void bind_part(Reader *reader, UniformPart *part, Node *initial) {
    part->binding = bind_uniform(reader->program, part->name->text, part->type, initial,
                                 part->name->where, reader->failure->log);
    if (!part->binding)
        wgsl_give_up(reader->failure);
}

// The vertex stage covers the canvas whatever transforms it is given: matrices are the identity.
static Node *neutral_uniform(Reader *reader, const Type *type) {
    double *numbers = wgsl_new_numbers(reader, type->scalars);
    for (int i = 0; type->kind == TYPE_MATRIX && i < MIN(type->count, type->element->count); i++)
        numbers[type_offset(type, i) + i] = 1;
    return ir_constant(reader->program, type, numbers);
}

Node *wgsl_load_uniform(Reader *reader, UniformPart *uniform) {
    if (reader->is_in_vertex_stage && !uniform->members && !uniform->binding)
        return neutral_uniform(reader, uniform->type);
    if (!uniform->members) {
        if (!uniform->binding)
            bind_part(reader, uniform, nullptr);
        return bind_value(&reader->builder, uniform->binding);
    }
    NodeList members = {};
    for (int i = 0; i < uniform->type->count; i++)
        PUSH(reader->arena, members, wgsl_load_uniform(reader, &uniform->members[i]));
    return ir_construct(&reader->builder, uniform->type, members.items, members.count);
}

// A member that is only there for the layout, or that no parameter could stand for, is bound only
// if the shader reads it.
static bool is_bound_unread(const char *name, const Type *type) {
    bool is_padding = name[0] == '_' || g_regex_match_simple("^pad(ding)?_?[0-9A-Z]*$", name, 0, 0);
    return !is_padding && (type_is_scalar(type) || type->kind == TYPE_VECTOR);
}

static UniformPart uniform_part(Reader *reader, const Token *name, const Type *type) {
    UniformPart part = {name, type, nullptr, nullptr};
    if (type->kind == TYPE_STRUCT) {
        part.members = NEW_ARRAY(reader->arena, UniformPart, type->count);
        for (int i = 0; i < type->count; i++)
            part.members[i] = uniform_part(reader, wgsl_members(reader, type)->items[i]->name,
                                           type->fields[i].type);
    } else if (is_bound_unread(name->text, type)) {
        bind_part(reader, &part, nullptr);
    }
    return part;
}

static Value uniform_value(Reader *reader, UniformPart part) {
    return (Value){.form = FORM_REFERENCE,
                   .type = part.type,
                   .uniform = arena_copy(reader->arena, &part, sizeof(part)),
                   .is_read_only = true};
}

// An override is a parameter, unless it follows from other overrides.
static Value read_override(Reader *reader, const Declaration *declaration) {
    Value initial;
    const Type *type = read_variable(reader, declaration, &initial);
    if (!type_is_scalar(type))
        REFUSE(reader, "an override must be a scalar: put %s in a uniform struct",
               type_name(reader->arena, type));
    if (initial.node) {
        Value derived = make_global(reader, declaration->name, initial);
        derived.is_read_only = true;
        return derived;
    }
    UniformPart part = {declaration->name, type, nullptr, nullptr};
    bind_part(reader, &part, wgsl_node(reader, initial));
    return uniform_value(reader, part);
}

static Value read_handle(Reader *reader, const Declaration *declaration) {
    const Token *name = declaration->name;
    Value shape = declaration->type ? wgsl_shape(reader, declaration->type) : (Value){};
    if (shape.form == FORM_SAMPLER)
        return shape;
    if (shape.type != type_texture())
        FAIL(reader, name->where, "outside a function, write var<private> or var<uniform>");
    Node *texture = bind_texture(reader->program, name->text, name->where, reader->failure->log);
    if (!texture)
        wgsl_give_up(reader->failure);
    return value_of(texture);
}

static Value read_module_variable(Reader *reader, const Declaration *declaration) {
    const Token *space = declaration->address_space;
    if (!space)
        return read_handle(reader, declaration);
    if (!token_is(space, "private") && !token_is(space, "uniform"))
        FAIL(reader, space->where, "the %s address space is not supported here", space->text);
    Value initial;
    const Type *type = read_variable(reader, declaration, &initial);
    if (token_is(space, "private"))
        return make_global(reader, declaration->name, initial);
    if (declaration->value)
        REFUSE(reader, "a uniform takes its default from a comment, such as // = 0.5");
    return uniform_value(reader, uniform_part(reader, declaration->name, type));
}

Function *wgsl_new_function(Reader *reader, Symbol *symbol) {
    const Token *name = symbol->declaration->name;
    Function *function = ir_function(reader->program, name->text, symbol->value.type, name->where);
    for (int i = 0; i < symbol->parameters.count; i++) {
        Value *parameter = &symbol->parameters.items[i];
        if (parameter->form != FORM_SAMPLER)
            parameter->node = ir_argument(reader->program, function,
                                          symbol->declaration->parts.items[i]->name->text,
                                          parameter->type, parameter->form == FORM_POINTER);
    }
    return function;
}

// A function's value is the shape of its result. A stage cannot be called, so has no function yet.
static Value read_signature(Reader *reader, Symbol *symbol) {
    const Declaration *declaration = symbol->declaration;
    EACH (part, declaration->parts)
        PUSH(reader->arena, symbol->parameters, wgsl_shape(reader, (*part)->type));
    symbol->value.type = declaration->type ? wgsl_type(reader, declaration->type) : type_void();
    if (!wgsl_attribute(&declaration->attributes, "fragment") &&
        !wgsl_attribute(&declaration->attributes, "vertex"))
        symbol->function = wgsl_new_function(reader, symbol);
    return symbol->value;
}

static Value read_module_declaration(Reader *reader, Symbol *symbol) {
    const Declaration *declaration = symbol->declaration;
    switch (declaration->kind) {
    case DECLARATION_CONST: return read_const(reader, declaration);
    case DECLARATION_OVERRIDE: return read_override(reader, declaration);
    case DECLARATION_VAR: return read_module_variable(reader, declaration);
    case DECLARATION_ALIAS: return wgsl_shape(reader, declaration->type);
    case DECLARATION_STRUCT: return (Value){.type = wgsl_struct(reader, declaration)};
    case DECLARATION_FUNCTION: return read_signature(reader, symbol);
    default: check_assertion(reader, declaration); return (Value){};
    }
}

void wgsl_resolve(Reader *reader, Symbol *symbol) {
    const Token *name = symbol->declaration->name;
    if (symbol->state == SYMBOL_RESOLVED)
        return;
    if (symbol->state == SYMBOL_RESOLVING)
        REFUSE(reader, "'%s' is defined in terms of itself", name->text);

    // Wherever the name is first needed, its own code belongs in the prologue.
    Builder interrupted = reader->builder;
    reader->builder = ir_at_end(reader->program, &reader->prologue);
    move_to(reader, name);
    symbol->state = SYMBOL_RESOLVING;
    symbol->value = read_module_declaration(reader, symbol);
    symbol->state = SYMBOL_RESOLVED;
    reader->builder = interrupted;
}
