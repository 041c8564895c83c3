// The rest of primitives.h, for any x86-64.
#pragma once

#include <emmintrin.h>

#define IS_ANY(a) (_mm_movemask_ps(a) != 0)
#define HAS_MINIMUM(vector) false

BINARY(min_int, choose(a, b, greater_int(a, b)))
BINARY(max_int, choose(b, a, greater_int(a, b)))
BINARY(min_uint, choose(a, b, (Vector)((Uints)a > (Uints)b)))
BINARY(max_uint, choose(b, a, (Vector)((Uints)a > (Uints)b)))
UNARY(to_int, _mm_cvttps_epi32(a))
UNARY(square_root, _mm_sqrt_ps(a))
BINARY(lesser, _mm_min_ps(a, b))
BINARY(greater, _mm_max_ps(a, b))
BINARY(least, lesser(a, b))
BINARY(greatest, greater(a, b))
TERNARY(mul_add, (a * b) + c)
TERNARY(residue, __builtin_convertvector(WIDE(a) * WIDE(b) - WIDE(c), Vector))

// From 2^23 up every float is whole, and below it SSE2 rounds by way of integers.
BINARY(whole_from, choose(a, bit_or(to_float(b), bit_and(a, number(-0.0F))),
                          less(bit_and_not(number(-0.0F), a), number(0x1p23F))))
UNARY(round_even, whole_from(a, (Vector)_mm_cvtps_epi32(a)))
UNARY(round_inward, whole_from(a, to_int(a)))
UNARY(round_down, round_inward(a) - bit_and(less(a, round_inward(a)), number(1)))
UNARY(round_up, -round_down(-a))
