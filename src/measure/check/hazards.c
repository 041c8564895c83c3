// One row for each hazard, with the test that finds it as the shader runs.
#include "measure/check/hazards.h"

#include "ir/build.h"

constexpr int FLOATS = 1 << TYPE_FLOAT;
constexpr int INTS = 1 << TYPE_INT;
constexpr int UINTS = 1 << TYPE_UINT;
constexpr int ALL_KINDS = -1;

// Drivers that work from exp(2x) overflow from here.
constexpr int LARGEST_TANH = 44;

static Node *compare(Builder *builder, Op op, Node *value, double number) {
    return IR(builder, op, value, ir_filled(builder->program, value->type, number));
}

static Node *is_outside(Builder *builder, Node *integer, int count) {
    return compare(builder, OP_GREATER_EQUAL, ir_convert(builder, TYPE_UINT, integer), count);
}

static Node *has_reversed_edges(Builder *builder, Node *const *args) {
    return IR(builder, OP_GREATER, args[0], args[1]);
}

static Node *has_reversed_bounds(Builder *builder, Node *const *args) {
    return has_reversed_edges(builder, args + 1);
}

static Node *overflows_tanh(Builder *builder, Node *const *args) {
    return compare(builder, OP_GREATER, IR(builder, OP_ABS, args[0]), LARGEST_TANH);
}

static Node *is_at_origin(Builder *builder, Node *const *args) {
    Node *size = IR(builder, OP_MAX, IR(builder, OP_ABS, args[0]), IR(builder, OP_ABS, args[1]));
    return compare(builder, OP_EQUAL, size, 0);
}

static Node *has_zero_divisor(Builder *builder, Node *const *args) {
    return compare(builder, OP_EQUAL, args[1], 0);
}

static Node *has_bad_remainder(Builder *builder, Node *const *args) {
    return IR(builder, OP_OR, compare(builder, OP_LESS, args[0], 0),
              compare(builder, OP_LESS_EQUAL, args[1], 0));
}

static Node *shifts_too_far(Builder *builder, Node *const *args) {
    return is_outside(builder, args[1], 32);
}

static Node *is_negative(Builder *builder, Node *const *args) {
    return compare(builder, OP_LESS_EQUAL, args[0], -1);
}

static Node *is_past_the_end(Builder *builder, Node *const *args) {
    return is_outside(builder, args[1], args[0]->type->count);
}

typedef struct {
    Op op;
    int operand_kinds, result_kinds; // bit k for TypeKind k; the operand is the last one
    Node *(*holds)(Builder *builder, Node *const *args);
    const char *cause;
} Hazard;

static const Hazard HAZARDS[] = {
    {OP_SMOOTHSTEP, FLOATS, FLOATS, has_reversed_edges, "smoothstep with its edges reversed"},
    {OP_CLAMP, FLOATS, FLOATS, has_reversed_bounds, "clamp with its bounds reversed"},
    {OP_TANH, FLOATS, FLOATS, overflows_tanh, "tanh of a large number"},
    {OP_ATAN2, FLOATS, FLOATS, is_at_origin, "the angle of a zero vector"},
    {OP_DIVIDE, INTS | UINTS, ALL_KINDS, has_zero_divisor, "an integer divided by zero"},
    {OP_REMAINDER, INTS, INTS, has_bad_remainder, "% of a negative integer, or by zero"},
    {OP_REMAINDER, UINTS, UINTS, has_zero_divisor, "% by zero"},
    {OP_SHIFT_LEFT, ALL_KINDS, ALL_KINDS, shifts_too_far, "a shift outside 0 to 31"},
    {OP_SHIFT_RIGHT, ALL_KINDS, ALL_KINDS, shifts_too_far, "a shift outside 0 to 31"},
    {OP_CONVERT, FLOATS, UINTS, is_negative, "a negative float made unsigned"},
    {OP_INDEX, ALL_KINDS, ALL_KINDS, is_past_the_end, "an index out of range"},
};

static const Hazard *find_hazard(const Node *node) {
    if (node->op == OP_INDEX && node->args[1]->op == OP_CONSTANT)
        return nullptr;
    for (const Hazard *hazard = HAZARDS; hazard < HAZARDS + G_N_ELEMENTS(HAZARDS); hazard++)
        if (hazard->op == node->op && hazard->result_kinds & 1 << node->type->scalar &&
            hazard->operand_kinds & 1 << node->args[node->arg_count - 1]->type->scalar)
            return hazard;
    return nullptr;
}

const char *hazard_at(const Node *node) {
    const Hazard *hazard = find_hazard(node);
    return hazard ? hazard->cause : nullptr;
}

Node *hazard_trap(Program *program, Node *node) {
    Builder builder = ir_before(program, node);
    Node *holds = IR(&builder, OP_ANY, find_hazard(node)->holds(&builder, node->args));
    Node *zero_or_minus_one = IR(&builder, OP_NEGATE, ir_convert(&builder, TYPE_FLOAT, holds));
    Node *trap = IR(&builder, OP_SQRT, zero_or_minus_one);
    Node **last = &node->args[node->arg_count - 1];
    *last = IR(&builder, OP_ADD, *last, ir_convert(&builder, (*last)->type->scalar, trap));
    return trap;
}
