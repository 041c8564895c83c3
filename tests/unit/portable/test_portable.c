// What undefined operations come to, what is left alone, and what a replaced hash keeps.
#include <math.h>

#include "ir/passes.h"
#include "random/generator.h"
#include "rewrite/portable/portable.h"
#include "support/drawing.h"

// The statements see `p`, and `x`, which is -3 there but not known to be; they leave a result in
// it.
static Program *shader(Arena *arena, const char *declarations, const char *statements, Log *log) {
    const char *text = arena_format(arena,
                                    "%s\nvoid mainImage(out vec4 o, vec2 p) { float x = -iTime;\n"
                                    "%s\no = vec4(x); }",
                                    declarations, statements);
    Program *program = read_text(arena, "test.frag", text, log);
    assert_no_error(log);
    return program;
}

static Program *portable(Program *program, Log *log) {
    assert_true(make_portable(program, log));
    assert_null(ir_verify(program));
    return program;
}

static double result_at(const Program *program, double x, double y) {
    g_autoptr(Arena) arena = arena_new();
    Scene scene = {64, 64, .time = 3};
    return ir_run(arena, program, program->entry,
                  (RunInputs){.scene = &scene, .position = {x, y}})[0];
}

TEST(undefined_operations_have_a_meaning) {
    static const struct {
        const char *statements;
        double expected;
    } CASES[] = {
        {"x = pow(x, 2.);", 9},
        {"x = pow(x, 5.);", -243},
        {"x = pow(x, -2.);", 1.0 / 9},
        {"x = pow(x, .45);", 0},
        {"x = pow(x, iTime);", -27},
        {"x = pow(x, iTime + 1.);", 81},
        {"x = pow(x, iTime * .5);", 0},
        {"x = pow(-2., 2.);", 4},
        {"x = pow(vec2(x), vec2(2, 3)).y;", -27},
        {"x = smoothstep(1., -7., x);", 0.5},
        {"x = smoothstep(-x, x, -1.5);", 0.84375},
        {"x = smoothstep(x, x, -3.);", 1},
        {"x = tanh(x * 1e30);", -1},
        {"x = clamp(0., 1., x);", -3},
        {"x = float(int(x - 1.) % 3);", -1},
        {"x = float(int(x) % 2);", 1},
        {"float y = 1.; for (int i = 0; i < 2; i++) { x = pow(y, 2.); y -= 3.; }", 4},
        {"float y = 1.; if (x < 0.) y = x; x = pow(y, 2.);", 9},
        {"float y = x; if (x > 0.) y = 1.; else x = pow(y, 2.);", 9},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(CASES); i++) {
        double result = result_at(portable(shader(arena, "", CASES[i].statements, log), log), 1, 1);
        if (!(fabs(result - CASES[i].expected) < 1e-4))
            fail_msg("%s gives %g", CASES[i].statements, result);
    }
}

static void assert_left_alone(Arena *arena, const char *declarations, const char *statements) {
    g_autoptr(Log) log = scrim_log_new();
    Program *program = shader(arena, declarations, statements, log);
    const char *before = ir_print(arena, program);
    assert_string_equal(ir_print(arena, portable(program, log)), before);
}

TEST(safe_operations_are_left_alone) {
    static const char *const SAFE[] = {
        "x = pow(abs(x), .4);",
        "x = clamp(x, 0., 1.); x = pow(1. - x, 2.2);",
        "vec2 q = p + x; x = pow(dot(q, q) + x * x, x);",
        "x = pow(.5 + .5 * sin(x), 3.);",
        "x = pow(mix(.2, .9, fract(x)), 2.);",
        "x = smoothstep(0., 2. / iResolution.y, x);",
        "x = tanh(9. * cos(x));",
        "x = asinh(x * x);",
        "x = clamp(p.x, 0., abs(x));",
        "for (int i = 0; i < 9; i++) x += float(i % 3);",
        "x = float(int(p.x) % 5);",
        "x = sqrt(x);",
        "x = mod(x, 41.) + mod(floor(x), 4.);",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(SAFE); i++)
        assert_left_alone(arena, "", SAFE[i]);
    assert_left_alone(arena, "float curve(float y) { return pow(y, 1.5); }",
                      "x = curve(curve(length(p + x)));");
}

TEST(a_whole_multiple_is_guarded) {
    const Program *program = portable(shader(arena, "", "x = mod(floor(x), 41.);", log), log);
    assert_non_null(ir_find_function(program, "wholeMod"));
    assert_true(result_at(program, 1, 1) == 38);
}

TEST(random_programs_keep_their_picture) {
    Scene scene = {.width = PICTURE_SIDE, .height = PICTURE_SIDE};
    EACH_SEED(seed, 8) {
        Program *program = random_program(arena, seed);
        uint8_t before[PICTURE_BYTES], after[PICTURE_BYTES];
        ir_set_origin(program, ORIGIN_TOP_LEFT);
        assert_true(draw_picture(arena, program, &scene, KERNELS_BEST, before, log));
        assert_true(draw_picture(arena, portable(program, log), &scene, KERNELS_BEST, after, log));
        if (!pictures_agree(before, after))
            fail_msg("seed %u", seed);
    }
}

static const char HASHES[] =
    "float plane(vec2 v) { return fract(sin(dot(v, vec2(17.3191, 91.733))) * 35714.1); }\n"
    "float line(float n) { return fract(sin(n) * 35714.1); }\n"
    "const vec2 K = vec2(127.3, 311.9);";

TEST(a_hash_is_replaced_with_one_note) {
    Program *program = portable(shader(arena, HASHES, "x = plane(p) * line(p.x);", log), log);
    assert_false(ir_uses_op(program, OP_SIN));
    const ScrimMessage *note = scrim_log_message(log, 0);
    assert_contains(note->text, "sine hash and 1 more");
    assert_int_equal(note->line, 1);
    assert_null(scrim_log_message(log, 1));
}

TEST(harmless_sines_are_left_alone) {
    assert_left_alone(arena, HASHES, "x = .5 + plane(p) / 255.;");
    assert_left_alone(arena, "", "x = fract(sin(p.x / 100.) * 8.);");
    assert_left_alone(arena, "", "x = sin(sin(p.x * 40.) * 300.);");
}

TEST(a_slow_drift_is_not_turned_to_flicker) {
    assert_left_alone(arena, HASHES, "x = line(floor(p.x / 9.) + iTime * 1e-5);");
}

TEST(zero_still_hashes_to_zero) {
    assert_true(
        result_at(portable(shader(arena, HASHES, "x = plane(floor(p));", log), log), 0, 0) == 0);
}

// Each pair is one corner of a noise lattice, reached from two cells.
TEST(equal_arguments_still_hash_alike) {
    static const char *const PAIRS[][2] = {
        {"plane(i + vec2(1, 0))", "plane(floor(p + vec2(1, 0)))"},
        {"line(i.x + i.y * 57. + 57.)", "line(i.x + (i.y + 1.) * 57.)"},
        {"line(dot(i, K) + K.y)", "line(dot(i + vec2(0, 1), K))"},
        {"plane(i / iTime + 1. / iTime)", "plane((i + 1.) / iTime)"},
        {"plane(p * .1 - fract(p * .1))", "plane(floor(p * .1))"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(PAIRS); i++) {
        const char *statements = arena_format(
            arena, "vec2 i = floor(p); x = %s; if (x != %s) x = -1.;", PAIRS[i][0], PAIRS[i][1]);
        Program *program = portable(shader(arena, HASHES, statements, log), log);
        assert_false(ir_uses_op(program, OP_SIN));
        for (int at = -40; at < 40; at++)
            if (result_at(program, at + 0.3, 0.7 * at) < 0)
                fail_msg("%s at %d", PAIRS[i][0], at);
    }
}

// Neighbouring pixels of an even spread are a third apart on average.
TEST(replaced_hashes_are_white_noise) {
    static const char *const USES[] = {"x = plane(p);", "x = plane(p / 3840. + iTime);",
                                       "x = plane(p * 1e-6);",
                                       "x = line(floor(p.x) + 57. * floor(p.y));"};
    constexpr int SIDE = 30;
    for (size_t i = 0; i < G_N_ELEMENTS(USES); i++) {
        Program *program = portable(shader(arena, HASHES, USES[i], log), log);
        double sum = 0, steps = 0;
        for (int at = 0; at < SIDE * SIDE; at++) {
            int x = at % SIDE, y = at / SIDE;
            double here = result_at(program, x, y);
            sum += here;
            steps += fabs(here - result_at(program, x + at % 2, y + 1 - at % 2));
        }
        assert_float_equal(sum / (SIDE * SIDE), 0.5, 0.04);
        assert_float_equal(steps / (SIDE * SIDE), 0.333, 0.04);
    }
}

SUITE(test_portable, cmocka_unit_test(undefined_operations_have_a_meaning),
      cmocka_unit_test(safe_operations_are_left_alone),
      cmocka_unit_test(a_whole_multiple_is_guarded),
      cmocka_unit_test(random_programs_keep_their_picture),
      cmocka_unit_test(a_hash_is_replaced_with_one_note),
      cmocka_unit_test(harmless_sines_are_left_alone),
      cmocka_unit_test(a_slow_drift_is_not_turned_to_flicker),
      cmocka_unit_test(zero_still_hashes_to_zero),
      cmocka_unit_test(equal_arguments_still_hash_alike),
      cmocka_unit_test(replaced_hashes_are_white_noise))
