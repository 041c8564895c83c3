#include "frame/formula.h"

#include <math.h>

// web/runtime/gpu/formula.js has the same operations under these names.
const FormulaInfo FORMULAS[FORMULA_OP_COUNT] = {
    [FORMULA_ADD] = {"+", 2},     [FORMULA_SUBTRACT] = {"-", 2}, [FORMULA_MULTIPLY] = {"*", 2},
    [FORMULA_DIVIDE] = {"/", 2},  [FORMULA_MIN] = {"min", 2},    [FORMULA_MAX] = {"max", 2},
    [FORMULA_POW] = {"pow", 2},   [FORMULA_LESS] = {"<", 2},     [FORMULA_FLOOR] = {"floor", 1},
    [FORMULA_CEIL] = {"ceil", 1}, [FORMULA_ABS] = {"abs", 1},    [FORMULA_LOG2] = {"log2", 1},
    [FORMULA_SELECT] = {"?", 3},
};

const Formula *formula_number(Arena *arena, double number) {
    return arena_copy(arena, &(Formula){FORMULA_NUMBER, .number = number}, sizeof(Formula));
}

const Formula *formula_value(Arena *arena, const char *name, int lane) {
    return arena_copy(arena, &(Formula){FORMULA_VALUE, .name = name, .lane = lane},
                      sizeof(Formula));
}

bool formula_reads(const Formula *formula, const char *name) {
    if (!formula)
        return false;
    if (formula->op == FORMULA_VALUE)
        return g_str_equal(formula->name, name);
    return formula_reads(formula->args[0], name) || formula_reads(formula->args[1], name) ||
           formula_reads(formula->args[2], name);
}

static double look_up(const Formula *leaf, const Setting *values, int count) {
    for (int i = 0; i < count; i++)
        if (g_str_equal(values[i].name, leaf->name))
            return values[i].value[leaf->lane];
    return NAN;
}

double formula_evaluate(const Formula *formula, const Setting *values, int value_count) {
    double args[3] = {};
    for (int i = 0; i < FORMULAS[formula->op].arity; i++)
        args[i] = formula_evaluate(formula->args[i], values, value_count);
    double a = args[0], b = args[1];
    switch (formula->op) {
    case FORMULA_VALUE: return look_up(formula, values, value_count);
    case FORMULA_ADD: return a + b;
    case FORMULA_SUBTRACT: return a - b;
    case FORMULA_MULTIPLY: return a * b;
    case FORMULA_DIVIDE: return a / b;
    case FORMULA_MIN: return isunordered(a, b) ? NAN : fmin(a, b);
    case FORMULA_MAX: return isunordered(a, b) ? NAN : fmax(a, b);
    case FORMULA_POW: return pow(a, b);
    case FORMULA_LESS: return a < b;
    case FORMULA_FLOOR: return floor(a);
    case FORMULA_CEIL: return ceil(a);
    case FORMULA_ABS: return fabs(a);
    case FORMULA_LOG2: return log2(a);
    case FORMULA_SELECT: return fabs(a) > 0 ? b : args[2];
    default: return formula->number;
    }
}
