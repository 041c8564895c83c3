// The rest of primitives.h, for AVX2 and AVX-512.
#pragma once

#include <immintrin.h>

#if VECTOR_BYTES == 64
#define X86(name) _mm512_##name
#define ROUND(a, way) _mm512_roundscale_ps(a, (way) | _MM_FROUND_NO_EXC)
#define IS_ANY(a) (_mm512_movepi32_mask((__m512i)(a)) != 0)
#define HAS_MINIMUM(vector) true
BINARY(least, _mm512_range_ps(a, b, 4))
BINARY(greatest, _mm512_range_ps(a, b, 5))
#else
#define X86(name) _mm256_##name
#define ROUND(a, way) _mm256_round_ps(a, (way) | _MM_FROUND_NO_EXC)
#define IS_ANY(a) (_mm256_movemask_ps(a) != 0)
#define HAS_MINIMUM(vector) false
BINARY(least, _mm256_min_ps(a, b))
BINARY(greatest, _mm256_max_ps(a, b))
#endif

typedef long long Longs __attribute__((vector_size(VECTOR_BYTES)));

BINARY(min_int, X86(min_epi32)((Longs)a, (Longs)b))
BINARY(max_int, X86(max_epi32)((Longs)a, (Longs)b))
BINARY(min_uint, X86(min_epu32)((Longs)a, (Longs)b))
BINARY(max_uint, X86(max_epu32)((Longs)a, (Longs)b))
UNARY(to_int, X86(cvttps_epi32)(a))
UNARY(square_root, X86(sqrt_ps)(a))
BINARY(lesser, X86(min_ps)(a, b))
BINARY(greater, X86(max_ps)(a, b))
TERNARY(mul_add, X86(fmadd_ps)(a, b, c))
TERNARY(residue, X86(fmsub_ps)(a, b, c))
UNARY(round_down, ROUND(a, _MM_FROUND_TO_NEG_INF))
UNARY(round_up, ROUND(a, _MM_FROUND_TO_POS_INF))
UNARY(round_inward, ROUND(a, _MM_FROUND_TO_ZERO))
UNARY(round_even, ROUND(a, _MM_FROUND_TO_NEAREST_INT))
