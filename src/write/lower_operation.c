// Fits each pure operation to the overloads that a language has, and to the constants it accepts.
#include "write/lower.h"

#include <math.h>
#include <string.h>

#include "ir/fold.h"

typedef struct {
    Builder *builder;
    Program *program;
    Language language;
} Fitting;

// The sets of operands that may be scalars beside vectors, a bit for each operand.
typedef struct {
    unsigned glsl[2], wgsl[2];
} ScalarSets;

static const ScalarSets SCALAR_SETS[OP_COUNT] = {
    [OP_ADD] = {{2, 1}, {2, 1}},
    [OP_SUBTRACT] = {{2, 1}, {2, 1}},
    [OP_MULTIPLY] = {{2, 1}, {2, 1}},
    [OP_DIVIDE] = {{2, 1}, {2, 1}},
    [OP_REMAINDER] = {{0}, {2, 1}},
    [OP_BIT_AND] = {{2, 1}},
    [OP_BIT_OR] = {{2, 1}},
    [OP_BIT_XOR] = {{2, 1}},
    [OP_SHIFT_LEFT] = {{2}},
    [OP_SHIFT_RIGHT] = {{2}},
    [OP_SELECT] = {{4}, {4}},
    [OP_MIN] = {{2}},
    [OP_MAX] = {{2}},
    [OP_CLAMP] = {{6}},
    [OP_MOD] = {{2}},
    [OP_MIX] = {{4}, {4}},
    [OP_STEP] = {{1}},
    [OP_SMOOTHSTEP] = {{3}},
};

static Node *fit(const Fitting *fitting, Node *node) {
    return lower_operation(fitting->program, node, fitting->language);
}

#define APPLY(fitting, op, ...) fit(fitting, IR((fitting)->builder, op, __VA_ARGS__))

static Node *part(const Fitting *fitting, Node *whole, int index) {
    return type_is_scalar(whole->type) ? whole
                                       : fit(fitting, ir_part(fitting->builder, whole, index));
}

static Node *construct(const Fitting *fitting, const Type *type, Node *const *parts, int count) {
    return fit(fitting, ir_construct(fitting->builder, type, parts, count));
}

static Node *scalar_like(const Fitting *fitting, const Node *node, double number) {
    return ir_filled(fitting->program, type_scalar(node->type->scalar), number);
}

// The same operation on each lane or column.
static Node *split(const Fitting *fitting, const Node *node) {
    Node *results[4], *operands[3];
    for (int i = 0; i < node->type->count; i++) {
        for (int k = 0; k < node->arg_count; k++)
            operands[k] = part(fitting, node->args[k], i);
        results[i] = fit(fitting, ir_apply(fitting->builder, node->op, operands, node->arg_count));
    }
    return construct(fitting, node->type, results, node->type->count);
}

// The scalar that fills every lane of a value, or nullptr.
static Node *sole_scalar(const Fitting *fitting, Node *value) {
    if (type_is_scalar(value->type))
        return value;
    if (value->op == OP_CONSTANT) {
        for (int i = 1; i < value->type->scalars; i++)
            if (value->numbers[i] != value->numbers[0] ||
                signbit(value->numbers[i]) != signbit(value->numbers[0]))
                return nullptr;
        return scalar_like(fitting, value, value->numbers[0]);
    }
    if (value->op != OP_CONSTRUCT || value->name || !type_is_scalar(value->args[0]->type))
        return nullptr;
    for (int i = 1; i < value->arg_count; i++)
        if (value->args[i] != value->args[0])
            return nullptr;
    return value->args[0];
}

static bool can_narrow(const Fitting *fitting, const Node *node, unsigned set) {
    for (int i = 0; i < node->arg_count; i++)
        if ((set >> i & 1) && !sole_scalar(fitting, node->args[i]))
            return false;
    return set != 0;
}

// Leaves as many operands scalar as the language allows, and widens the others.
static void fit_widths(const Fitting *fitting, Node *node) {
    const ScalarSets *row = &SCALAR_SETS[node->op];
    const unsigned *sets = fitting->language == LANGUAGE_WGSL ? row->wgsl : row->glsl;
    bool prefers_second = sets[1] && type_is_scalar(node->args[0]->type);
    unsigned narrow = !prefers_second && can_narrow(fitting, node, sets[0]) ? sets[0]
                      : can_narrow(fitting, node, sets[1])                  ? sets[1]
                                                                            : 0;
    for (int i = 0; i < node->arg_count; i++) {
        Node **operand = &node->args[i];
        if (narrow >> i & 1)
            *operand = sole_scalar(fitting, *operand);
        else if (type_is_scalar((*operand)->type))
            *operand = construct(fitting, type_vector((*operand)->type->scalar, node->type->count),
                                 operand, 1);
    }
}

static double lane_of(const Node *constant, int lane) {
    return constant->numbers[type_is_scalar(constant->type) ? 0 : lane];
}

// Whether both bounds are constant, and some lane of the first is above the second, or level.
static bool are_out_of_order(const Node *low, const Node *high, bool level_too) {
    if (low->op != OP_CONSTANT || high->op != OP_CONSTANT)
        return false;
    for (int i = 0; i < MAX(low->type->count, high->type->count); i++)
        if (lane_of(low, i) > lane_of(high, i) ||
            (level_too && lane_of(low, i) == lane_of(high, i)))
            return true;
    return false;
}

// Compilers refuse some constant operands outright, though the operation has a meaning for them.
static Node *fit_constants(const Fitting *fitting, Node *node) {
    Node **args = node->args;
    bool is_second_constant = node->arg_count > 1 && args[1]->op == OP_CONSTANT;
    switch (node->op) {
    case OP_DIVIDE:
    case OP_REMAINDER:
        if (is_second_constant && node->type->scalar != TYPE_FLOAT) {
            Node *is_zero = APPLY(fitting, OP_EQUAL, args[1], scalar_like(fitting, node, 0));
            args[1] = APPLY(fitting, OP_SELECT, args[1], scalar_like(fitting, node, 1), is_zero);
        }
        return node;
    case OP_SHIFT_LEFT:
    case OP_SHIFT_RIGHT:
        if (is_second_constant)
            args[1] = APPLY(fitting, OP_BIT_AND, args[1], scalar_like(fitting, args[1], 31));
        return node;
    case OP_INDEX:
        if (is_second_constant)
            args[1] = ir_int(fitting->program,
                             (int)CLAMP(args[1]->numbers[0], 0, args[0]->type->count - 1));
        return node;
    case OP_CLAMP:
        if (!are_out_of_order(args[1], args[2], false))
            return node;
        return APPLY(fitting, OP_MIN, APPLY(fitting, OP_MAX, args[0], args[1]), args[2]);
    case OP_SMOOTHSTEP: {
        if (fitting->language == LANGUAGE_GLSL || !are_out_of_order(args[0], args[1], true))
            return node;
        Node *span = APPLY(fitting, OP_SUBTRACT, args[1], args[0]);
        Node *along =
            APPLY(fitting, OP_DIVIDE, APPLY(fitting, OP_SUBTRACT, args[2], args[0]), span);
        return APPLY(fitting, OP_SMOOTHSTEP, scalar_like(fitting, node, 0),
                     scalar_like(fitting, node, 1), along);
    }
    default: return node;
    }
}

// WGSL's geometric functions take only vectors; a second lane of zero changes nothing.
static Node *through_vectors(const Fitting *fitting, const Node *node) {
    Node *operands[3];
    for (int i = 0; i < node->arg_count; i++) {
        Node *zero = scalar_like(fitting, node, 0);
        bool is_ratio = node->op == OP_REFRACT && i == 2;
        operands[i] = is_ratio ? node->args[i]
                               : construct(fitting, type_float(2), IR_ARGS(node->args[i], zero));
    }
    return part(fitting, ir_apply(fitting->builder, node->op, operands, node->arg_count), 0);
}

static Node *fit_wgsl_matrix(const Fitting *fitting, Node *node) {
    Node **args = node->args;
    bool is_scaled = node->arg_count == 2 && args[0]->type != args[1]->type;
    switch (node->op) {
    case OP_NEGATE: return APPLY(fitting, OP_MULTIPLY, args[0], scalar_like(fitting, node, -1));
    case OP_ADD:
    case OP_SUBTRACT: return is_scaled ? split(fitting, node) : node;
    case OP_MULTIPLY: return is_scaled ? node : split(fitting, node);
    case OP_DIVIDE: return split(fitting, node);
    case OP_OUTER: {
        Node *columns[4];
        for (int i = 0; i < node->type->count; i++)
            columns[i] = APPLY(fitting, OP_MULTIPLY, args[0], part(fitting, args[1], i));
        return construct(fitting, node->type, columns, node->type->count);
    }
    default: return node;
    }
}

static Node *fit_wgsl(const Fitting *fitting, Node *node) {
    Node **args = node->args;
    if (node->type->kind == TYPE_MATRIX)
        return fit_wgsl_matrix(fitting, node);
    if (OPS[node->op].shape == SHAPE_FIRST && type_is_scalar(node->type))
        return through_vectors(fitting, node);
    // Only a bitcast to or from a NaN is left unfolded; a variable puts it off until run time.
    if (node->op == OP_BITCAST && args[0]->op == OP_CONSTANT)
        args[0] =
            ir_load(fitting->builder, ir_local(fitting->builder, "bits", args[0]->type, args[0]));
    if (node->op == OP_NEGATE && node->type->scalar == TYPE_UINT)
        return APPLY(fitting, OP_SUBTRACT, scalar_like(fitting, node, 0), args[0]);
    if ((node->op == OP_SHIFT_LEFT || node->op == OP_SHIFT_RIGHT) &&
        args[1]->type->scalar == TYPE_INT)
        args[1] = fit(fitting, ir_convert(fitting->builder, TYPE_UINT, args[1]));
    return node;
}

static Node *fit_glsl(const Fitting *fitting, Node *node) {
    Node **args = node->args;
    bool is_vector = node->type->kind == TYPE_VECTOR, is_float = node->type->scalar == TYPE_FLOAT;
    switch (node->op) {
    case OP_FMA:
        return APPLY(fitting, OP_ADD, APPLY(fitting, OP_MULTIPLY, args[0], args[1]), args[2]);
    case OP_SELECT:
        return !is_float && !type_is_scalar(args[2]->type) ? split(fitting, node) : node;
    case OP_AND:
    case OP_OR:
    case OP_COUNT_BITS:
    case OP_REVERSE_BITS:
    case OP_LOWEST_BIT:
    case OP_HIGHEST_BIT: return is_vector ? split(fitting, node) : node;
    case OP_DOT: {
        if (is_float)
            return node;
        Node *products = APPLY(fitting, OP_MULTIPLY, args[0], args[1]);
        Node *sum = part(fitting, products, 0);
        for (int i = 1; i < products->type->count; i++)
            sum = APPLY(fitting, OP_ADD, sum, part(fitting, products, i));
        return sum;
    }
    default: return node;
    }
}

static bool is_identity(const Node *swizzle) {
    for (int i = 0; i < swizzle->type->count; i++)
        if (swizzle->lanes[i] != i)
            return false;
    return swizzle->type == swizzle->args[0]->type;
}

// Cases so plain that neither language has an overload for them, or that read better without.
static Node *fit_trivial(const Fitting *fitting, Node *node) {
    Node **args = node->args;
    bool is_scalar = type_is_scalar(args[0]->type), is_unsigned = node->type->scalar == TYPE_UINT;
    switch (node->op) {
    case OP_SWIZZLE: return is_identity(node) ? args[0] : node;
    case OP_ANY:
    case OP_ALL: return is_scalar ? args[0] : node;
    case OP_DOT: return is_scalar ? APPLY(fitting, OP_MULTIPLY, args[0], args[1]) : node;
    case OP_ABS: return is_unsigned ? args[0] : node;
    case OP_SIGN:
        return is_unsigned ? APPLY(fitting, OP_MIN, args[0], scalar_like(fitting, node, 1)) : node;
    case OP_CONSTRUCT:
        if (node->type->kind == TYPE_VECTOR && !node->name && sole_scalar(fitting, node))
            node->arg_count = 1;
        return node;
    default: return node;
    }
}

Node *lower_operation(Program *program, Node *node, Language language) {
    if (!op_is_pure(node->op))
        return node;
    Node *folded = ir_fold(program, node);
    if (folded)
        return folded;

    Builder before = ir_before(program, node);
    Fitting fitting = {&before, program, language};
    Node *(*const steps[])(const Fitting *, Node *) = {
        fit_trivial, fit_constants, language == LANGUAGE_WGSL ? fit_wgsl : fit_glsl};
    for (size_t i = 0; i < G_N_ELEMENTS(steps); i++) {
        Node *replacement = steps[i](&fitting, node);
        if (replacement != node)
            return replacement;
    }
    OpShape shape = OPS[node->op].shape;
    if (node->type->kind == TYPE_VECTOR && (shape == SHAPE_EACH || shape == SHAPE_TEST))
        fit_widths(&fitting, node);
    return node;
}
