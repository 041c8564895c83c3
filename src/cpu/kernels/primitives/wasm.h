// The rest of primitives.h, for WebAssembly.
#pragma once

#include <wasm_simd128.h>

#define IS_ANY(a) wasm_v128_any_true((v128_t)(a))
#define HAS_MINIMUM(vector) false

BINARY(min_int, wasm_i32x4_min((v128_t)a, (v128_t)b))
BINARY(max_int, wasm_i32x4_max((v128_t)a, (v128_t)b))
BINARY(min_uint, wasm_u32x4_min((v128_t)a, (v128_t)b))
BINARY(max_uint, wasm_u32x4_max((v128_t)a, (v128_t)b))
UNARY(to_int, wasm_i32x4_trunc_sat_f32x4((v128_t)a))
UNARY(square_root, wasm_f32x4_sqrt((v128_t)a))
BINARY(lesser, wasm_f32x4_pmin((v128_t)b, (v128_t)a))
BINARY(greater, wasm_f32x4_pmax((v128_t)b, (v128_t)a))
BINARY(least, lesser(a, b))
BINARY(greatest, greater(a, b))
UNARY(round_down, wasm_f32x4_floor((v128_t)a))
UNARY(round_up, wasm_f32x4_ceil((v128_t)a))
UNARY(round_inward, wasm_f32x4_trunc((v128_t)a))
UNARY(round_even, wasm_f32x4_nearest((v128_t)a))

// An engine without relaxed SIMD would refuse the whole program for one fused instruction, so only
// generated code has them. Doubles give the same sum, in all but one case in 2^29.
TERNARY(mul_add, __builtin_convertvector(WIDE(a) * WIDE(b) + WIDE(c), Vector))
TERNARY(residue, mul_add(a, b, -c))
