// What scrim check finds, on shaders whose answer is known.
#include "measure/check/check.h"

#include "measure/check/play.h"
#include "measure/check/report.h"
#include "unit/wgsl/reading.h"

// The body starts on line 5, and may read `uv`, `at` and `u`.
static const Graph *shader(Arena *arena, const char *body, Log *log) {
    const char *declarations =
        "struct U { size: vec2f, time: f32, dark: f32, pointer: vec2f }\n"
        "var<uniform> u: U; fn blink(rate: f32) -> f32 { return step(0.5, fract(u.time * rate)); }";
    const char *statements = arena_format(arena, "let uv = at.xy / u.size;\n%s", body);
    Program *program =
        read_text(arena, "a.wgsl", wgsl_module(arena, declarations, statements), log);
    assert_no_error(log);
    return graph_of_program(arena, program);
}

// A small effort keeps these tests quick.
static Findings look(Arena *arena, const char *body, Purposes purposes, const float *text,
                     ScrimThemes themes, Log *log) {
    const Graph *graph = shader(arena, body, log);
    Probe *probe = probe_new(arena, graph, themes, log);
    probe->effort = purposes.flashes ? 1e-4 : 0.01;
    Tour tour;
    Findings found;
    assert_true(tour_plan(probe, purposes, &tour));
    assert_true(play_tour(probe, &tour, text, traps_new(probe, graph, &(Faults){}), &found));
    return found;
}

static Findings watch(Arena *arena, const char *color, Log *log) {
    return look(arena, arena_format(arena, "return vec4(%s, 1);", color),
                (Purposes){.flashes = true}, nullptr, 0, log);
}

static Findings survey(Arena *arena, const char *body, const float *text, ScrimThemes themes,
                       Log *log) {
    return look(arena, body, (Purposes){.stills = true}, text, themes, log);
}

TEST(flashes_follow_the_thresholds) {
    static const struct {
        const char *color;
        bool is_general, is_red;
    } CASES[] = {
        {"vec3(blink(10))", true, false},
        {"vec3(blink(3.5))", true, false},
        {"vec3(blink(3))", false, false},
        {"vec3(0.5 + 0.5 * sin(u.time * radians(360) * 30))", true, false},
        {"vec3(0.36 * blink(10))", true, false},      // luminance 0 to 0.107
        {"vec3(0.33 * blink(10))", false, false},     // 0 to 0.089
        {"vec3(1 - 0.08 * blink(10))", false, false}, // the darker state is above 0.8
        {"vec3(1 - 0.11 * blink(10))", true, false},
        {"vec3(0.5 * blink(10), 0, 0)", false, true},
        {"vec3(0, 0, blink(10))", false, false},
        {"mix(vec3(1, 0, 0), vec3(0, 0.58, 0), blink(10))", false, true}, // of one luminance
        {"vec3(blink(10) * f32(all(abs(at.xy - 400) < vec2(60))))", false, false}, // 17% of a field
        {"vec3(blink(10) * f32(all(abs(at.xy - 400) < vec2(100))))", true, false}, // 46%
        {"vec3(f32((u32(at.x) + u32(at.y) + u32(blink(10))) % 2))", false, false},
        {"vec3(f32((u32(at.x / 16) + u32(at.y / 16) + u32(blink(10))) % 2))", true, false},
        {"vec3(fract(sin(dot(at.xy, vec2(1.29, 7.82)) + u.time) * 4375.5))", false, false},
        {"vec3(blink(10) * u.dark)", true, false},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(CASES); i++) {
        Findings found = watch(arena, CASES[i].color, log);
        bool is_general = found.flashes[FLASH_GENERAL].flashes > 0,
             is_red = found.flashes[FLASH_RED].flashes > 0;
        if (is_general != CASES[i].is_general || is_red != CASES[i].is_red)
            fail_msg("%s: general %d, red %d", CASES[i].color, is_general, is_red);
    }
}

TEST(flashes_are_counted) {
    static const int RATES[] = {4, 5, 7, 10, 12, 15, 30};
    for (size_t i = 0; i < G_N_ELEMENTS(RATES); i++) {
        Findings found = watch(arena, arena_format(arena, "vec3(blink(%d))", RATES[i]), log);
        assert_float_equal(found.flashes[FLASH_GENERAL].flashes, RATES[i], 1e-9);
    }
}

TEST(a_brief_or_conditional_strobe_is_found) {
    static const char *const STROBES[] = {
        "vec3(blink(8) * f32(abs(u.time - 2345) < 0.75))",
        "vec3(0.5 + 0.5 * sin(u.time * 50) * exp(-pow(abs(u.time - 777), 8)))",
        "vec3(blink(8) * step(length(u.pointer), 40))",
        "vec3(blink(8) * step(2 * u.size.x, u.size.y))",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(STROBES); i++)
        assert_float_equal(watch(arena, STROBES[i], log).flashes[FLASH_GENERAL].flashes, 8, 0.5);
}

TEST(a_late_flash_is_found) {
    bool flashes = false;
    const char *body = "return vec4(vec3(blink(8) * step(61, u.time)), 1);";
    assert_true(graph_flashes(shader(arena, body, log), &flashes, log));
    assert_true(flashes);
}

static float contrast_of(Arena *arena, const char *body, const float text[4], ScrimThemes themes,
                         Log *log) {
    return survey(arena, body, text, themes, log).faintest.contrast;
}

TEST(contrast_is_as_wcag_defines_it) {
    const float white[] = {1, 1, 1, 1}, half_white[] = {1, 1, 1, 0.4f};
    const Graph *light = shader(arena, "return vec4(vec3(0x76 / 255.), 1);", log);
    const Graph *lighter = shader(arena, "return vec4(vec3(0x77 / 255.), 1);", log);
    ScrimContrast enough, short_of;
    assert_true(worst_contrast(arena, light, white, false, &enough, log));
    assert_true(worst_contrast(arena, lighter, white, false, &short_of, log));
    assert_float_equal(enough.ratio, 4.542, 1e-3);
    assert_float_equal(short_of.ratio, 4.478, 1e-3);
    assert_true(enough.is_enough && !short_of.is_enough);
    assert_float_equal(contrast_of(arena, "return vec4(0, 0, 0, 1);", half_white, 0, log), 3.657,
                       1e-3);

    // Nothing drawn shows the page.
    assert_float_equal(contrast_of(arena, "return vec4(0);", white, 0, log), 1, 1e-3);
    assert_float_equal(contrast_of(arena, "return vec4(0);", white, SCRIM_DARK_THEME, log), 21,
                       1e-3);
}

TEST(time_size_theme_and_pointer_are_all_tried) {
    const char *body = "let is_there = u.time > 30 && u.size.x < u.size.y && u.dark > 0 &&\n"
                       "    u.pointer.x < 0.4 * u.size.x;\n"
                       "return vec4(vec3(2 * f32(is_there)), 1);";
    Findings found = survey(arena, body, (float[]){1, 1, 1, 1}, 0, log);
    Scene worst = found.faintest.faintest.scene;
    assert_float_equal(found.faintest.contrast, 1, 1e-3);
    assert_true(worst.time > 30 && worst.is_dark && worst.has_pointer &&
                worst.width < worst.height);
    assert_float_equal(found.most_blown_out.blown_out, 1, 1e-6);
    assert_in_range(found.blown_out * 1000, 1, 100);
}

TEST(faults_are_traced_to_their_lines) {
    Faults faults = survey(arena,
                           "let unseen = select(0, sqrt(uv.x - 0.5), uv.x > 0.6);\n"
                           "let root = max(sqrt(uv.x - 0.2), 0);\n"
                           "let late = acos(u.time / 100);\n"
                           "let ramp = smoothstep(1, 0, uv.y);\n"
                           "return vec4(unseen + root, late, ramp, 1);",
                           nullptr, 0, log)
                        .faults;
    assert_int_equal(faults.list.count, 3);
    for (int i = 0; i < 3; i++) {
        assert_int_equal(faults.list.items[i].where.line, 6 + i);
        assert_int_equal(faults.list.items[i].is_nan, i < 2);
    }
    assert_contains(faults.list.items[0].cause, "sqrt of a negative");
    assert_true(faults.list.items[1].first.scene.time > 100);
}

TEST(a_hazard_is_found_behind_another) {
    const Graph *graph = shader(arena,
                                "let ramp = smoothstep(1, 0, uv.y);\n"
                                "let step = f32((i32(at.x) - 900) % 3);\n"
                                "return vec4(ramp, 0, 0, step);",
                                log);
    const ScrimReport *report = check_graph(arena, graph, graph, nullptr, SCRIM_LIGHT_THEME, log);
    assert_int_equal(report->fault_count, 2);
    for (int i = 0; i < 2; i++) {
        assert_int_equal(report->faults[i].source.line, 5 + i);
        assert_false(report->faults[i].is_nan);
    }
}

TEST(each_hazard_is_found_only_where_it_holds) {
    // `n` runs from 0 to 7.
    static const struct {
        const char *unsafe, *safe, *cause;
    } CASES[] = {
        {"tanh(f32(n) * 10)", "tanh(f32(n))", "tanh"},
        {"atan2(f32(n), 0)", "atan2(f32(n), 1)", "angle"},
        {"9 / n", "9 / (n + 1)", "divided by zero"},
        {"9 % u32(n)", "9 % u32(n + 1)", "% by zero"},
        {"1 << u32(n * 5)", "1 << u32(n * 4)", "shift"},
        {"u32(f32(n) - 1)", "u32(f32(n) - 0.5)", "unsigned"},
        {"at[n]", "at[n / 2]", "index"},
    };
    for (size_t i = 0; i < 2 * G_N_ELEMENTS(CASES); i++) {
        const char *body = arena_format(arena, "let n = i32(uv.x * 8); return vec4(f32(%s));",
                                        i % 2 ? CASES[i / 2].safe : CASES[i / 2].unsafe);
        Faults faults = survey(arena, body, nullptr, 0, log).faults;
        if (faults.list.count != (i % 2 == 0))
            fail_msg("%s: %d faults", body, faults.list.count);
        EACH (fault, faults.list)
            assert_contains(fault->cause, CASES[i / 2].cause);
    }
}

TEST(the_costly_line_comes_first) {
    const char *body =
        "var sum = uv.x;\nfor (var i = 0; i < 50; i++) {\nsum = pow(sin(sum), 2);\n}\n"
        "return vec4(sum);";
    ScrimCost cost = report_cost(arena, probe_new(arena, shader(arena, body, log), 0, log));
    assert_int_equal(cost.lines[0].source.line, 7);
    assert_true(cost.lines[0].share > 0.5 && cost.per_pixel > 200);
}

SUITE(test_check, cmocka_unit_test(flashes_follow_the_thresholds),
      cmocka_unit_test(flashes_are_counted),
      cmocka_unit_test(a_brief_or_conditional_strobe_is_found),
      cmocka_unit_test(a_hazard_is_found_behind_another), cmocka_unit_test(a_late_flash_is_found),
      cmocka_unit_test(contrast_is_as_wcag_defines_it),
      cmocka_unit_test(time_size_theme_and_pointer_are_all_tried),
      cmocka_unit_test(faults_are_traced_to_their_lines),
      cmocka_unit_test(each_hazard_is_found_only_where_it_holds),
      cmocka_unit_test(the_costly_line_comes_first))
