// Values, and the conversions that WGSL makes by itself: from abstract numbers to typed ones.
#include <math.h>

#include "base/limits.h"
#include "ir/fold.h"
#include "read/wgsl/reader.h"

constexpr int MOST_CONSTANT_NUMBERS = 16 * LIMIT_INLINED_NODES;

// A few characters can ask for a huge constant, so their total is bounded.
static void count_numbers(Reader *reader, int count) {
    reader->constant_numbers += count;
    if (reader->constant_numbers > MOST_CONSTANT_NUMBERS)
        REFUSE(reader, "the constants hold more than the limit of %d numbers",
               MOST_CONSTANT_NUMBERS);
}

double *wgsl_new_numbers(Reader *reader, int count) {
    count_numbers(reader, count);
    return NEW_ARRAY(reader->arena, double, count);
}

Value wgsl_filled(Reader *reader, const Type *type, double number) {
    double *numbers = wgsl_new_numbers(reader, type->scalars);
    for (int i = 0; i < type->scalars; i++)
        numbers[i] = number;
    return (Value){.type = type, .numbers = numbers};
}

const char *wgsl_describe(Reader *reader, Value value) {
    if (value.form == FORM_SAMPLER)
        return "sampler";
    if (value.is_abstract && type_is_scalar(value.type))
        return value.type->kind == TYPE_INT ? "abstract-int" : "abstract-float";
    const char *name = type_name(reader->arena, value.type);
    return value.form == FORM_POINTER ? arena_format(reader->arena, "ptr<%s>", name) : name;
}

TypeKind wgsl_number_kind(const Type *type) {
    while (type->kind == TYPE_ARRAY)
        type = type->element;
    return type->scalar;
}

const Type *wgsl_with_kind(Reader *reader, const Type *type, TypeKind kind) {
    if (type->kind == TYPE_ARRAY)
        return type_array(reader->program->types, wgsl_with_kind(reader, type->element, kind),
                          type->count);
    return type_is_scalar(type) || type->kind == TYPE_VECTOR ? type_vector(kind, type->count)
                                                             : type;
}

static bool can_become(Value value, TypeKind kind) {
    TypeKind own = wgsl_number_kind(value.type);
    return own == kind || (value.is_abstract && own == TYPE_INT && kind > TYPE_INT);
}

// An abstract value, as numbers of a kind that it can become.
static Value settle(Reader *reader, Value value, TypeKind kind) {
    value.type = wgsl_with_kind(reader, value.type, kind);
    value.is_abstract = false;
    if (value.named && value.named->nodes[kind]) {
        value.numbers = value.named->nodes[kind]->numbers;
        return value;
    }
    double *numbers = wgsl_new_numbers(reader, value.type->scalars);
    for (int i = 0; i < value.type->scalars; i++) {
        numbers[i] = ir_round(kind, value.numbers[i]);
        if (kind == TYPE_FLOAT ? !isfinite(numbers[i]) : numbers[i] != value.numbers[i])
            REFUSE(reader, "%.17g does not fit in %s", value.numbers[i],
                   type_name(reader->arena, type_scalar(kind)));
    }
    value.numbers = numbers;
    return value;
}

Value wgsl_concrete(Reader *reader, Value value) {
    return value.is_abstract ? settle(reader, value, wgsl_number_kind(value.type)) : value;
}

Value wgsl_coerce(Reader *reader, Value value, const Type *type) {
    TypeKind kind = wgsl_number_kind(type);
    if (value.form != FORM_VALUE || !can_become(value, kind) ||
        wgsl_with_kind(reader, value.type, kind) != type)
        REFUSE(reader, "expected %s, but this is %s", type_name(reader->arena, type),
               wgsl_describe(reader, value));
    return value.is_abstract ? settle(reader, value, kind) : value;
}

bool wgsl_unify(Reader *reader, Value *values, int count) {
    Value leader = values[0];
    for (int i = 1; i < count && leader.is_abstract; i++)
        if (!values[i].is_abstract || wgsl_number_kind(values[i].type) == TYPE_FLOAT)
            leader = values[i];

    TypeKind kind = wgsl_number_kind(leader.type);
    for (int i = 0; i < count; i++)
        if (values[i].form != FORM_VALUE || !can_become(values[i], kind))
            return false;
    for (int i = 0; i < count; i++) {
        if (leader.is_abstract)
            values[i].type = wgsl_with_kind(reader, values[i].type, kind);
        else if (values[i].is_abstract)
            values[i] = settle(reader, values[i], kind);
    }
    return true;
}

Node *wgsl_node(Reader *reader, Value value) {
    if (!value.numbers)
        return value.node;
    value = wgsl_concrete(reader, value);
    Node **shared = value.named ? &value.named->nodes[wgsl_number_kind(value.type)] : nullptr;
    if (shared && *shared)
        return *shared;
    count_numbers(reader, value.type->scalars);
    Node *constant = ir_constant(reader->program, value.type, value.numbers);
    if (shared) {
        constant->name = value.named->name;
        *shared = constant;
    }
    return constant;
}

Value wgsl_load(Reader *reader, Value value) {
    if (value.form != FORM_REFERENCE)
        return value;
    return value_of(value.uniform ? wgsl_load_uniform(reader, value.uniform)
                                  : ir_load(&reader->builder, value.node));
}
