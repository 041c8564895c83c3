// The rest of primitives.h, for 64-bit Arm.
#pragma once

#include <arm_neon.h>

#define IS_ANY(a) (vmaxvq_u32((uint32x4_t)(a)) != 0)
#define HAS_MINIMUM(vector) true

BINARY(min_int, vminq_s32((int32x4_t)a, (int32x4_t)b))
BINARY(max_int, vmaxq_s32((int32x4_t)a, (int32x4_t)b))
BINARY(min_uint, vminq_u32((uint32x4_t)a, (uint32x4_t)b))
BINARY(max_uint, vmaxq_u32((uint32x4_t)a, (uint32x4_t)b))
UNARY(to_int, vcvtq_s32_f32(a))
UNARY(square_root, vsqrtq_f32(a))
BINARY(lesser, choose(b, a, less(a, b)))
BINARY(greater, choose(b, a, less(b, a)))
BINARY(least, vminnmq_f32(a, b))
BINARY(greatest, vmaxnmq_f32(a, b))
TERNARY(mul_add, vfmaq_f32(c, a, b))
TERNARY(residue, vfmaq_f32(-c, a, b))
UNARY(round_down, vrndmq_f32(a))
UNARY(round_up, vrndpq_f32(a))
UNARY(round_inward, vrndq_f32(a))
UNARY(round_even, vrndnq_f32(a))
