// Texture lookups, on a picture whose red channel makes each answer easy to work out.
#include "drawing.h"

// clang-format off
static const float REDS[8] = {0,   40,  80,  120,
                              200, 240, 160, 120};
// clang-format on

static const Program *lookup_program(Arena *arena, const char *lookup) {
    const char *text = arena_format(
        arena,
        "@group(0) @binding(0) var t: texture_2d<f32>; @group(0) @binding(1) var s: sampler;\n"
        "@fragment fn main(@builtin(position) p: vec4f) -> @location(0) vec4f { return %s; }",
        lookup);
    return must_read_text(arena, "test.wgsl", text);
}

// What a lookup gives at pixel 0, 0, with red scaled back to bytes.
static void check(Arena *arena, Texture how, const char *lookup, float expected, Log *log) {
    const Program *program = lookup_program(arena, lookup);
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

// The second level is 0 and 200 here, and the lookup is a quarter of a texel past the last centre.
TEST(mipmaps_wrap) {
    const Program *program =
        lookup_program(arena, "textureSampleLevel(t, s, vec2f(0.875, 0.5), 1)");
    uint8_t bytes[4][4] = {{0}, {0}, {200}, {200}};
    Scene scene = {
        .width = 1, .height = 1, .bitmaps = &(Bitmap){4, 1, {0, 0, 4, 1}, .bytes = bytes[0]}};
    for (Wrap wrap = WRAP_REPEAT; wrap <= WRAP_MIRROR; wrap++) {
        *program->textures.items[0]->texture = (Texture){.filter = FILTER_MIPMAP, .wrap = wrap};
        EACH_KERNELS(kernels)
        assert_float_equal(*sampled(arena, program, kernels, &scene, every_pixel(&scene), log) *
                               255,
                           wrap == WRAP_REPEAT ? 150 : 200, 1e-3);
    }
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

static int wrapped(Wrap wrap, int index, int size) {
    int period = wrap == WRAP_MIRROR ? 2 * size : size, within = (index % period + period) % period;
    return wrap == WRAP_CLAMP ? CLAMP(index, 0, size - 1) : MIN(within, 2 * size - 1 - within);
}

static double held_number(const Bitmap *bitmap, int x, int y, int channel) {
    Rect held = bitmap->held;
    int at =
        CLAMP(y - held.y, 0, held.height - 1) * held.width + CLAMP(x - held.x, 0, held.width - 1);
    return bitmap->bytes ? bitmap->bytes[at * 4 + channel] / 255.0
                         : bitmap->floats[at * 4 + channel];
}

// OpenGL's rule for one level, at a place in texels.
static double filtered(const Bitmap *bitmap, const Texture *how, double x, double y, int channel) {
    double sum = 0;
    for (int corner = 0; corner < 4; corner++) {
        double column = floor(x - 0.5) + corner % 2, row = floor(y - 0.5) + (corner >= 2);
        double weight = how->filter == FILTER_NEAREST
                            ? column == floor(x) && row == floor(y)
                            : (1 - fabs(x - 0.5 - column)) * (1 - fabs(y - 0.5 - row));
        sum += weight * held_number(bitmap, wrapped(how->wrap, (int)column, bitmap->width),
                                    wrapped(how->wrap, (int)row, bitmap->height), channel);
    }
    return sum;
}

static Bitmap random_bitmap(Arena *arena, Rect held, bool has_floats) {
    g_autoptr(GRand) dice = g_rand_new_with_seed(1);
    // Not from the arena's blocks, so that the sanitizer sees a read past the end.
    int count = held.width * held.height * 4;
    uint8_t *bytes = arena_own(arena, g_new(uint8_t, count), g_free);
    float *floats = arena_own(arena, g_new(float, count), g_free);
    for (int i = 0; i < count; i++)
        floats[i] = (float)(bytes[i] = g_rand_int(dice)) / 100 - 1;
    return (Bitmap){13, 7, held, .bytes = has_floats ? nullptr : bytes,
                    .floats = has_floats ? floats : nullptr};
}

// The lattice is in texels: it starts outside the bitmap, and the second falls on the centres.
TEST(every_lane_reads_its_own_texels_of_a_bitmap) {
    static const Lattice LATTICES[] = {{70, 21, -19.95F, -8.93F, 0.7F, 1.1F},
                                       {30, 12, -7.5F, -2.5F, 1, 1}};
    static const Rect HELD[] = {{0, 0, 13, 7}, {3, 2, 8, 4}, {5, 1, 1, 1}};
    const Program *program = lookup_program(arena, "textureSample(t, s, p.xy / vec2f(13, 7))");
    Texture *how = program->textures.items[0]->texture;
    for (int i = 0; i < 2 * 3 * 2 * 3 * 2; i++) {
        *how = (Texture){.filter = i % 2 ? FILTER_LINEAR : FILTER_NEAREST, .wrap = i / 2 % 3};
        Bitmap bitmap = random_bitmap(arena, HELD[i / 6 % 3], i / 18 % 2);
        Lattice lattice = LATTICES[i / 36];
        EACH_KERNELS(kernels) {
            const float *rgba =
                sampled(arena, program, kernels, &(Scene){.bitmaps = &bitmap}, lattice, log);
            for (int at = 0; at < lattice.columns * lattice.rows * 4; at++) {
                int column = at / 4 % lattice.columns, row = at / 4 / lattice.columns;
                double expected = filtered(&bitmap, how, lattice.x + column * lattice.step_x,
                                           lattice.y + row * lattice.step_y, at % 4);
                if (!is_near(rgba[at], expected, 1e-4))
                    fail_msg("case %d, kernels %d: %g at %d, %d, not %g", i, kernels, rgba[at],
                             column, row, expected);
            }
        }
    }
}

TEST(lanes_of_one_group_read_different_levels) {
    const Program *program = lookup_program(
        arena, "vec4f(textureSampleLevel(t, s, vec2f(0.125, 0.25), floor(p.x) / 4).r,"
               "      textureLoad(t, vec2i(0), i32(p.x) - 1).r, textureLoad(t, vec2i(0), 1).r, 0)");
    static const float EXPECTED[5][3] = {
        {0, 0, 120}, {30, 0, 120}, {60, 120, 120}, {90, 120, 120}, {120, 0, 120}};
    float floats[8][4] = {};
    for (int i = 0; i < 8; i++)
        floats[i][0] = REDS[i];
    Scene scene = {
        .width = 5, .height = 1, .bitmaps = &(Bitmap){4, 2, {0, 0, 4, 2}, .floats = floats[0]}};
    *program->textures.items[0]->texture = (Texture){.filter = FILTER_MIPMAP};
    EACH_KERNELS(kernels) {
        const float *rgba = sampled(arena, program, kernels, &scene, every_pixel(&scene), log);
        for (int x = 0; x < scene.width; x++)
            assert_memory_equal(&rgba[x * 4], EXPECTED[x], sizeof EXPECTED[x]);
    }
}

SUITE(test_textures, cmocka_unit_test(filters), cmocka_unit_test(wraps), cmocka_unit_test(mipmaps),
      cmocka_unit_test(mipmaps_wrap), cmocka_unit_test(a_quad_has_one_level),
      cmocka_unit_test(fetches_and_sizes),
      cmocka_unit_test(every_lane_reads_its_own_texels_of_a_bitmap),
      cmocka_unit_test(lanes_of_one_group_read_different_levels))
