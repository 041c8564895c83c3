// Expressions, evaluated from left to right.
#include "read/wgsl/reader.h"

static Value read_name(Reader *reader, const Expression *name) {
    const char *text = name->token->text;
    const Symbol *symbol = wgsl_find(reader, text);
    if (!symbol && !wgsl_is_type_name(text))
        REFUSE(reader, "'%s' is not declared%s", text, wgsl_suggest(reader, text));
    if (!symbol || symbol->declaration->kind == DECLARATION_ALIAS ||
        symbol->declaration->kind == DECLARATION_STRUCT)
        REFUSE(reader, "'%s' is a type, not a value", text);
    if (symbol->declaration->kind == DECLARATION_FUNCTION)
        REFUSE(reader, "'%s' is a function, not a value", text);
    if (name->templates.count > 0)
        REFUSE(reader, "'%s' takes nothing in angle brackets", text);
    return wgsl_use(reader, symbol);
}

static Value read_unary(Reader *reader, const Expression *unary) {
    const Token *symbol = unary->token;
    bool takes_address = token_is(symbol, "&");
    Value operand =
        (takes_address ? wgsl_expression : wgsl_value)(reader, unary->operands.items[0]);
    move_to(reader, symbol);
    if (takes_address) {
        if (operand.form != FORM_REFERENCE)
            REFUSE(reader, "only a variable has an address");
        operand.form = FORM_POINTER;
    } else if (token_is(symbol, "*")) {
        if (operand.form != FORM_POINTER)
            REFUSE(reader, "'*' needs a pointer, but this is %s", wgsl_describe(reader, operand));
        operand.form = FORM_REFERENCE;
    } else {
        operand = wgsl_unary(reader, symbol->text, operand);
    }
    return operand;
}

static Value as_truth(Reader *reader, Value value) {
    return wgsl_coerce(reader, value, type_scalar(TYPE_BOOL));
}

// && and ||, whose right side is only evaluated when the left leaves the answer open.
static Value read_short_circuit(Reader *reader, const Token *symbol, Value left,
                                const Expression *right_side) {
    Builder *builder = &reader->builder;
    bool is_and = token_is(symbol, "&&");
    move_to(reader, symbol);
    left = as_truth(reader, left);
    if (left.numbers && (left.numbers[0] != 0) == is_and)
        return as_truth(reader, wgsl_value(reader, right_side));

    Node *first = wgsl_node(reader, left);
    Node *answer = ir_local(builder, nullptr, left.type, first);
    Node *branch = ir_statement(builder, OP_IF, is_and ? first : IR(builder, OP_NOT, first));
    builder->block = &branch->body;
    ir_store(builder, answer, wgsl_condition(reader, right_side));
    builder->block = branch->block;
    return left.numbers ? left : value_of(ir_load(builder, answer));
}

static Value read_binary(Reader *reader, const Expression *run) {
    Value left = wgsl_value(reader, run->operands.items[0]);
    for (int i = 0; i < run->operators.count; i++) {
        const Token *symbol = run->operators.items[i];
        const Expression *right_side = run->operands.items[i + 1];
        if (token_is(symbol, "&&") || token_is(symbol, "||")) {
            left = read_short_circuit(reader, symbol, left, right_side);
        } else {
            Value right = wgsl_value(reader, right_side);
            move_to(reader, symbol);
            left = wgsl_binary(reader, symbol->text, left, right);
        }
    }
    return left;
}

// What `whole.x` and `whole[i]` look into. A pointer stands for what it points to.
static Value read_whole(Reader *reader, const Expression *access) {
    Value whole = wgsl_expression(reader, access->operands.items[0]);
    if (whole.form == FORM_POINTER)
        whole.form = FORM_REFERENCE;
    return whole.uniform && !whole.uniform->members ? wgsl_load(reader, whole) : whole;
}

static Value part_of(Value whole, Node *part) {
    Value value = value_of(part);
    value.is_read_only = whole.is_read_only;
    return value;
}

static Value constant_part(Value whole, int index) {
    return (Value){.type = type_part(whole.type, index),
                   .numbers = whole.numbers + type_offset(whole.type, index),
                   .is_abstract = whole.is_abstract};
}

static Value read_index(Reader *reader, const Expression *access) {
    Value whole = read_whole(reader, access);
    Value index = wgsl_value(reader, access->operands.items[1]);
    if (index.form != FORM_VALUE || (index.type->kind != TYPE_INT && index.type->kind != TYPE_UINT))
        REFUSE(reader, "an index must be an integer, but this is %s", wgsl_describe(reader, index));
    move_to(reader, access->token);
    if (whole.type->kind < TYPE_VECTOR || whole.type->kind > TYPE_ARRAY)
        REFUSE(reader, "%s cannot be indexed", wgsl_describe(reader, whole));
    if (index.numbers && (index.numbers[0] < 0 || index.numbers[0] >= whole.type->count))
        REFUSE(reader, "index %.0f is outside %s", index.numbers[0],
               type_name(reader->arena, whole.type));
    if (whole.numbers && index.numbers)
        return constant_part(whole, (int)index.numbers[0]);

    Node *node = wgsl_node(reader, whole);
    return part_of(whole, index.numbers
                              ? ir_part(&reader->builder, node, (int)index.numbers[0])
                              : ir_index(&reader->builder, node, wgsl_node(reader, index)));
}

// The number of lanes that the letters name, or 0.
static int parse_lanes(const char *letters, const Type *vector, int lanes[4]) {
    const char *alphabet = strchr("rgba", letters[0]) ? "rgba" : "xyzw";
    int count = 0;
    for (; letters[count]; count++) {
        const char *letter = strchr(alphabet, letters[count]);
        if (count == 4 || !letter || letter - alphabet >= vector->count)
            return 0;
        lanes[count] = (int)(letter - alphabet);
    }
    return count;
}

static bool repeats_a_lane(const int *lanes, int count) {
    unsigned seen = 0;
    for (int i = 0; i < count; i++)
        seen |= 1U << lanes[i];
    return __builtin_popcount(seen) < count;
}

static Value swizzle(Reader *reader, Value vector, const int *lanes, int count, bool is_target) {
    if (vector.numbers) {
        double *numbers = wgsl_new_numbers(reader, count);
        for (int i = 0; i < count; i++)
            numbers[i] = vector.numbers[lanes[i]];
        return (Value){.type = type_vector(vector.type->scalar, count),
                       .numbers = numbers,
                       .is_abstract = vector.is_abstract};
    }
    if (count > 1 && (!is_target || repeats_a_lane(lanes, count)))
        vector = wgsl_load(reader, vector);
    return part_of(vector, ir_lanes(&reader->builder, vector.node, lanes, count));
}

static Value member(Reader *reader, Value whole, int field) {
    if (whole.numbers)
        return constant_part(whole, field);
    if (!whole.uniform)
        return part_of(whole, ir_member(&reader->builder, whole.node, field));
    whole.uniform = &whole.uniform->members[field];
    whole.type = whole.uniform->type;
    return whole;
}

static Value read_member(Reader *reader, const Expression *access, bool is_target) {
    Value whole = read_whole(reader, access);
    const char *name = access->token->text;
    move_to(reader, access->token);
    int lanes[4];
    int count = whole.type->kind == TYPE_VECTOR ? parse_lanes(name, whole.type, lanes) : 0;
    if (count > 0)
        return swizzle(reader, whole, lanes, count, is_target);
    for (int i = 0; whole.type->kind == TYPE_STRUCT && i < whole.type->count; i++)
        if (g_str_equal(name, whole.type->fields[i].name))
            return member(reader, whole, i);
    REFUSE(reader, "%s has no member '%s'", wgsl_describe(reader, whole), name);
}

static Value read_call(Reader *reader, const Expression *call) {
    Value result = wgsl_call(reader, call);
    if (result.type->kind == TYPE_VOID)
        REFUSE(reader, "'%s' returns nothing", call->token->text);
    return result;
}

static Value read_any(Reader *reader, const Expression *expression) {
    switch (expression->kind) {
    case EXPRESSION_LITERAL: return wgsl_literal(reader, expression->token);
    case EXPRESSION_NAME: return read_name(reader, expression);
    case EXPRESSION_CALL: return read_call(reader, expression);
    case EXPRESSION_UNARY: return read_unary(reader, expression);
    case EXPRESSION_BINARY: return read_binary(reader, expression);
    case EXPRESSION_INDEX: return read_index(reader, expression);
    default: return read_member(reader, expression, false);
    }
}

Value wgsl_expression(Reader *reader, const Expression *expression) {
    move_to(reader, expression->token);
    wgsl_descend(reader->failure, expression->token->where);
    Value value = read_any(reader, expression);
    wgsl_ascend(reader->failure);
    return value;
}

Value wgsl_target(Reader *reader, const Expression *expression) {
    Value target = expression->kind == EXPRESSION_MEMBER ? read_member(reader, expression, true)
                                                         : wgsl_expression(reader, expression);
    if (target.form == FORM_POINTER)
        REFUSE(reader, "a pointer cannot be assigned to: write * before it");
    if (target.form != FORM_REFERENCE || target.is_read_only)
        REFUSE(reader, "this cannot be assigned to: only a 'var' can change, and no uniform");
    return target;
}

Value wgsl_value(Reader *reader, const Expression *expression) {
    return wgsl_load(reader, wgsl_expression(reader, expression));
}

Value wgsl_constant(Reader *reader, const Expression *expression) {
    Value value = wgsl_expression(reader, expression);
    if (!value.numbers)
        REFUSE(reader, "this must be a constant expression");
    return value;
}

Node *wgsl_condition(Reader *reader, const Expression *expression) {
    return wgsl_node(reader, as_truth(reader, wgsl_value(reader, expression)));
}
