// Random programs draw one picture: interpreted with the arithmetic of constant folding, on every
// set of kernels, simplified, and read back from each writer. `scrim-random SEED wgsl` prints one.
#include <math.h>

#include "ir/passes.h"
#include "random/generator.h"
#include "support/drawing.h"

static const Scene SCENE = {.width = PICTURE_SIDE, .height = PICTURE_SIDE};

static void interpret(const Program *program, uint8_t picture[PICTURE_BYTES]) {
    for (int pixel = 0; pixel < PICTURE_SIDE * PICTURE_SIDE; pixel++) {
        g_autoptr(Arena) arena = arena_new();
        int row = pixel / PICTURE_SIDE, column = pixel % PICTURE_SIDE;
        double y = program->origin == ORIGIN_TOP_LEFT ? row + 0.5 : PICTURE_SIDE - row - 0.5;
        const double *color = ir_run(arena, program, program->entry,
                                     (RunInputs){.scene = &SCENE, .position = {column + 0.5, y}});
        assert_non_null(color);
        for (int i = 0; i < 4; i++)
            picture[4 * pixel + i] = (uint8_t)lrint(color[i] * 255);
    }
}

typedef struct {
    Arena *arena;
    guint32 seed;
    uint8_t expected[PICTURE_BYTES];
    int faults;
} Trial;

// Goes on after a fault, so that a long run lists them all.
static void compare(Trial *trial, const char *way, const Program *program, Kernels kernels,
                    Log *log) {
    uint8_t picture[PICTURE_BYTES];
    bool is_drawn = program && draw_picture(trial->arena, program, &SCENE, kernels, picture, log);
    if (is_drawn && pictures_agree(picture, trial->expected))
        return;
    print_error("seed %u, %s: %s\n", trial->seed, way,
                is_drawn ? "another picture" : log_first_error(log)->text);
    trial->faults++;
}

static void compare_written(Trial *trial, const char *way, const Program *program,
                            Language language) {
    g_autoptr(Log) log = scrim_log_new();
    compare(trial, way, read_back(trial->arena, program, language, log), KERNELS_BEST, log);
}

static int count_faults(guint32 seed, Log *log) {
    static const char *const KERNEL_NAMES[] = {
        [KERNELS_BASELINE] = "baseline", [KERNELS_AVX2] = "AVX2", [KERNELS_AVX512] = "AVX-512"};
    g_autoptr(Arena) arena = arena_new();
    Trial trial = {.arena = arena, .seed = seed};
    Program *program = random_program(arena, seed);
    if (ir_verify(program))
        fail_msg("seed %u: %s", seed, ir_verify(program));
    interpret(program, trial.expected);
    for (Kernels kernels = KERNELS_BASELINE; kernels <= KERNELS_AVX512; kernels++)
        if (kernels_available(kernels))
            compare(&trial, KERNEL_NAMES[kernels], program, kernels, log);

    ir_simplify(program);
    ir_prune(program);
    if (ir_verify(program))
        fail_msg("seed %u, simplified: %s", seed, ir_verify(program));
    compare(&trial, "simplified", program, KERNELS_BEST, log);
    compare_written(&trial, "WGSL", program, LANGUAGE_WGSL);
    compare_written(&trial, "GLSL", program, LANGUAGE_GLSL);
    return trial.faults;
}

TEST(every_way_draws_the_same) {
    int faults = 0;
    EACH_SEED(seed, 12)
    faults += count_faults(seed, log);
    assert_int_equal(faults, 0);
}

// Otherwise the test above could pass on flat pictures.
TEST(pixels_differ) {
    int varied = 0;
    for (guint32 seed = 1; seed <= 4; seed++) {
        uint8_t picture[PICTURE_BYTES];
        interpret(random_program(arena, seed), picture);
        varied += memcmp(picture, picture + 4, PICTURE_BYTES - 4) != 0;
    }
    assert_true(varied >= 3);
}

SUITE(test_random_shaders, cmocka_unit_test(every_way_draws_the_same),
      cmocka_unit_test(pixels_differ))
