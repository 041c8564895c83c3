// A node's cost is that of the steps that it expands to.
#include "cpu/costs.h"

#include "ir/expand.h"

// Beyond the 1 that any other step costs. GPUs run a transcendental at a quarter of the full rate,
// build the rarer ones from many steps, and fold a sign into the instruction that reads it.
static const double EXTRA[OP_COUNT] = {
    [OP_NEGATE] = -1, [OP_ABS] = -1,  [OP_BITCAST] = -1, [OP_DIVIDE] = 4, [OP_REMAINDER] = 16,
    [OP_SQRT] = 3,    [OP_SIN] = 4,   [OP_COS] = 4,      [OP_TAN] = 13,   [OP_INVERSE_SQRT] = 3,
    [OP_ASIN] = 15,   [OP_ACOS] = 15, [OP_ATAN] = 19,    [OP_ATAN2] = 27, [OP_SINH] = 12,
    [OP_COSH] = 12,   [OP_TANH] = 15, [OP_ASINH] = 13,   [OP_ACOSH] = 13, [OP_ATANH] = 13,
    [OP_POW] = 8,     [OP_EXP] = 4,   [OP_EXP2] = 3,     [OP_LOG] = 4,    [OP_LOG2] = 3,
};

constexpr int TEXTURE_COST = 16;
constexpr int UNKNOWN_INDEX_COST = 4;
constexpr int DERIVATIVE_COST = 2;

static Lane ignore_constant(void *, TypeKind, double) {
    return 0;
}

static Lane count_step(void *total, Step step) {
    *(double *)total += 1 + EXTRA[step.op];
    return 0;
}

static double arithmetic_cost(const Node *node) {
    static const Lane UNUSED[16];
    Operand operands[3];
    for (int i = 0; i < node->arg_count; i++)
        operands[i] = (Operand){node->args[i]->type, UNUSED};
    double total = 0;
    Lane result[16];
    ir_expand(&(Expander){&total, ignore_constant, count_step}, node, operands, result);
    return total;
}

double node_cost(const Node *node) {
    if (node->op == OP_IF || node->op == OP_SWITCH || node->op == OP_TEXTURE_SIZE)
        return 1;
    if (node->op == OP_INDEX)
        return node->args[1]->op == OP_CONSTANT ? 0 : UNKNOWN_INDEX_COST;
    if (node->op == OP_SELECT)
        return node->type->scalars;
    OpFamily family = OPS[node->op].family;
    if (family == FAMILY_DERIVATIVE)
        return node->type->scalars * DERIVATIVE_COST * (node->op == OP_FWIDTH ? 2 : 1);
    if (family == FAMILY_LOOKUP)
        return TEXTURE_COST;
    return op_is_pure(node->op) && family != FAMILY_PART ? arithmetic_cost(node) : 0;
}
