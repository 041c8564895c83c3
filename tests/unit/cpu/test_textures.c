// Texture lookups, on a picture whose red channel makes each answer easy to work out.
#include "drawing.h"

// clang-format off
static const float REDS[8] = {0,   40,  80,  120,
                              200, 240, 160, 120};
// clang-format on

// What a lookup gives at pixel 0, 0, with red scaled back to bytes.
static void check(Arena *arena, Texture how, const char *lookup, float expected, Log *log) {
    const char *text = arena_format(
        arena,
        "@group(0) @binding(0) var t: texture_2d<f32>; @group(0) @binding(1) var s: sampler;\n"
        "@fragment fn main(@builtin(position) p: vec4f) -> @location(0) vec4f { return %s; }",
        lookup);
    const Program *program = must_read_text(arena, "test.wgsl", text);
    uint8_t bytes[8][4] = {};
    float floats[8][4] = {};
    for (int i = 0; i < 8; i++) {
        bytes[i][0] = (uint8_t)REDS[i];
        floats[i][0] = REDS[i] / 255;
    }
    Scene scene = {.width = 1, .height = 1};
    for (int is_float = 0; is_float < 2; is_float++) {
        how.image = (Image){4, 2, is_float ? nullptr : bytes[0]};
        how.texels = is_float ? floats[0] : nullptr;
        *program->textures.items[0]->texture = how;
        EACH_KERNELS(kernels) {
            float red = *sampled(arena, program, kernels, &scene, every_pixel(&scene), log) * 255;
            if (!is_near(red, expected, 1e-4))
                fail_msg("kernels %d: %s is %g, not %g", kernels, lookup, red, expected);
        }
    }
}

TEST(filters) {
    const char *between = "textureSample(t, s, vec2f(0.3125, 0.375))";
    check(arena, (Texture){.filter = FILTER_NEAREST}, between, 40, log);
    check(arena, (Texture){.filter = FILTER_LINEAR}, between, 80, log);
    check(arena, (Texture){.filter = FILTER_LINEAR, .bottom_up = true}, between, 180, log);
}

TEST(wraps) {
    const char *outside = "textureSample(t, s, vec2f(-0.375, 0.25))";
    check(arena, (Texture){.wrap = WRAP_REPEAT}, outside, 80, log);
    check(arena, (Texture){.wrap = WRAP_CLAMP}, outside, 0, log);
    check(arena, (Texture){.wrap = WRAP_MIRROR}, outside, 40, log);
    check(arena, (Texture){.wrap = WRAP_CLAMP}, "textureSample(t, s, vec2f(1e30, sqrt(-p.x)))", 120,
          log);
}

TEST(mipmaps) {
    Texture mipmapped = {.filter = FILTER_MIPMAP};
    check(arena, mipmapped, "textureSampleLevel(t, s, vec2f(0.125, 0.25), 0.25)", 30, log);
    check(arena, mipmapped, "textureSampleLevel(t, s, vec2f(0.125, 0.25), 9)", 120, log);
    check(arena, mipmapped, "textureSample(t, s, (p.xy - 0.5) / 8 + vec2f(0.125, 0.25))", 0, log);
    check(arena, mipmapped, "textureSample(t, s, (p.xy - 0.5) / 2 + vec2f(0.125, 0.25))", 120, log);
    check(arena, mipmapped, "textureSampleBias(t, s, (p.xy - 0.5) / 4 + vec2f(0.125, 0.25), 0.5)",
          60, log);
    check(arena, mipmapped, "textureSampleGrad(t, s, vec2f(0.125, 0.25), vec2f(0), vec2f(0, 1))",
          120, log);
    check(arena, (Texture){.filter = FILTER_LINEAR},
          "textureSampleLevel(t, s, vec2f(0.125, 0.25), 1)", 0, log);
}

// Only the quad's far row has a step across it, and the level comes from the near one.
TEST(a_quad_has_one_level) {
    check(arena, (Texture){.filter = FILTER_MIPMAP},
          "dpdy(textureSample(t, s, vec2f(0.125 + floor(p.x) * floor(p.y), 0.25)))", 0, log);
}

TEST(fetches_and_sizes) {
    check(arena, (Texture){}, "textureLoad(t, vec2i(2, 1), 0)", 160, log);
    check(arena, (Texture){.bottom_up = true}, "textureLoad(t, vec2i(2, 1), 0)", 80, log);
    check(arena, (Texture){}, "textureLoad(t, vec2i(1, 0), 1)", 120, log);
    check(arena, (Texture){}, "textureLoad(t, vec2i(4, 1), 0)", 0, log);
    check(arena, (Texture){}, "vec4f(textureDimensions(t, 1).xyxy)", 2 * 255, log);
}

SUITE(test_textures, cmocka_unit_test(filters), cmocka_unit_test(wraps), cmocka_unit_test(mipmaps),
      cmocka_unit_test(a_quad_has_one_level), cmocka_unit_test(fetches_and_sizes))
