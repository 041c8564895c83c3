// The primitives of codes.def on the widest vector that the compiler's target has. Intrinsics stand
// only where vector extensions cannot say what is meant.
#pragma once

#include <math.h>
#include <stdint.h>

#include "cpu/tape/tape.h"

#if defined(__AVX512F__)
#define VECTOR_BYTES 64
#define X86(name) _mm512_##name
#elif defined(__AVX2__)
#define VECTOR_BYTES 32
#define X86(name) _mm256_##name
#elif defined(__SSE2__)
#define VECTOR_BYTES 16
#define X86(name) _mm_##name
#elif defined(__aarch64__)
#define VECTOR_BYTES 16
#else
#error "The renderer needs x86-64 or 64-bit Arm."
#endif

#ifdef X86
#include <immintrin.h>
#else
#include <arm_neon.h>
#endif

constexpr int VECTOR_LANES = VECTOR_BYTES / 4;

typedef float Vector __attribute__((vector_size(VECTOR_BYTES), may_alias));
typedef int32_t Ints __attribute__((vector_size(VECTOR_BYTES), may_alias));
typedef uint32_t Uints __attribute__((vector_size(VECTOR_BYTES), may_alias));
typedef double Doubles __attribute__((vector_size(VECTOR_BYTES * 2)));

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

UNARY(copy, a)
BINARY(bit_and, ((Uints)a & (Uints)b))
BINARY(bit_and_not, (~(Uints)a & (Uints)b))
BINARY(bit_or, (Uints)a | (Uints)b)
BINARY(bit_xor, (Uints)a ^ (Uints)b)
TERNARY(choose, bit_or(bit_and_not(c, a), bit_and(c, b)))
BINARY(shift_left, (Uints)a << (Uints)b)
BINARY(shift_uint, (Uints)a >> (Uints)b)
BINARY(shift_int, (Ints)a >> (Ints)b)
BINARY(add_int, (Uints)a + (Uints)b)
BINARY(sub_int, (Uints)a - (Uints)b)
BINARY(mul_int, ((Uints)a * (Uints)b))
BINARY(equal_int, (Ints)a == (Ints)b)
BINARY(greater_int, (Ints)a > (Ints)b)
UNARY(to_float, __builtin_convertvector((Ints)a, Vector))
BINARY(add, a + b)
BINARY(sub, a - b)
BINARY(mul, (a * b))
BINARY(divide, a / b)
BINARY(equal, a == b)
BINARY(not_equal, a != b)
BINARY(less, a < b)
BINARY(less_equal, a <= b)
UNARY(magnitude_of, (Uints)a << 1 >> 1)

#if VECTOR_BYTES == 64
#define EACH_QUAD(at, ...) \
    at(0, __VA_ARGS__), at(4, __VA_ARGS__), at(8, __VA_ARGS__), at(12, __VA_ARGS__)
#elif VECTOR_BYTES == 32
#define EACH_QUAD(at, ...) at(0, __VA_ARGS__), at(4, __VA_ARGS__)
#else
#define EACH_QUAD(at, ...) at(0, __VA_ARGS__)
#endif

// The same choice of lanes in each quad: 0 to 3 are those of a, and 4 to 7 those of b.
#define QUAD_LANE(first, lane) ((first) + (lane) % 4 + (lane) / 4 * VECTOR_LANES)
#define QUAD_AT(first, p, q, r, s) \
    QUAD_LANE(first, p), QUAD_LANE(first, q), QUAD_LANE(first, r), QUAD_LANE(first, s)
#define QUAD_MERGE(a, b, ...) __builtin_shufflevector(a, b, EACH_QUAD(QUAD_AT, __VA_ARGS__))
#define QUAD_SHUFFLE(a, ...) QUAD_MERGE(a, a, __VA_ARGS__)

UNARY(quad_left, QUAD_SHUFFLE(a, 0, 0, 2, 2))
UNARY(quad_right, QUAD_SHUFFLE(a, 1, 1, 3, 3))
UNARY(quad_top, QUAD_SHUFFLE(a, 0, 1, 0, 1))
UNARY(quad_bottom, QUAD_SHUFFLE(a, 2, 3, 2, 3))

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

#ifdef X86
UNARY(to_int, X86(cvttps_epi32)(a))
UNARY(square_root, X86(sqrt_ps)(a))
BINARY(lesser, X86(min_ps)(a, b))
BINARY(greater, X86(max_ps)(a, b))
#else
UNARY(to_int, vcvtq_s32_f32(a))
UNARY(square_root, vsqrtq_f32(a))
BINARY(lesser, choose(b, a, less(a, b)))
BINARY(greater, choose(b, a, less(b, a)))
#endif

#if VECTOR_BYTES == 64
#define HAS_MINIMUM(vector) true
BINARY(least, _mm512_range_ps(a, b, 4))
BINARY(greatest, _mm512_range_ps(a, b, 5))
#elif defined(X86)
#define HAS_MINIMUM(vector) false
BINARY(least, lesser(a, b))
BINARY(greatest, greater(a, b))
#else
#define HAS_MINIMUM(vector) true
BINARY(least, vminnmq_f32(a, b))
BINARY(greatest, vmaxnmq_f32(a, b))
#endif

#if VECTOR_BYTES > 16
typedef long long Longs __attribute__((vector_size(VECTOR_BYTES)));
BINARY(min_int, X86(min_epi32)((Longs)a, (Longs)b))
BINARY(max_int, X86(max_epi32)((Longs)a, (Longs)b))
BINARY(min_uint, X86(min_epu32)((Longs)a, (Longs)b))
BINARY(max_uint, X86(max_epu32)((Longs)a, (Longs)b))
#else
BINARY(min_int, choose(a, b, greater_int(a, b)))
BINARY(max_int, choose(b, a, greater_int(a, b)))
BINARY(min_uint, choose(a, b, (Vector)((Uints)a > (Uints)b)))
BINARY(max_uint, choose(b, a, (Vector)((Uints)a > (Uints)b)))
#endif

#if VECTOR_BYTES > 16
#if VECTOR_BYTES == 64
#define ROUND(a, way) _mm512_roundscale_ps(a, (way) | _MM_FROUND_NO_EXC)
#define IS_ANY(a) (_mm512_movepi32_mask((__m512i)(a)) != 0)
#else
#define ROUND(a, way) _mm256_round_ps(a, (way) | _MM_FROUND_NO_EXC)
#define IS_ANY(a) (_mm256_movemask_ps(a) != 0)
#endif
TERNARY(mul_add, X86(fmadd_ps)(a, b, c))
TERNARY(residue, X86(fmsub_ps)(a, b, c))
UNARY(round_down, ROUND(a, _MM_FROUND_TO_NEG_INF))
UNARY(round_up, ROUND(a, _MM_FROUND_TO_POS_INF))
UNARY(round_inward, ROUND(a, _MM_FROUND_TO_ZERO))
UNARY(round_even, ROUND(a, _MM_FROUND_TO_NEAREST_INT))

#elif defined(X86)
#define IS_ANY(a) (_mm_movemask_ps(a) != 0)
#define WIDE(a) __builtin_convertvector(a, Doubles)
TERNARY(mul_add, (a * b) + c)
TERNARY(residue, __builtin_convertvector(WIDE(a) * WIDE(b) - WIDE(c), Vector))

// From 2^23 up every float is whole, and below it SSE2 rounds by way of integers.
BINARY(whole_from, choose(a, bit_or(to_float(b), bit_and(a, number(-0.0F))),
                          less(magnitude_of(a), number(0x1p23F))))
UNARY(round_even, whole_from(a, (Vector)_mm_cvtps_epi32(a)))
UNARY(round_inward, whole_from(a, to_int(a)))
UNARY(round_down, round_inward(a) - bit_and(less(a, round_inward(a)), number(1)))
UNARY(round_up, -round_down(-a))

#else
#define IS_ANY(a) (vmaxvq_u32((uint32x4_t)(a)) != 0)
TERNARY(mul_add, vfmaq_f32(c, a, b))
TERNARY(residue, vfmaq_f32(-c, a, b))
UNARY(round_down, vrndmq_f32(a))
UNARY(round_up, vrndpq_f32(a))
UNARY(round_inward, vrndq_f32(a))
UNARY(round_even, vrndnq_f32(a))
#endif
