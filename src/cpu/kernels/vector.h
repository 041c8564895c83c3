// The widest vector that the compiler's target has, in its vector extensions.
#pragma once

#include "cpu/tape/tape.h"

#if defined(__AVX512F__)
#define VECTOR_BYTES 64
#define EACH_QUAD(at, ...) \
    at(0, __VA_ARGS__), at(4, __VA_ARGS__), at(8, __VA_ARGS__), at(12, __VA_ARGS__)
#elif defined(__AVX2__)
#define VECTOR_BYTES 32
#define EACH_QUAD(at, ...) at(0, __VA_ARGS__), at(4, __VA_ARGS__)
#else
#define VECTOR_BYTES 16
#define EACH_QUAD(at, ...) at(0, __VA_ARGS__)
#endif

constexpr int VECTOR_LANES = VECTOR_BYTES / 4;
constexpr int PARTS = SLOT_BYTES / VECTOR_BYTES; // vectors in a slot

typedef float Vector __attribute__((vector_size(VECTOR_BYTES), may_alias));
typedef int32_t Ints __attribute__((vector_size(VECTOR_BYTES), may_alias));
typedef uint32_t Uints __attribute__((vector_size(VECTOR_BYTES), may_alias));
typedef double Doubles __attribute__((vector_size(VECTOR_BYTES * 2)));

#define WIDE(a) __builtin_convertvector(a, Doubles)

#define INLINE static inline __attribute__((always_inline))
#define UNARY(name, result)        \
    INLINE Vector name(Vector a) { \
        return (Vector)(result);   \
    }
#define BINARY(name, result)                 \
    INLINE Vector name(Vector a, Vector b) { \
        return (Vector)(result);             \
    }
#define TERNARY(name, result)                          \
    INLINE Vector name(Vector a, Vector b, Vector c) { \
        return (Vector)(result);                       \
    }

INLINE Vector bits(uint32_t pattern) {
    return (Vector)((Uints){} + pattern);
}

INLINE Vector number(float value) {
    return value - (Vector){};
}

// The same choice of lanes in each quad: 0 to 3 are those of a, and 4 to 7 those of b.
#define QUAD_LANE(first, lane) ((first) + (lane) % 4 + (lane) / 4 * VECTOR_LANES)
#define QUAD_AT(first, p, q, r, s) \
    QUAD_LANE(first, p), QUAD_LANE(first, q), QUAD_LANE(first, r), QUAD_LANE(first, s)
#define QUAD_MERGE(a, b, ...) __builtin_shufflevector(a, b, EACH_QUAD(QUAD_AT, __VA_ARGS__))
#define QUAD_SHUFFLE(a, ...) QUAD_MERGE(a, a, __VA_ARGS__)

// In each quad, lane j of vector i changes places with lane i of vector j.
INLINE void transpose(Vector rows[4]) {
    Vector low[2], high[2];
    UNROLLED for (int i = 0; i < 2; i++) {
        low[i] = QUAD_MERGE(rows[2 * i], rows[2 * i + 1], 0, 4, 1, 5);
        high[i] = QUAD_MERGE(rows[2 * i], rows[2 * i + 1], 2, 6, 3, 7);
    }
    rows[0] = QUAD_MERGE(low[0], low[1], 0, 1, 4, 5);
    rows[1] = QUAD_MERGE(low[0], low[1], 2, 3, 6, 7);
    rows[2] = QUAD_MERGE(high[0], high[1], 0, 1, 4, 5);
    rows[3] = QUAD_MERGE(high[0], high[1], 2, 3, 6, 7);
}
