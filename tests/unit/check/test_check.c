// What scrim check finds, on shaders whose answer is known.
#include "measure/check/probe.h"

#include "measure/check/check.h"
#include "unit/wgsl/reading.h"

// The body starts on line 5, and may read `uv`, `at` and `u`.
static const Program *shader(Arena *arena, const char *body, Log *log) {
    const char *declarations =
        "struct U { size: vec2f, time: f32, dark: f32, pointer: vec2f }\n"
        "var<uniform> u: U; fn blink(rate: f32) -> f32 { return step(0.5, fract(u.time * rate)); }";
    const char *statements = arena_format(arena, "let uv = at.xy / u.size;\n%s", body);
    Program *program =
        read_text(arena, "a.wgsl", wgsl_module(arena, declarations, statements), log);
    assert_no_error(log);
    return program;
}

// Costlier shaders get fewer samples, so a high cost keeps these tests quick.
static Probe *thrifty_probe(Arena *arena, const Program *program, ScrimThemes themes, Log *log) {
    Probe *probe = probe_new(arena, program, themes, log);
    probe->cost = 1e5;
    return probe;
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
        const char *body = arena_format(arena, "return vec4(%s, 1);", CASES[i].color);
        ScrimFlashing found = {};
        assert_true(find_flashes(thrifty_probe(arena, shader(arena, body, log), 0, log), &found));
        if (found.general.is_found != CASES[i].is_general || found.red.is_found != CASES[i].is_red)
            fail_msg("%s: general %d, red %d", body, found.general.is_found, found.red.is_found);
    }
}

TEST(a_late_flash_is_found) {
    bool flashes = false;
    const char *body = "return vec4(vec3(blink(8) * step(61, u.time)), 1);";
    assert_true(program_flashes(shader(arena, body, log), &flashes, log));
    assert_true(flashes);
}

static ScrimReport survey(Arena *arena, const char *body, const float text[4], ScrimThemes themes,
                          Log *log) {
    ScrimReport report = {};
    assert_true(survey_colors(thrifty_probe(arena, shader(arena, body, log), themes, log), text,
                              nullptr, &report));
    return report;
}

TEST(contrast_is_as_wcag_defines_it) {
    const float white[] = {1, 1, 1, 1}, half_white[] = {1, 1, 1, 0.4f};
    ScrimContrast enough =
        survey(arena, "return vec4(vec3(0x76 / 255.), 1);", white, 0, log).contrast;
    ScrimContrast short_of =
        survey(arena, "return vec4(vec3(0x77 / 255.), 1);", white, 0, log).contrast;
    assert_float_equal(enough.ratio, 4.542, 1e-3);
    assert_float_equal(short_of.ratio, 4.478, 1e-3);
    assert_true(enough.is_enough && !short_of.is_enough);
    assert_float_equal(survey(arena, "return vec4(0, 0, 0, 1);", half_white, 0, log).contrast.ratio,
                       3.657, 1e-3);

    // Nothing drawn shows the page.
    assert_float_equal(survey(arena, "return vec4(0);", white, 0, log).contrast.ratio, 1, 1e-3);
    assert_float_equal(
        survey(arena, "return vec4(0);", white, SCRIM_DARK_THEME, log).contrast.ratio, 21, 1e-3);
}

TEST(time_size_theme_and_pointer_are_all_tried) {
    const char *body = "let is_there = u.time > 30 && u.size.x < u.size.y && u.dark > 0 &&\n"
                       "    u.pointer.x < 0.4 * u.size.x;\n"
                       "return vec4(vec3(2 * f32(is_there)), 1);";
    ScrimReport report = survey(arena, body, (float[]){1, 1, 1, 1}, 0, log);
    ScrimScene worst = report.contrast.worst.scene;
    assert_float_equal(report.contrast.ratio, 1, 1e-3);
    assert_true(worst.time > 30 && worst.is_dark && worst.has_pointer &&
                worst.width < worst.height);
    assert_float_equal(report.blown_out.worst_share, 1, 1e-6);
    assert_in_range(report.blown_out.share * 1000, 1, 100);
}

TEST(faults_are_traced_to_their_lines) {
    const Program *program = shader(arena,
                                    "let unseen = select(0, sqrt(uv.x - 0.5), uv.x > 0.6);\n"
                                    "let root = max(sqrt(uv.x - 0.2), 0);\n"
                                    "let late = acos(u.time / 100);\n"
                                    "let ramp = smoothstep(1, 0, uv.y);\n"
                                    "let step = f32((i32(at.x) - 900) % 3);\n"
                                    "return vec4(unseen + root, late, ramp, step);",
                                    log);
    const Probe *probe = thrifty_probe(arena, program, 0, log);
    Findings findings = {.arena = arena};
    assert_true(find_nans(probe, &findings) && find_undefined(probe, program, &findings));
    assert_int_equal(findings.faults.count, 4);
    for (int i = 0; i < 4; i++) {
        assert_int_equal(findings.faults.items[i].source.line, 6 + i);
        assert_int_equal(findings.faults.items[i].is_nan, i < 2);
    }
    assert_contains(findings.faults.items[0].cause, "sqrt of a negative");
    assert_true(findings.faults.items[1].first.scene.time > 100);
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
        const Program *program = shader(arena, body, log);
        Findings findings = {.arena = arena};
        assert_true(find_undefined(thrifty_probe(arena, program, 0, log), program, &findings));
        if (findings.faults.count != (i % 2 == 0))
            fail_msg("%s: %d faults", body, findings.faults.count);
        EACH (fault, findings.faults)
            assert_contains(fault->cause, CASES[i / 2].cause);
    }
}

TEST(the_costly_line_comes_first) {
    const char *body =
        "var sum = uv.x;\nfor (var i = 0; i < 50; i++) {\nsum = pow(sin(sum), 2);\n}\n"
        "return vec4(sum);";
    ScrimCost cost = rank_lines(arena, probe_new(arena, shader(arena, body, log), 0, log));
    assert_int_equal(cost.lines[0].source.line, 7);
    assert_true(cost.lines[0].share > 0.5 && cost.per_pixel > 200);
}

SUITE(test_check, cmocka_unit_test(flashes_follow_the_thresholds),
      cmocka_unit_test(a_late_flash_is_found), cmocka_unit_test(contrast_is_as_wcag_defines_it),
      cmocka_unit_test(time_size_theme_and_pointer_are_all_tried),
      cmocka_unit_test(faults_are_traced_to_their_lines),
      cmocka_unit_test(each_hazard_is_found_only_where_it_holds),
      cmocka_unit_test(the_costly_line_comes_first))
