// Arithmetic on a frame's values. Sizes, steps and conditions are formulas, so that they are stated
// once and every executor only evaluates them.
#pragma once

#include "ir/scene.h"

typedef enum {
    FORMULA_NUMBER,
    FORMULA_VALUE, // a lane of an input, a parameter or a variable
    FORMULA_ADD,
    FORMULA_SUBTRACT,
    FORMULA_MULTIPLY,
    FORMULA_DIVIDE,
    FORMULA_MIN,
    FORMULA_MAX,
    FORMULA_POW,
    FORMULA_LESS, // 1 or 0
    FORMULA_FLOOR,
    FORMULA_CEIL,
    FORMULA_ABS,
    FORMULA_LOG2,
    FORMULA_SELECT, // the second operand if the first is not 0, and otherwise the third
    FORMULA_OP_COUNT
} FormulaOp;

typedef struct Formula Formula;
struct Formula {
    FormulaOp op;
    double number;
    const char *name;
    int lane;
    const Formula *args[3];
};

// The operation's name in descriptors, and how many operands it takes.
typedef struct {
    const char *name;
    int arity;
} FormulaInfo;

extern const FormulaInfo FORMULAS[FORMULA_OP_COUNT];

const Formula *formula_number(Arena *arena, double number);
const Formula *formula_value(Arena *arena, const char *name, int lane);

// FORMULA(arena, CEIL, FORMULA(arena, DIVIDE, width, step))
#define FORMULA(arena, operation, ...)                                                          \
    ((const Formula *)arena_copy(arena, &(Formula){FORMULA_##operation, .args = {__VA_ARGS__}}, \
                                 sizeof(Formula)))

// Whether it reads the value of that name. A formula that is nullptr reads nothing.
bool formula_reads(const Formula *formula, const char *name);

// `values` must hold every name that the formula reads.
double formula_evaluate(const Formula *formula, const Setting *values, int value_count);
