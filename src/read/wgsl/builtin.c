// The built-in functions that are one operation of the program form.
#include "read/wgsl/reader.h"

// Those whose name is not the operation's own WGSL spelling.
static const struct {
    const char *name;
    Op op;
} OTHER_NAMES[] = {
    {"saturate", OP_CLAMP},      {"dpdxCoarse", OP_DERIVE_X}, {"dpdxFine", OP_DERIVE_X},
    {"dpdyCoarse", OP_DERIVE_Y}, {"dpdyFine", OP_DERIVE_Y},   {"fwidthCoarse", OP_FWIDTH},
    {"fwidthFine", OP_FWIDTH},
};

static Op find_builtin(const char *name) {
    for (Op op = 0; op < OP_COUNT; op++)
        if (op_is_function(op) && OPS[op].wgsl && g_str_equal(name, OPS[op].wgsl))
            return op;
    for (size_t i = 0; i < G_N_ELEMENTS(OTHER_NAMES); i++)
        if (g_str_equal(name, OTHER_NAMES[i].name))
            return OTHER_NAMES[i].op;
    return OP_NONE;
}

// The kind that abstract integers turn into when the operation has no abstract form for them.
static TypeKind forced_kind(Op op) {
    if (op == OP_UNPACK_HALF)
        return TYPE_UINT;
    return OPS[op].accepts & 1U << TYPE_INT ? TYPE_INT : TYPE_FLOAT;
}

static bool has_abstract_form(Op op) {
    return OPS[op].family != FAMILY_BITS && OPS[op].family != FAMILY_DERIVATIVE;
}

// The program form also has what only GLSL allows.
static bool is_wgsl_overload(Op op, const Type *first) {
    bool needs_vector = op == OP_DOT || OPS[op].shape == SHAPE_FIRST;
    return !(needs_vector && type_is_scalar(first)) &&
           !(op == OP_SIGN && first->scalar == TYPE_UINT);
}

// Gives the arguments one type, but for the last of mix, refract and select.
static bool match_arguments(Reader *reader, Op op, Value *values, int count) {
    int numbers = op == OP_SELECT ? 2 : count;
    if (!wgsl_unify(reader, values, numbers) || !is_wgsl_overload(op, values[0].type))
        return false;
    for (int i = 0; i < numbers; i++) {
        Value *value = &values[i];
        const Type *type = value->type;
        if (value->is_abstract && type->scalar == TYPE_INT)
            type = wgsl_with_kind(reader, type, forced_kind(op));
        if (value->is_abstract && !has_abstract_form(op))
            *value = wgsl_coerce(reader, *value, type);
        value->type = type;

        bool may_be_scalar = i == 2 && (op == OP_MIX || op == OP_REFRACT);
        if (type != values[0].type && !(may_be_scalar && type_is_scalar(type)))
            return false;
    }
    return op != OP_SELECT || values[2].type->count == 1 ||
           values[2].type->count == values[0].type->count;
}

// saturate(x) is clamp(x, 0, 1).
static ValueList with_unit_range(Reader *reader, Value value) {
    ValueList arguments = {};
    PUSH(reader->arena, arguments, value);
    for (int bound = 0; bound <= 1; bound++) {
        Value limit = wgsl_filled(reader, wgsl_with_kind(reader, value.type, TYPE_FLOAT), bound);
        limit.is_abstract = true;
        PUSH(reader->arena, arguments, limit);
    }
    return arguments;
}

bool wgsl_builtin(Reader *reader, const char *name, ValueList *arguments, Value *result) {
    Op op = find_builtin(name);
    if (op == OP_NONE)
        return false;
    bool saturates = g_str_equal(name, "saturate");
    if (arguments->count != (saturates ? 1 : OPS[op].operands) ||
        arguments->items[0].type->scalar == TYPE_VOID)
        wgsl_refuse_arguments(reader, name, arguments);

    ValueList operands = saturates ? with_unit_range(reader, arguments->items[0]) : *arguments;
    const Type *type = match_arguments(reader, op, operands.items, operands.count)
                           ? wgsl_result(op, operands.items, operands.count)
                           : nullptr;
    if (!type)
        wgsl_refuse_arguments(reader, name, arguments);
    *result = wgsl_apply(reader, op, type, operands.items, operands.count);
    return true;
}
