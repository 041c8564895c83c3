// Arithmetic on the bounds of numbers.
#pragma once

#include <math.h>

#include "ir/expand.h"

// Every value that a number can take, NaN apart. Either bound may be infinite, even an integer's.
typedef struct {
    double low, high;
    bool is_whole;
} Interval;

constexpr int MOST_TRACKED_LANES = 16;

// Scalars, vectors and matrices have an interval for each number. Nothing is known of other types.
static inline int tracked_lanes(const Type *type) {
    return type->scalar ? type->scalars : 0;
}

static inline Interval interval_point(double number) {
    return isnan(number) ? (Interval){-INFINITY, INFINITY, false}
                         : (Interval){number, number, number == floor(number)};
}

static inline Interval interval_any(TypeKind kind) {
    bool is_signed = kind == TYPE_INT || kind == TYPE_FLOAT;
    return (Interval){is_signed ? -INFINITY : 0, kind == TYPE_BOOL ? 1 : INFINITY,
                      kind != TYPE_FLOAT};
}

static inline Interval interval_join(Interval a, Interval b) {
    return (Interval){MIN(a.low, b.low), MAX(a.high, b.high), a.is_whole && b.is_whole};
}

static inline bool interval_holds(Interval interval, double number) {
    return interval.low <= number && number <= interval.high;
}

static inline Interval interval_magnitude(Interval a) {
    return (Interval){MAX(0, MAX(a.low, -a.high)), MAX(-a.low, a.high), a.is_whole};
}

// The result of one step. A selection's condition is not looked at.
Interval interval_step(Step step, Interval a, Interval b);

// The result of a pure node other than an index, all of whose operands are tracked. Operands that
// are given as one pointer are taken to be one value, whose square is not negative.
void interval_evaluate(const Node *node, const Interval *const *operands, Interval *result);
