// Calls: of the author's functions, of types to make a value, and of built-in functions.
#include "read/wgsl/reader.h"

constexpr int MOST_ARGUMENTS_SHOWN = 16;

void wgsl_refuse_arguments(Reader *reader, const char *name, const ValueList *arguments) {
    GString *list = arena_text(reader->arena);
    for (int i = 0; i < MIN(arguments->count, MOST_ARGUMENTS_SHOWN); i++)
        g_string_append_printf(list, "%s%s", i > 0 ? ", " : "",
                               wgsl_describe(reader, arguments->items[i]));
    REFUSE(reader, "%s cannot take (%s%s)", name, list->str,
           arguments->count > MOST_ARGUMENTS_SHOWN ? ", ..." : "");
}

static Value call_function(Reader *reader, const Expression *call, const Symbol *callee,
                           const ValueList *arguments) {
    const char *name = call->token->text;
    int expected = callee->parameters.count;
    if (!reader->function)
        REFUSE(reader, "'%s' can only be called from a function", name);
    if (!callee->function)
        REFUSE(reader, "'%s' is an entry point, which cannot be called", name);
    if (arguments->count != expected)
        REFUSE(reader, "'%s' takes %d argument%s, not %d", name, expected, expected == 1 ? "" : "s",
               arguments->count);

    NodeList nodes = {};
    for (int i = 0; i < expected; i++) {
        Value argument = arguments->items[i], parameter = callee->parameters.items[i];
        move_to(reader, call->operands.items[i]->token);
        if (parameter.form == FORM_VALUE)
            argument = wgsl_coerce(reader, argument, parameter.type);
        else if (argument.form != parameter.form || argument.type != parameter.type)
            REFUSE(reader, "expected %s, but this is %s", wgsl_describe(reader, parameter),
                   wgsl_describe(reader, argument));
        else if (argument.is_read_only)
            REFUSE(reader, "a pointer to a uniform cannot be passed");
        if (parameter.form != FORM_SAMPLER)
            PUSH(reader->arena, nodes, wgsl_node(reader, argument));
    }
    move_to(reader, call->token);
    return value_of(ir_call(&reader->builder, callee->function, nodes.items, nodes.count));
}

static Value convert(Reader *reader, const Type *type, Value value) {
    if (value.is_abstract && type->scalar != TYPE_BOOL && value.type->scalar <= type->scalar)
        return wgsl_coerce(reader, value, type);
    return value.type == type ? value : wgsl_apply(reader, OP_CONVERT, type, &value, 1);
}

// Whether `type(value)` only changes the kind of number, if anything.
static bool is_conversion(Reader *reader, const Type *type, Value value) {
    if (type->kind == TYPE_ARRAY || type->kind == TYPE_STRUCT)
        return false;
    return value.form == FORM_VALUE && wgsl_with_kind(reader, value.type, type->scalar) == type;
}

// The type that argument `index` must have, or nullptr when the arguments cannot fill `type`.
static const Type *slot_type(const Type *type, const ValueList *arguments, int index) {
    if (type->kind == TYPE_MATRIX && arguments->count == type->scalars)
        return type_float(1);
    if (type->kind != TYPE_VECTOR)
        return !type_is_scalar(type) && arguments->count == type->count ? type_part(type, index)
                                                                        : nullptr;
    int lanes = 0;
    EACH (argument, *arguments) {
        if (!type_is_scalar(argument->type) && argument->type->kind != TYPE_VECTOR)
            return nullptr;
        lanes += argument->type->count;
    }
    bool fills = lanes == type->count || lanes == 1;
    return fills ? type_vector(type->scalar, arguments->items[index].type->count) : nullptr;
}

static Value join_constants(Reader *reader, const Type *type, const ValueList *parts) {
    if (parts->count == 1 && type_is_scalar(parts->items[0].type))
        return wgsl_filled(reader, type, parts->items[0].numbers[0]);
    double *numbers = wgsl_new_numbers(reader, type->scalars), *next = numbers;
    EACH (part, *parts) {
        memcpy(next, part->numbers, part->type->scalars * sizeof(double));
        next += part->type->scalars;
    }
    return (Value){.type = type, .numbers = numbers};
}

static Value join_nodes(Reader *reader, const Type *type, const ValueList *parts) {
    NodeList nodes = {};
    EACH (part, *parts)
        PUSH(reader->arena, nodes, wgsl_node(reader, *part));
    return value_of(ir_construct(&reader->builder, type, nodes.items, nodes.count));
}

// With `is_abstract` the arguments are abstract numbers of one kind, and so is the result.
static Value construct(Reader *reader, const Type *type, ValueList *arguments, bool is_abstract) {
    if (arguments->count == 0)
        return wgsl_filled(reader, type, 0);
    if (arguments->count == 1 && is_conversion(reader, type, arguments->items[0]))
        return is_abstract ? arguments->items[0] : convert(reader, type, arguments->items[0]);

    bool is_constant = true;
    for (int i = 0; i < arguments->count; i++) {
        Value *argument = &arguments->items[i];
        const Type *slot = slot_type(type, arguments, i);
        if (!slot)
            wgsl_refuse_arguments(reader, type_name(reader->arena, type), arguments);
        if (!is_abstract || wgsl_with_kind(reader, argument->type, wgsl_number_kind(slot)) != slot)
            *argument = wgsl_coerce(reader, *argument, slot);
        is_constant = is_constant && argument->numbers;
    }
    return (is_constant ? join_constants : join_nodes)(reader, type, arguments);
}

static const Type *named_type(Reader *reader, const Expression *call) {
    Expression name = *call;
    name.kind = EXPRESSION_NAME;
    return wgsl_type(reader, &name);
}

static Value construct_predeclared(Reader *reader, const Expression *call, ValueList *arguments) {
    const Type *inferred = call->templates.count > 0
                               ? nullptr
                               : wgsl_inferred_type(reader, call->token->text, arguments);
    if (!inferred)
        return construct(reader, named_type(reader, call), arguments, false);
    bool is_abstract = arguments->count == 0 || arguments->items[0].is_abstract;
    Value value = construct(reader, inferred, arguments, is_abstract);
    value.is_abstract = is_abstract;
    return value;
}

static Value bitcast(Reader *reader, const Expression *call, const ValueList *arguments) {
    if (call->templates.count != 1)
        REFUSE(reader, "bitcast needs a type in angle brackets");
    const Type *type = wgsl_type(reader, call->templates.items[0]);
    move_to(reader, call->token);
    if (arguments->count != 1 || !is_conversion(reader, type, arguments->items[0]) ||
        type->kind == TYPE_MATRIX || type->scalar == TYPE_BOOL ||
        arguments->items[0].type->scalar == TYPE_BOOL)
        wgsl_refuse_arguments(
            reader, arena_format(reader->arena, "bitcast<%s>", type_name(reader->arena, type)),
            arguments);

    Value value = arguments->items[0];
    if (value.is_abstract && value.type->scalar == TYPE_INT && value.numbers[0] > G_MAXINT32)
        value = wgsl_coerce(reader, value, wgsl_with_kind(reader, type, TYPE_UINT));
    value = wgsl_concrete(reader, value);
    return value.type == type ? value : wgsl_apply(reader, OP_BITCAST, type, &value, 1);
}

static Value call_predeclared(Reader *reader, const Expression *call, ValueList *arguments) {
    const char *name = call->token->text;
    if (wgsl_is_type_name(name))
        return construct_predeclared(reader, call, arguments);
    if (g_str_equal(name, "bitcast"))
        return bitcast(reader, call, arguments);

    Value result;
    if (wgsl_builtin(reader, name, arguments, &result) ||
        wgsl_derived(reader, name, arguments, &result) ||
        wgsl_texture_builtin(reader, name, arguments, &result))
        return result;
    if (g_str_has_prefix(name, "subgroup") || g_str_has_prefix(name, "quad"))
        REFUSE(reader, "'%s' is not declared, and subgroup operations are not supported", name);
    REFUSE(reader, "there is no function '%s'%s", name, wgsl_suggest(reader, name));
}

Value wgsl_call(Reader *reader, const Expression *call) {
    ValueList arguments = {};
    EACH (operand, call->operands)
        PUSH(reader->arena, arguments, wgsl_value(reader, *operand));
    move_to(reader, call->token);

    const Symbol *callee = wgsl_find(reader, call->token->text);
    if (!callee)
        return call_predeclared(reader, call, &arguments);
    switch (callee->declaration->kind) {
    case DECLARATION_FUNCTION: return call_function(reader, call, callee, &arguments);
    case DECLARATION_ALIAS:
    case DECLARATION_STRUCT: return construct(reader, named_type(reader, call), &arguments, false);
    default:
        REFUSE(reader, "'%s' cannot be called: here it is the value declared on line %d",
               call->token->text, callee->declaration->name->where.line);
    }
}
