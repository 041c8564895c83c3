// Each kind of shader gets its method, and the plan holds at moments that the tuner never drew.
#include <math.h>

#include "ir/passes.h"
#include "measure/tune/passes.h"
#include "replay.h"
#include "support/reading.h"

#define SHADERS TESTS_FOLDER "/unit/tune/shaders/"

// With `text`, the name is only a place beside the other shaders.
static const Program *read_shader(Arena *arena, const char *name, const char *text) {
    return must_read_text(arena, arena_format(arena, SHADERS "%s", name), text);
}

// The statements change `shade`, which starts smooth.
static const Plan *tune_statements(Arena *arena, const char *statements) {
    const char *text = arena_format(arena,
                                    "#include \"glow.glsl\"\nuniform float dark;\n"
                                    "void mainImage(out vec4 color, vec2 pixel) {\n"
                                    "float shade = 0.5 + 0.4 * sin(pixel.x / iResolution.y + iTime)"
                                    " * cos(pixel.y / iResolution.y);\n"
                                    "%s\ncolor = vec4(shade); }",
                                    statements);
    return plan_tune(arena, read_shader(arena, "inline.frag", text));
}

static Replay assert_looks_the_same(const Plan *plan, Scene scene, int stride, Log *log) {
    assert_non_null(replay_rule(plan, &scene));
    Replay replay = replay_plan(plan, plan->program, &scene, stride, log);
    assert_no_error(log);
    if (replay.psnr < 45 || replay.off > 0.001)
        fail_msg("%.1f dB, %.3f%% off: %s", replay.psnr, 100 * replay.off, plan->summary);
    return replay;
}

static const Scene FRESH = {611, 397, .time = 12.34, .is_dark = true};

static const Plan *assert_method(Arena *arena, const char *name, Method method) {
    const Plan *plan = plan_tune(arena, read_shader(arena, name, nullptr));
    assert_non_null(plan->passes);
    assert_int_equal(plan->passes->method, method);
    assert_true(plan->saving > 2);
    const Program *programs[] = {plan->passes->coarse, plan->passes->baked, plan->passes->fill};
    for (size_t i = 0; i < G_N_ELEMENTS(programs); i++)
        assert_null(programs[i] ? ir_verify(programs[i]) : nullptr);
    return plan;
}

TEST(a_smooth_shader_gets_a_small_canvas_that_follows_the_size) {
    const Plan *plan = plan_tune(arena, read_shader(arena, "smooth.frag", nullptr));
    assert_null(plan->passes);
    assert_true(plan->saving > 100);
    assert_int_equal(plan->frame_rates[REACH_DEFAULTS], 15);
    assert_contains(plan->summary, "15 frames a second");

    Scene large = {2200, 1500, .time = 77.7};
    assert_true(replay_rule(plan, &large)->step > replay_rule(plan, &FRESH)->step);
    assert_looks_the_same(plan, large, 7, log);
    assert_looks_the_same(plan, FRESH, 3, log);

    Scene striped = FRESH;
    striped.settings = &(Setting){"stripes", {0.5F}};
    striped.setting_count = 1;
    assert_null(replay_rule(plan, &striped));
}

TEST(the_frame_rate_follows_what_the_page_may_change) {
    const char *text = "#include \"glow.glsl\"\n"
                       "uniform vec3 tint; // = #808080\n"
                       "uniform float haste; // = 0.02 [0, 50]\n"
                       "void mainImage(out vec4 o, vec2 p) {\n"
                       "o = vec4(tint * glow(p / iResolution.y, iTime * haste), 1.0); }";
    const Plan *plan = plan_tune(arena, read_shader(arena, "inline.frag", text));
    assert_int_equal(plan->frame_rates[REACH_COLORS], 15);
    assert_int_equal(plan->frame_rates[REACH_ALL], 0);
}

TEST(a_sharp_shader_is_shaded_only_along_its_edges) {
    const Plan *plan = assert_method(arena, "sharp.frag", METHOD_TILES);
    assert_int_equal(plan->frame_rates[REACH_DEFAULTS], 0);
    Replay replay = assert_looks_the_same(plan, FRESH, 1, log);
    assert_true(replay.shaded > 0.005 && replay.shaded < 0.3);
}

TEST(grain_is_added_at_full_size_to_a_coarse_value) {
    assert_looks_the_same(assert_method(arena, "grainy.frag", METHOD_SMOOTH), FRESH, 3, log);
}

TEST(still_work_is_baked_exactly_for_any_parameter) {
    const Plan *plan = assert_method(arena, "still.frag", METHOD_BAKE);
    assert_false(ir_uses_input(plan->passes->baked, INPUT_TIME));
    assert_false(ir_uses_op(plan->passes->fill, OP_LOOP));
    Scene scene = {97, 61, .time = 5, .settings = &(Setting){"depth", {8}}, .setting_count = 1};
    assert_true(isinf(assert_looks_the_same(plan, scene, 1, log).psnr));
}

TEST(a_mask_is_not_baked_for_the_work_behind_it) {
    const char *masked = "vec2 inside = step(abs(pixel / iResolution.xy - 0.5), vec2(0.45));\n"
                         "shade = mix(1.0, glow(pixel, iTime * 99.0), inside.x * inside.y);";
    assert_null(tune_statements(arena, masked)->passes);
}

TEST(only_the_cells_that_have_left_their_rest_are_shaded) {
    const Plan *plan = assert_method(arena, "blocks.frag", METHOD_REST);
    Replay replay = assert_looks_the_same(plan, FRESH, 3, log);
    assert_true(replay.shaded > 0.05 && replay.shaded < 0.4);
}

TEST(detail_that_shows_only_sometimes_rules_out_a_grid) {
    static const char *const WHEN[] = {
        "iTime > 300.0",  "fract(iTime * 0.37) < 0.03",    "dark > 0.5",
        "iMouse.x > 0.0", "iResolution.y > iResolution.x", "distance(pixel, iMouse.xy) < 99.0",
    };
    assert_true(tune_statements(arena, "shade *= grain(vec2(dark));")->rules.count > 0);
    for (size_t i = 0; i < G_N_ELEMENTS(WHEN); i++) {
        const char *statement = arena_format(arena, "if (%s) shade = grain(pixel);", WHEN[i]);
        if (tune_statements(arena, statement)->rules.count)
            fail_msg("there is a plan despite %s", statement);
    }
}

TEST(cheap_shaders_and_noise_are_left_alone) {
    const char *cheap = "void mainImage(out vec4 o, vec2 p) { o = vec4(p.x * 0.001); }";
    const Plan *plans[] = {
        plan_tune(arena, read_shader(arena, "cheap.frag", cheap)),
        tune_statements(arena, "shade = glow(vec2(9.0 * grain(pixel + iTime * 99.0)), 0.0);"),
    };
    for (size_t i = 0; i < G_N_ELEMENTS(plans); i++) {
        assert_int_equal(plans[i]->rules.count, 0);
        assert_null(plans[i]->passes);
        assert_string_equal(plans[i]->summary, "every pixel");
    }
}

TEST(a_loop_that_runs_away_at_a_late_moment_only_costs_the_plan) {
    const char *loop = "for (float i = 100.0; i < iTime; i += 1e-9) shade += 1e-9;";
    assert_int_equal(tune_statements(arena, loop)->rules.count, 0);
}

TEST(the_same_program_gives_the_same_plan) {
    const char *statements = "shade *= 0.7 + 0.3 * sin(pixel.y * 40.0 / iResolution.y);";
    const Plan *first = tune_statements(arena, statements);
    const Plan *second = tune_statements(arena, statements);
    assert_true(first->rules.count > 1);
    assert_int_equal(first->rules.count, second->rules.count);
    for (int i = 0; i < first->rules.count; i++)
        assert_int_equal(first->rules.items[i].step, second->rules.items[i].step);
    assert_string_equal(first->summary, second->summary);
}

SUITE(test_tuner, cmocka_unit_test(a_smooth_shader_gets_a_small_canvas_that_follows_the_size),
      cmocka_unit_test(the_frame_rate_follows_what_the_page_may_change),
      cmocka_unit_test(a_sharp_shader_is_shaded_only_along_its_edges),
      cmocka_unit_test(grain_is_added_at_full_size_to_a_coarse_value),
      cmocka_unit_test(still_work_is_baked_exactly_for_any_parameter),
      cmocka_unit_test(a_mask_is_not_baked_for_the_work_behind_it),
      cmocka_unit_test(only_the_cells_that_have_left_their_rest_are_shaded),
      cmocka_unit_test(detail_that_shows_only_sometimes_rules_out_a_grid),
      cmocka_unit_test(cheap_shaders_and_noise_are_left_alone),
      cmocka_unit_test(a_loop_that_runs_away_at_a_late_moment_only_costs_the_plan),
      cmocka_unit_test(the_same_program_gives_the_same_plan))
