// WGSL's expressions have the values that its specification gives them.
#include "unit/wgsl/reading.h"

typedef struct {
    const char *expression;
    double value;
} Example;

// Only as constant expressions do these keep their abstract types.
static const Example CONSTANTS[] = {
    {"7 / 2", 3},
    {"-7 / 2", -3},
    {"7 / 2.0", 3.5},
    {"-7 % 4", -3},
    {"1 + 2 * 3 - 4", 3},
    {"5--3", 8},
    {"(1 << 40) >> 38", 4},
    {"-9 >> 1", -5},
    {"~5 & 0xff", 250},
    {"(6 | 1) ^ 2", 5},
    {"0x100000000 - 0xffffffff", 1},
    {"-2147483648 + 1i", -2147483647},
    {"1e60 / 1e59", 10},
    {"(16777217.0 - 16777216.0) * 4", 4},
    {"(16777217f - 16777216f) * 4", 0},
    {"0x1.8p1 + 0xa + .5 + 1. + 1e-1f + 2h", 16.6},
    {"0x1e+1", 31},
    {"u32(3.9) + 0xffffffffu", 2},
    {"i32(-3.9)", -3},
    {"bool(2) && !bool(0.0)", 1},
    {"max(1, 2.5)", 2.5},
    {"abs(-3) + sign(-2) + clamp(9, 0, 4)", 6},
    {"sqrt(16) + pow(2, 3)", 12},
    {"dot(vec2(1, 2), vec2(3, 4)) / 2", 5},
    {"vec4(vec2(1, 2), 3.5, 4).wz.y", 3.5},
    {"vec3u(vec3(1, 2, 3)).b", 3},
    {"vec3().x + 1u", 1},
    {"array(1, 2.5, 3)[1]", 2.5},
    {"array(vec2(1, 2), vec2(3, 4u))[1].x", 3},
    {"array<array<i32, 2>, 1 + 1>(array(1, 2), array(3, 4))[1][0]", 3},
    {"(mat2x2(1, 2, 3, 4) * vec2(1, 1)).y", 6},
    {"mat2x3f()[1].z", 0},
    {"determinant(mat2x2(vec2(1, 2), vec2(3, 4)))", -2},
    {"select(1, 2.5, 3 > 2)", 2.5},
    {"select(1, 2, 1 < 2 || 3 > 4)", 2},
    {"bitcast<f32>(0x3fc00000)", 1.5},
    {"bitcast<f32>(0xbfc00000)", -1.5},
    {"countOneBits(-1)", 32},
    {"modf(2.25).fract", 0.25},
    {"pack4x8unorm(vec4(1, 0, 0, 0))", 255},
};

// Here `one` and `two` are 1 and 2, which only the running shader knows.
static const Example VARIABLES[] = {
    {"two / 4", 0.5},
    {"-5.5 % two", -1.5},
    {"-7 / i32(two)", -3},
    {"7 % (i32(one) - 1)", 0},
    {"1 << u32(two)", 4},
    {"u32(one) - 2", 4294967295},
    {"(vec2(two) + 1).y", 3},
    {"all(vec2(one, two) < vec2(3.0)) & any(!vec2(true, one > 2))", 1},
    {"array(4, 5, 6)[i32(two)]", 6},
    {"vec3(4, 5, 6)[u32(one)]", 5},
    {"select(vec2(1, 2), vec2(3, 4), vec2(one > 0, one < 0)).y", 2},
    {"(vec2(one, two) * mat3x2(1, 2, 3, 4, 5, 6)).z", 17},
    {"(mat2x2(one, 2, 3, 4) * mat2x2(1, 0, 0, two) * 2)[1].x", 12},
    {"transpose(mat3x2(one, 2, 3, 4, 5, 6))[1].z", 6},
    {"mix(vec2(0.0), vec2(8.0), one / 4).x", 2},
    {"saturate(vec2(two, -one)).x", 1},
    {"smoothstep(0, 4, one)", 0.15625},
    {"round(two + 0.5) + step(1, one) + fma(two, 3, 4)", 13},
    {"atan2(one, -1)", 3 * G_PI / 4},
    {"refract(vec2(0, -one), vec2(0, 1), 0.5).y", -1},
    {"faceForward(vec2(one), vec2(1.0), vec2(1.0)).x", -1},
    {"countLeadingZeros(u32(two)) + countTrailingZeros(u32(two))", 31},
    {"countLeadingZeros(-i32(one)) + countTrailingZeros(i32(one) - 1)", 32},
    {"countLeadingZeros(vec2(0, i32(one))).x", 32},
    {"firstLeadingBit(u32(two)) + reverseBits(u32(one) << 31)", 2},
    {"extractBits(0xf0 * i32(one), 4, 4)", -1},
    {"insertBits(vec2u(0xff), vec2(u32(two)), 4, 4).y", 0x2f},
    {"modf(vec2(-two - 0.25)).whole.y", -2},
    {"frexp(two * 3).fract + f32(frexp(two * 3).exp)", 3.75},
    {"ldexp(two, -3)", 0.25},
    {"quantizeToF16(vec2(2049 * one)).y", 2048},
    {"unpack2x16float(pack2x16float(vec2(one, two))).y", 2},
    {"unpack4x8snorm(pack4x8snorm(vec4(-two))).w", -1},
    {"unpack2x16unorm(pack2x16unorm(vec2(0, one))).y", 1},
    {"pack2x16snorm(vec2(one, 0))", 32767},
    {"pack4xU8(vec4(257, u32(two), 0, 0))", 513},
    {"pack4xU8Clamp(vec4(257, u32(two), 0, 0))", 767},
    {"unpack4xI8(pack4xI8(vec4(0, -i32(two), 0, 0))).y", -2},
    {"unpack4xI8(pack4xI8Clamp(vec4(0, 0, 0, -100 * i32(two)))).w", -128},
    {"unpack4xU8(0xff000000 * u32(one)).w", 255},
    {"dot4U8Packed(0x01ff, 0x0302 * u32(one))", 513},
    {"dot4I8Packed(0x01ff, 0x0302 * u32(one))", 1},
};

static void assert_values(Arena *arena, const Example *examples, size_t count, const char *head) {
    for (const Example *example = examples; example < examples + count; example++) {
        const char *body = arena_format(arena, "%s value = %s; return vec4(f32(value));", head,
                                        example->expression);
        double value = example->value;
        assert_color(arena, wgsl_module(arena, "", body), (double[]){value, value, value, value});
    }
}

TEST(constant_expressions) {
    assert_values(arena, CONSTANTS, G_N_ELEMENTS(CONSTANTS), "const");
}

TEST(run_time_expressions) {
    assert_values(arena, VARIABLES, G_N_ELEMENTS(VARIABLES),
                  "let one = at.x - 1; let two = at.x; let");
}

SUITE(test_wgsl_values, cmocka_unit_test(constant_expressions),
      cmocka_unit_test(run_time_expressions))
