// Evaluating operations at compile time. Every kind of number is held exactly in a double.
#pragma once

#include "ir/expand.h"

typedef enum {
    PRECISION_FLOAT,  // floats round to 32 bits after each step
    PRECISION_DOUBLE, // they do not, as WGSL's abstract floats
} Precision;

// Rounds a float, wraps an integer, or makes a boolean 0 or 1.
double ir_round(TypeKind kind, double number);

// One step. Floats follow IEEE 754, except that min and max prefer a number to a NaN, and pow of a
// negative base is NaN.
double ir_evaluate_step(Step step, const double args[3], Precision precision);

// The flattened value of a pure node (see ir_expand; an index too), given its operands' values.
// False when a step was not finite.
bool ir_evaluate(const Node *node, const double *const *operands, Precision precision,
                 double *result);

// The constant that a pure node of constants comes to, or nullptr. It may hold infinities or NaNs.
Node *ir_fold(Program *program, const Node *node);
