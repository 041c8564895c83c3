// The primitives of codes.def. Those that vector extensions cannot say are in a file for each
// processor, with IS_ANY, which tests a mask, and HAS_MINIMUM.
#pragma once

#include "cpu/kernels/vector.h"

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
UNARY(quad_left, QUAD_SHUFFLE(a, 0, 0, 2, 2))
UNARY(quad_right, QUAD_SHUFFLE(a, 1, 1, 3, 3))
UNARY(quad_top, QUAD_SHUFFLE(a, 0, 1, 0, 1))
UNARY(quad_bottom, QUAD_SHUFFLE(a, 2, 3, 2, 3))

#if defined(__wasm_simd128__)
#include "cpu/kernels/primitives/wasm.h"
#elif defined(__AVX2__)
#include "cpu/kernels/primitives/avx.h"
#elif defined(__SSE2__)
#include "cpu/kernels/primitives/sse2.h"
#elif defined(__aarch64__)
#include "cpu/kernels/primitives/neon.h"
#else
#error "The renderer needs x86-64, 64-bit Arm, or WebAssembly with SIMD."
#endif
