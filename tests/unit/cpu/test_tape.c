// Whole shaders, on every kernel set, against running the program one pixel at a time.
#include "drawing.h"

#include "ir/run.h"

static void check_shader(Arena *arena, const char *name, Scene scene, Log *log) {
    const char *path = arena_format(arena, TESTS_FOLDER "/unit/cpu/shaders/%s.wgsl", name);
    const Program *program = must_read_text(arena, path, nullptr);
    const float *rgba[KERNELS_AVX512 + 1];
    EACH_KERNELS(kernels)
    rgba[kernels] = sampled(arena, program, kernels, &scene, every_pixel(&scene), log);

    for (int pixel = 0; pixel < scene.width * scene.height; pixel++) {
        g_autoptr(Arena) scratch = arena_new();
        int x = pixel % scene.width, y = pixel / scene.width;
        RunInputs inputs = {.scene = &scene, .position = {x + 0.5, y + 0.5}};
        const double *expected = ir_run(scratch, program, program->entry, inputs);
        assert_non_null(expected);
        EACH_KERNELS(kernels)
        for (int i = 0; i < 4; i++)
            if (!is_near(rgba[kernels][pixel * 4 + i], expected[i], 1e-5))
                fail_msg("kernels %d: channel %d at %d, %d is %.9g, not %.9g", kernels, i, x, y,
                         rgba[kernels][pixel * 4 + i], expected[i]);
    }
}

TEST(jumps) {
    check_shader(arena, "jumps", (Scene){.width = 21, .height = 10}, log);
}

TEST(carries) {
    check_shader(arena, "carries", (Scene){.width = 9, .height = 2}, log);
}

TEST(counters) {
    check_shader(arena, "counters", (Scene){.width = 22, .height = 5}, log);
}

TEST(returns) {
    check_shader(arena, "returns", (Scene){.width = 5, .height = 5, .time = 1}, log);
}

TEST(indexes) {
    check_shader(arena, "indexes", (Scene){.width = 18, .height = 13}, log);
}

TEST(rates) {
    check_shader(arena, "rates", (Scene){.width = 70, .height = 9, .time = 2}, log);
}

TEST(crowded) {
    check_shader(arena, "crowded", (Scene){.width = 11, .height = 5}, log);
}

SUITE(test_tape, cmocka_unit_test(jumps), cmocka_unit_test(carries), cmocka_unit_test(counters),
      cmocka_unit_test(returns), cmocka_unit_test(indexes), cmocka_unit_test(rates),
      cmocka_unit_test(crowded))
