// Each kind of shader gets its method, and the plan holds at moments that the tuner never drew.
#include <math.h>

#include "frame/executor.h"
#include "ir/passes.h"
#include "measure/tune/fit.h"
#include "measure/tune/tune.h"
#include "read/graph.h"
#include "support/reading.h"

#define SHADERS TESTS_FOLDER "/unit/tune/shaders/"

typedef struct {
    const Graph *exact, *graph;
    const char *summary;
    double saving;
} Tuned;

static Tuned tune_graph(Arena *arena, const Graph *exact) {
    Tuning tuning = graph_tune(arena, exact);
    assert_null(graph_verify(tuning.graph));
    return (Tuned){exact, tuning.graph, tuning.summary, tuning.saving};
}

// With `text`, the name is only a place beside the other shaders.
static Tuned tune(Arena *arena, const char *name, const char *text) {
    const Program *program = must_read_text(arena, arena_format(arena, SHADERS "%s", name), text);
    return tune_graph(arena, graph_of_program(arena, program));
}

// The statements change `shade`, which starts smooth.
static Tuned tune_statements(Arena *arena, const char *statements) {
    const char *text = arena_format(arena,
                                    "#include \"glow.glsl\"\nuniform float dark;\n"
                                    "void mainImage(out vec4 color, vec2 pixel) {\n"
                                    "float shade = 0.5 + 0.4 * sin(pixel.x / iResolution.y + iTime)"
                                    " * cos(pixel.y / iResolution.y);\n"
                                    "%s\ncolor = vec4(shade); }",
                                    statements);
    return tune(arena, "inline.frag", text);
}

static bool has_plan(Tuned tuned) {
    return graph_variable(tuned.graph, "canvas plan step");
}

static double step_in(Tuned tuned, Scene scene) {
    assert_true(has_plan(tuned));
    return fit_evaluate(tuned.graph, &(Formula){FORMULA_VALUE, .name = "canvas plan step"}, &scene);
}

static double rate_in(Tuned tuned, Scene scene) {
    return tuned.graph->frame_rate ? fit_evaluate(tuned.graph, tuned.graph->frame_rate, &scene) : 0;
}

static Scene with(Scene scene, const Setting *setting) {
    scene.settings = setting;
    scene.setting_count = 1;
    return scene;
}

typedef struct {
    double psnr;
    double shaded; // the share of pixels in marked tiles
} Drawn;

static const uint8_t *draw(Arena *arena, const Graph *graph, Scene scene, double *shaded) {
    g_autoptr(Log) log = scrim_log_new();
    Executor *executor = executor_new(arena, pipelines_new(arena, graph, log));
    uint8_t *rgba = NEW_ARRAY(arena, uint8_t, 4 * scene.width * scene.height);
    executor_draw(executor, &scene, (Rect){}, rgba, log);
    assert_no_error(log);
    for (int pass = 0; pass < graph->passes.count; pass++)
        if (graph->passes.items[pass].tiles.marks)
            *shaded = executor_coverage(executor, pass);
    return rgba;
}

static Drawn assert_same_picture(Tuned tuned, Scene scene) {
    g_autoptr(Arena) arena = arena_new();
    Drawn drawn = {};
    const uint8_t *exact = draw(arena, tuned.exact, scene, &drawn.shaded);
    const uint8_t *planned = draw(arena, tuned.graph, scene, &drawn.shaded);
    int pixels = scene.width * scene.height, columns = scene.width / 16 + 1, off = 0, block = 0;
    int *blocks = NEW_ARRAY(arena, int, columns *(scene.height / 16 + 1));
    double squares = 0;
    for (int pixel = 0; pixel < pixels; pixel++) {
        int worst = 0,
            *sum = &blocks[pixel / scene.width / 16 * columns + pixel % scene.width / 16];
        for (int i = 4 * pixel; i < 4 * pixel + 4; i++) {
            int error = abs(exact[i] - planned[i]);
            squares += error * error;
            worst = MAX(worst, error);
        }
        off += worst > 8;
        *sum += worst;
        block = MAX(block, *sum);
    }
    drawn.psnr = 10 * log10(255.0 * 255 * 3 * pixels / squares);
    if (drawn.psnr < 45 || off > pixels / 1000 || block > 6 * 256)
        fail_msg("%.1f dB, %d pixels off, a block off by %.1f: %s", drawn.psnr, off, block / 256.0,
                 tuned.summary);
    return drawn;
}

static Drawn assert_plan_holds(Tuned tuned, Scene scene) {
    assert_true(step_in(tuned, scene) > 0);
    return assert_same_picture(tuned, scene);
}

static const Scene FRESH = {611, 397, .time = 12.34, .is_dark = true};

static Tuned assert_method(Arena *arena, const char *name, const char *method) {
    Tuned tuned = tune(arena, name, nullptr);
    assert_contains(tuned.summary, method);
    assert_true(tuned.saving > 2);
    return tuned;
}

TEST(a_smooth_shader_gets_a_small_canvas_that_follows_the_size) {
    Tuned tuned = assert_method(arena, "smooth.frag", "a smaller canvas");
    assert_int_equal(tuned.graph->passes.count, 1);
    assert_true(tuned.saving > 100);
    assert_int_equal(rate_in(tuned, FRESH), 15);
    assert_contains(tuned.summary, "15 frames a second");

    Scene large = {1600, 1100, .time = 77.7};
    assert_true(step_in(tuned, large) > step_in(tuned, FRESH));
    assert_plan_holds(tuned, large);
    assert_plan_holds(tuned, FRESH);

    assert_int_equal(step_in(tuned, with(FRESH, &(Setting){"stripes", {0.5F}})), 0);
    assert_same_picture(tuned, with(FRESH, &(Setting){"stripes", {0.03F}}));
}

TEST(the_step_follows_a_parameter_as_far_as_that_was_measured) {
    const char *text = "#include \"glow.glsl\"\n"
                       "uniform float zoom; // = 1 [0.25, 4]\n"
                       "uniform float free; // = 0.3\n"
                       "void mainImage(out vec4 o, vec2 p) {\n"
                       "o = vec4(glow(9.0 * p / iResolution.y / zoom, iTime + free)); }";
    Tuned tuned = tune(arena, "inline.frag", text);
    Scene near = with(FRESH, &(Setting){"zoom", {1.4F}}),
          far = with(FRESH, &(Setting){"zoom", {0.7F}});
    assert_true(step_in(tuned, near) > 1.5 * step_in(tuned, far));
    assert_plan_holds(tuned, near);
    assert_plan_holds(tuned, far);

    const Setting unmeasured[] = {{"zoom", {5}}, {"zoom", {-1}}, {"free", {0.4F}}, {IS_EXACT, {1}}};
    for (size_t i = 0; i < G_N_ELEMENTS(unmeasured); i++) {
        Scene scene = with(FRESH, &unmeasured[i]);
        assert_true(step_in(tuned, scene) == 0 && rate_in(tuned, scene) == 0);
        assert_true(isinf(assert_same_picture(tuned, scene).psnr));
    }
    assert_true(step_in(tuned, (Scene){.width = 3000, .height = 300}) == 0);
    assert_true(step_in(tuned, (Scene){.width = 90, .height = 60}) == 0);
}

TEST(detail_in_one_direction_thins_only_the_other) {
    Tuned tuned = tune_statements(arena, "shade *= grain(pixel.xx);");
    assert_contains(tuned.summary, "at 1/1 by 1/");
    assert_true(tuned.saving > 5);
    assert_plan_holds(tuned, FRESH);
}

TEST(the_frame_rate_follows_what_the_page_may_change) {
    const char *text = "#include \"glow.glsl\"\n"
                       "uniform vec3 tint; // = #808080\n"
                       "uniform float haste; // = 0.02 [0, 50]\n"
                       "void mainImage(out vec4 o, vec2 p) {\n"
                       "o = vec4(tint * glow(p / iResolution.y, iTime * haste), 1.0); }";
    Tuned tuned = tune(arena, "inline.frag", text);
    Scene large = {.width = 2200, .height = 1500};
    assert_int_equal(rate_in(tuned, with(large, &(Setting){"tint", {1, 0, 1}})), 15);
    assert_int_equal(rate_in(tuned, with(large, &(Setting){"haste", {50}})), 0);
}

TEST(a_sharp_shader_is_shaded_only_along_its_edges) {
    Tuned tuned = assert_method(arena, "sharp.frag", "a coarse pass at");
    assert_int_equal(rate_in(tuned, FRESH), 0);
    Drawn drawn = assert_plan_holds(tuned, FRESH);
    assert_true(drawn.shaded > 0.005 && drawn.shaded < 0.3);
}

TEST(grain_is_added_at_full_size_to_a_coarse_value) {
    assert_plan_holds(assert_method(arena, "grainy.frag", "its smooth values"), FRESH);
}

TEST(still_work_is_baked_exactly_for_any_parameter) {
    Tuned tuned = assert_method(arena, "still.frag", "its still work baked once");
    const Pass *passes = tuned.graph->passes.items;
    assert_false(ir_uses_input(passes[0].program, INPUT_TIME));
    assert_false(ir_uses_op(passes[1].program, OP_LOOP));
    Scene scene = with((Scene){97, 61, .time = 5}, &(Setting){"depth", {80}});
    assert_true(isinf(assert_plan_holds(tuned, scene).psnr));
}

TEST(a_mask_is_not_baked_for_the_work_behind_it) {
    const char *masked = "vec2 inside = step(abs(pixel / iResolution.xy - 0.5), vec2(0.45));\n"
                         "shade = mix(1.0, glow(pixel, iTime * 99.0), inside.x * inside.y);";
    assert_int_equal(tune_statements(arena, masked).graph->passes.count, 1);
}

TEST(only_the_cells_that_have_left_their_rest_are_shaded) {
    Drawn drawn = assert_plan_holds(assert_method(arena, "blocks.frag", "a baked picture"), FRESH);
    assert_true(drawn.shaded > 0.05 && drawn.shaded < 0.4);
}

TEST(detail_that_shows_only_sometimes_rules_out_a_grid) {
    static const struct {
        const char *when;
        Scene scene;
    } CASES[] = {
        {"fract(iTime * 0.37) < 0.03", {3000, 2000, .time = 2.71}},
        {"dark > 0.5", {3000, 2000, .is_dark = true}},
        {"iMouse.x > 0.0", {3000, 2000, .has_pointer = true, .pointer = {9, 9}}},
        {"iResolution.y > iResolution.x", {.width = 2400, .height = 2401}},
        {"distance(pixel, iMouse.xy) < 99.0", {3000, 2000, .has_pointer = true, .pointer = {9, 9}}},
    };
    assert_true(has_plan(tune_statements(arena, "shade *= grain(vec2(dark));")));
    for (size_t i = 0; i < G_N_ELEMENTS(CASES); i++) {
        const char *statement = arena_format(arena, "if (%s) shade = grain(pixel);", CASES[i].when);
        Tuned tuned = tune_statements(arena, statement);
        if (has_plan(tuned) && step_in(tuned, CASES[i].scene))
            fail_msg("there is a plan despite %s", statement);
    }
}

TEST(no_plan_outlasts_the_start_of_late_detail) {
    Tuned sudden = tune_statements(arena, "if (iTime > 2000.0) shade = grain(pixel);");
    for (int time = 2000; has_plan(sudden) && time < 1000000; time += time / 2)
        assert_true(step_in(sudden, (Scene){3000, 2000, .time = time}) == 0);

    Tuned gradual = tune_statements(arena, "shade += (grain(pixel) - 0.5) * iTime * 1e-5;");
    assert_same_picture(gradual, (Scene){611, 397, .time = 5000});
}

// The statement makes `color` from `under`, which is smooth.frag, and what `also` declares.
static Tuned tune_layers(Arena *arena, const char *statement, const char *also, Log *log) {
    const char *text = arena_format(arena,
                                    "#include \"glow.glsl\"\n"
                                    "uniform sampler2D under; // = smooth.frag\n%s\n"
                                    "void mainImage(out vec4 color, vec2 pixel) {\n"
                                    "vec2 uv = pixel / iResolution.xy;\n%s }",
                                    also, statement);
    Reading reading = {};
    read_graph(arena, SHADERS "inline.frag", &(ScrimShaderOptions){.text = text}, &reading, log);
    assert_no_error(log);
    return tune_graph(arena, reading.graph);
}

TEST(a_pass_under_another_gets_its_own_plan) {
    Tuned tuned = tune_layers(arena, "color = texture(under, uv) + 0.1 * grain(pixel);", "", log);
    assert_contains(tuned.summary, "for smooth, a smaller");
    assert_true(fit_evaluate(tuned.graph, tuned.graph->targets.items[1].width, &FRESH) < 100);
    assert_int_equal(rate_in(tuned, FRESH), 15);
    assert_same_picture(tuned, FRESH);

    tuned = tune_layers(arena, "color = texelFetch(under, ivec2(pixel), 0);", "", log);
    assert_contains(tuned.summary, "for smooth, a coarse pass");
    assert_same_picture(tuned, FRESH);
}

TEST(a_pass_over_another_gets_its_own_plan) {
    const char *tinted = "color = texture(under, uv) * glow(uv, iTime * 0.1);";
    Tuned tuned = tune_layers(arena, tinted, "", log);
    assert_contains(tuned.summary, "for the last pass, a smaller");
    assert_contains(tuned.summary, "for smooth, a smaller");
    assert_int_equal(rate_in(tuned, FRESH), 15);
    assert_plan_holds(tuned, FRESH);
}

TEST(a_rare_thing_is_not_lost_by_the_pass_that_reads_it) {
    const char *also = "uniform sampler2D spark; // = spark.frag";
    Tuned tuned = tune_layers(arena, "color = texture(spark, uv);", also, log);
    assert_same_picture(tuned, (Scene){1600, 1100, .time = 17.2});
    assert_int_equal(rate_in(tuned, FRESH), 0);
}

TEST(a_pass_whose_errors_are_magnified_or_kept_is_left_alone) {
    const char *magnified = "color = vec4(fract(texture(under, uv).r * 200.0));";
    assert_string_equal(tune_layers(arena, magnified, "", log).summary, "every pixel");
    const char *kept = "color = 0.01 * texture(under, uv) + 0.99 * texture(last, uv);";
    assert_string_equal(tune_layers(arena, kept, "uniform sampler2D last; // = self", log).summary,
                        "every pixel");
}

TEST(even_a_cheap_shader_saves_its_pixels) {
    const char *cheap = "void mainImage(out vec4 o, vec2 p) { o = vec4(p.x / iResolution.x); }";
    assert_plan_holds(tune(arena, "cheap.frag", cheap), FRESH);
}

TEST(work_for_a_picture_that_is_not_there_costs_no_plan) {
    const char *text = "#include \"glow.glsl\"\n"
                       "uniform sampler2D picture;\n"
                       "bool is_given(sampler2D image) { return textureSize(image, 0).x > 1; }\n"
                       "void mainImage(out vec4 o, vec2 p) {\n"
                       "o = vec4(glow(p / iResolution.y, iTime));\n"
                       "if (is_given(picture)) o = texelFetch(picture, ivec2(p), 0); }";
    assert_plan_holds(tune(arena, "inline.frag", text), FRESH);
}

TEST(noise_is_left_alone) {
    Tuned tuned =
        tune_statements(arena, "shade = glow(vec2(9.0 * grain(pixel + iTime * 99.0)), 0.0);");
    assert_false(has_plan(tuned));
    assert_string_equal(tuned.summary, "every pixel");
}

TEST(a_loop_that_runs_away_at_a_late_moment_only_costs_the_plan) {
    const char *loop = "for (float i = 100.0; i < iTime; i += 1e-9) shade += 1e-9;";
    assert_false(has_plan(tune_statements(arena, loop)));
}

TEST(the_same_program_gives_the_same_plan) {
    const char *statements = "shade *= 0.7 + 0.3 * sin(pixel.y * 40.0 / iResolution.y);";
    Tuned first = tune_statements(arena, statements), second = tune_statements(arena, statements);
    assert_true(has_plan(first));
    assert_string_equal(graph_print(arena, first.graph), graph_print(arena, second.graph));
    assert_string_equal(first.summary, second.summary);
}

SUITE(test_tuner, cmocka_unit_test(a_smooth_shader_gets_a_small_canvas_that_follows_the_size),
      cmocka_unit_test(the_step_follows_a_parameter_as_far_as_that_was_measured),
      cmocka_unit_test(detail_in_one_direction_thins_only_the_other),
      cmocka_unit_test(the_frame_rate_follows_what_the_page_may_change),
      cmocka_unit_test(a_sharp_shader_is_shaded_only_along_its_edges),
      cmocka_unit_test(grain_is_added_at_full_size_to_a_coarse_value),
      cmocka_unit_test(still_work_is_baked_exactly_for_any_parameter),
      cmocka_unit_test(a_mask_is_not_baked_for_the_work_behind_it),
      cmocka_unit_test(only_the_cells_that_have_left_their_rest_are_shaded),
      cmocka_unit_test(detail_that_shows_only_sometimes_rules_out_a_grid),
      cmocka_unit_test(no_plan_outlasts_the_start_of_late_detail),
      cmocka_unit_test(a_pass_under_another_gets_its_own_plan),
      cmocka_unit_test(a_pass_over_another_gets_its_own_plan),
      cmocka_unit_test(a_rare_thing_is_not_lost_by_the_pass_that_reads_it),
      cmocka_unit_test(a_pass_whose_errors_are_magnified_or_kept_is_left_alone),
      cmocka_unit_test(even_a_cheap_shader_saves_its_pixels),
      cmocka_unit_test(work_for_a_picture_that_is_not_there_costs_no_plan),
      cmocka_unit_test(noise_is_left_alone),
      cmocka_unit_test(a_loop_that_runs_away_at_a_late_moment_only_costs_the_plan),
      cmocka_unit_test(the_same_program_gives_the_same_plan))
