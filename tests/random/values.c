// Random expressions. Operands are found by trying types against the table of operations.
#include "random/generator.h"

constexpr int MOST_WORK = 40;
constexpr int TRIES = 12;

// Exact on small floats. Those of a degree above two take no products as operands.
static const Op EXACT[] = {
    OP_NEGATE,       OP_ADD,        OP_ADD,         OP_SUBTRACT,    OP_SUBTRACT, OP_MULTIPLY,
    OP_MULTIPLY,     OP_DIVIDE,     OP_REMAINDER,   OP_COMPLEMENT,  OP_BIT_AND,  OP_BIT_OR,
    OP_BIT_XOR,      OP_SHIFT_LEFT, OP_SHIFT_RIGHT, OP_NOT,         OP_AND,      OP_OR,
    OP_EQUAL,        OP_NOT_EQUAL,  OP_LESS,        OP_LESS_EQUAL,  OP_GREATER,  OP_GREATER_EQUAL,
    OP_SELECT,       OP_ABS,        OP_SIGN,        OP_MIN,         OP_MAX,      OP_CLAMP,
    OP_FLOOR,        OP_CEIL,       OP_TRUNC,       OP_ROUND,       OP_FRACT,    OP_MOD,
    OP_MIX,          OP_STEP,       OP_FMA,         OP_IS_NAN,      OP_IS_INF,   OP_COUNT_BITS,
    OP_REVERSE_BITS, OP_LOWEST_BIT, OP_HIGHEST_BIT, OP_ANY,         OP_ALL,      OP_DOT,
    OP_DETERMINANT,  OP_CROSS,      OP_REFLECT,     OP_FACEFORWARD, OP_PRODUCT,  OP_OUTER,
    OP_TRANSPOSE,
};

// Smooth for operands from 0.1 to 0.9.
static const Op ROUNDED[] = {
    OP_DIVIDE, OP_SMOOTHSTEP, OP_RADIANS, OP_DEGREES, OP_SIN,      OP_COS,          OP_TAN,
    OP_ASIN,   OP_ACOS,       OP_ATAN,    OP_ATAN2,   OP_SINH,     OP_COSH,         OP_TANH,
    OP_ASINH,  OP_ACOSH,      OP_ATANH,   OP_POW,     OP_EXP,      OP_EXP2,         OP_LOG,
    OP_LOG2,   OP_SQRT,       OP_LENGTH,  OP_REFRACT, OP_DISTANCE, OP_INVERSE_SQRT, OP_NORMALIZE,
};

static Node *expression(Generator *generator, const Type *type, int depth, int products);

static Node *with_number(Generator *generator, Op op, Node *value, double number) {
    const Type *scalar = type_scalar(value->type->scalar);
    return IR(&generator->builder, op, value, ir_filled(generator->program, scalar, number));
}

static double random_number(Generator *generator, TypeKind kind) {
    static const double EDGES[] = {0, 1, -1, G_MAXINT32, G_MININT32, 0x9e3779b9};
    if (kind == TYPE_BOOL)
        return random_below(generator, 2);
    if (kind == TYPE_FLOAT)
        return one_in(generator, 4) ? random_below(generator, 2)
                                    : random_below(generator, 64) / 8.0 - 4;
    return one_in(generator, 4) ? EDGES[random_below(generator, G_N_ELEMENTS(EDGES))]
                                : random_below(generator, 24) - 8;
}

Node *random_constant(Generator *generator, const Type *type) {
    double *numbers = NEW_ARRAY(generator->program->arena, double, type->scalars);
    for (int i = 0; i < type->scalars; i++)
        numbers[i] = random_number(generator, type_scalar_at(type, i));
    return ir_constant(generator->program, type, numbers);
}

// Back to a multiple of 1/8 from -4 to 4.
static Node *settle(Generator *generator, Node *value) {
    Builder *builder = &generator->builder;
    if (value->type->kind == TYPE_MATRIX) {
        Node *columns[4];
        for (int i = 0; i < value->type->count; i++)
            columns[i] = settle(generator, ir_part(builder, value, i));
        return ir_construct(builder, value->type, columns, value->type->count);
    }
    Node *eighths = IR(builder, OP_FLOOR, with_number(generator, OP_MULTIPLY, value, 8));
    Node *turns = IR(builder, OP_FRACT, with_number(generator, OP_MULTIPLY, eighths, 1.0 / 64));
    return with_number(generator, OP_SUBTRACT, with_number(generator, OP_MULTIPLY, turns, 8), 4);
}

static const Type *random_integer(Generator *generator, int lanes) {
    return type_vector(one_in(generator, 2) ? TYPE_INT : TYPE_UINT, lanes);
}

static Node *random_lanes(Generator *generator, Node *vector) {
    int lanes[4] = {0, 1, 2, 3}, size = vector->type->count;
    for (int i = 0; i < size; i++) {
        int other = random_below(generator, size), lane = lanes[other];
        lanes[other] = lanes[i];
        lanes[i] = lane;
    }
    return ir_lanes(&generator->builder, vector, lanes, 1 + random_below(generator, size));
}

Node *random_part(Generator *generator, Node *whole, int depth) {
    Builder *builder = &generator->builder;
    while (!type_is_scalar(whole->type) && !one_in(generator, 3)) {
        int count = whole->type->count;
        if (whole->type->kind != TYPE_STRUCT && depth > 0 && one_in(generator, 3)) {
            Node *index = random_value(generator, random_integer(generator, 1), depth - 1);
            index = with_number(generator, OP_BIT_AND, index, 15);
            whole = ir_index(builder, whole, with_number(generator, OP_REMAINDER, index, count));
        } else if (whole->type->kind == TYPE_VECTOR) {
            whole = random_lanes(generator, whole);
        } else {
            whole = ir_part(builder, whole, random_below(generator, count));
        }
    }
    return whole;
}

// Something of that type from the scope, or nullptr.
static Node *find_in_scope(Generator *generator, const Type *type, bool must_be_place, int depth) {
    for (int i = 0; i < TRIES; i++) {
        Node *whole = RANDOM_ITEM(generator, generator->scope);
        bool may_hold = whole->type->scalar == TYPE_VOID || whole->type->scalar == type->scalar;
        if (!may_hold || (must_be_place && (!whole->is_place || whole->op == OP_GLOBAL)))
            continue;
        Node *part = whole->type == type ? whole : random_part(generator, whole, depth);
        if (part->type == type)
            return part;
    }
    return nullptr;
}

static Node *random_reference(Generator *generator, const Type *type, const NodeList *earlier,
                              int depth) {
    Node *place = find_in_scope(generator, type, true, depth);
    EACH (other, *earlier)
        if (place && (*other)->is_place && ir_place_root(*other) == ir_place_root(place))
            place = nullptr;
    return place
               ? place
               : ir_local(&generator->builder, nullptr, type, random_value(generator, type, depth));
}

Node *random_call(Generator *generator, const Type *result_or_null, int depth) {
    if (generator->callees.count == 0)
        return nullptr;
    Callee callee = RANDOM_ITEM(generator, generator->callees);
    int work = generator->work + generator->turns * callee.work;
    if ((result_or_null && callee.function->result != result_or_null) || work > MOST_WORK)
        return nullptr;
    generator->work = work;
    NodeList args = {};
    EACH (argument, callee.function->arguments)
        PUSH(generator->program->arena, args,
             (*argument)->is_place ? random_reference(generator, (*argument)->type, &args, depth)
                                   : random_value(generator, (*argument)->type, depth));
    return ir_call(&generator->builder, callee.function, args.items, args.count);
}

// Keeps an operand where the operation is exact, and defined in both languages.
static Node *make_safe(Generator *generator, Op op, Node **args, int index) {
    Node *operand = args[index];
    bool divides = op == OP_DIVIDE || op == OP_REMAINDER || op == OP_MOD;
    if (divides && index == 1 && operand->type->scalar == TYPE_FLOAT)
        return ir_filled(generator->program, operand->type, one_in(generator, 2) ? 2 : -0.5);
    if (divides && index == 1)
        return with_number(generator, OP_ADD, with_number(generator, OP_BIT_AND, operand, 7), 1);
    if (op == OP_REMAINDER && operand->type->scalar == TYPE_INT)
        return with_number(generator, OP_BIT_AND, operand, 0xffff);
    if ((op == OP_SHIFT_LEFT || op == OP_SHIFT_RIGHT) && index == 1)
        return with_number(generator, OP_BIT_AND, operand, 31);
    if (op == OP_CLAMP && index == 2)
        return IR(&generator->builder, OP_MAX, operand, args[1]);
    return operand;
}

static const Type *similar_type(Generator *generator, const Type *type) {
    switch (random_below(generator, 8)) {
    case 0: return type_scalar(type->scalar);
    case 1: return type_vector(TYPE_BOOL + random_below(generator, 4), type->count);
    case 2: return type_vector(type->scalar, 2 + random_below(generator, 3));
    case 3: return type_matrix(2 + random_below(generator, 3), MAX(type->count, 2));
    default: return type;
    }
}

static bool choose_operands(Generator *generator, Op op, const Type *result, const Type **types) {
    for (int attempt = 0; attempt < 4 * TRIES; attempt++) {
        types[0] = similar_type(generator, result);
        for (int i = 1; i < OPS[op].operands; i++)
            types[i] = similar_type(generator, types[0]);
        if (op_result(op, types, OPS[op].operands) == result)
            return true;
    }
    return false;
}

static Node *random_operation(Generator *generator, const Type *type, int depth, int products) {
    const Type *types[3];
    Op op;
    do
        op = EXACT[random_below(generator, G_N_ELEMENTS(EXACT))];
    while (!choose_operands(generator, op, type, types));

    bool is_high_degree = op == OP_DETERMINANT || op == OP_REFLECT;
    if (is_high_degree && products < 2)
        return random_value(generator, type, depth - 1);
    Node *args[3];
    for (int i = 0; i < OPS[op].operands; i++) {
        args[i] =
            expression(generator, types[i], depth - 1, is_high_degree ? 0 : MIN(products, 2) - 1);
        args[i] = make_safe(generator, op, args, i);
    }
    return ir_apply(&generator->builder, op, args, OPS[op].operands);
}

static Node *random_conversion(Generator *generator, const Type *type, int depth) {
    TypeKind from = TYPE_BOOL + random_below(generator, 4), to = type->scalar;
    Node *value = random_value(generator, type_vector(from, type->count), depth - 1);
    bool from_integer = from == TYPE_INT || from == TYPE_UINT;
    if (from_integer && to == TYPE_FLOAT)
        value = with_number(generator, OP_BIT_AND, value, 3);
    if (from == TYPE_FLOAT && to == TYPE_UINT)
        value = IR(&generator->builder, OP_ABS, value);
    bool may_bitcast = from_integer && (to == TYPE_INT || to == TYPE_UINT);
    return (may_bitcast && one_in(generator, 2) ? ir_bitcast : ir_convert)(&generator->builder, to,
                                                                           value);
}

static Node *random_construction(Generator *generator, const Type *type, int depth) {
    NodeList parts = {};
    bool is_vector = type->kind == TYPE_VECTOR;
    int wanted = is_vector && one_in(generator, 4) ? 1 : type->count;
    for (int filled = 0, lanes; filled < wanted; filled += lanes) {
        lanes = is_vector ? 1 + random_below(generator, wanted - filled) : 1;
        const Type *part = is_vector ? type_vector(type->scalar, lanes) : type_part(type, filled);
        PUSH(generator->program->arena, parts, random_value(generator, part, MAX(depth - 1, 0)));
    }
    return ir_construct(&generator->builder, type, parts.items, parts.count);
}

// A float result may have been through `products` more multiplications than a settled one.
static Node *expression(Generator *generator, const Type *type, int depth, int products) {
    bool is_float = type->scalar == TYPE_FLOAT;
    if (depth > 0 && type->scalar != TYPE_VOID && !one_in(generator, 3)) {
        if (is_float && products < 1)
            return settle(generator, random_operation(generator, type, depth, 2));
        return random_operation(generator, type, depth, is_float ? products : 2);
    }
    Node *found = depth > 0 ? random_call(generator, type, depth - 1) : nullptr;
    if (!found && !one_in(generator, 6))
        found = find_in_scope(generator, type, false, depth);
    if (found)
        return found->is_place ? ir_load(&generator->builder, found) : found;
    if (depth > 0 && type_is_scalar_or_vector(type) && one_in(generator, 2))
        return random_conversion(generator, type, depth);
    if (!type_is_scalar(type) && !one_in(generator, 4))
        return random_construction(generator, type, depth);
    return random_constant(generator, type);
}

Node *random_value(Generator *generator, const Type *type, int depth) {
    return expression(generator, type, depth, 0);
}

Node *random_rounded(Generator *generator) {
    Op op = ROUNDED[random_below(generator, G_N_ELEMENTS(ROUNDED))];
    int lanes = 1 + random_below(generator, 4);
    Node *args[3];
    for (int i = 0; i < OPS[op].operands; i++) {
        Node *value =
            random_value(generator, type_float(op == OP_REFRACT && i == 2 ? 1 : lanes), 1);
        bool is_above_one = op == OP_ACOSH || (op == OP_SMOOTHSTEP && i == 1);
        args[i] = with_number(generator, OP_ADD, with_number(generator, OP_MULTIPLY, value, 0.1),
                              is_above_one ? 1.5 : 0.5);
    }
    Node *result = ir_apply(&generator->builder, op, args, OPS[op].operands);
    return ir_part(&generator->builder, result, random_below(generator, result->type->count));
}
