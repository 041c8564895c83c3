// A program that is handed its vertex stage's values computes what it did alone, with less work.
#include <math.h>

#include "ir/build.h"
#include "ir/copy.h"
#include "ir/passes.h"
#include "random/generator.h"
#include "rewrite/hoist.h"
#include "support/drawing.h"

static const Scene SCENE = {64, 48, .time = 1.5, .has_pointer = true, .pointer = {9, 30}};

static const double *run(Arena *arena, const Program *program, double x, double y) {
    assert_null(ir_verify(program));
    return ir_run(arena, program, program->entry, (RunInputs){.scene = &SCENE, .position = {x, y}});
}

static const double *carried_value(Arena *arena, const Program *vertex, const char *name) {
    Program *probe = ir_copy_program(arena, vertex);
    Builder end = ir_at_end(probe, &probe->entry->body);
    probe->entry->result = type_float(4);
    ir_statement(&end, OP_RETURN, ir_load(&end, ir_find_named(&probe->globals, name)));
    return run(arena, probe, 0, 0);
}

// Returns what is left for each pixel, with the carried values as constants.
static const Program *assert_hoists_soundly(Arena *arena, const Program *original) {
    Program *program = ir_copy_program(arena, original);
    const Program *vertex = hoist_steady(program);
    assert_null(ir_verify(vertex));
    assert_false(ir_uses_leaf(vertex, vertex->position));
    EACH (global, program->globals) {
        if (!(*global)->carried)
            continue;
        Node *value =
            ir_constant(program, type_float(4), carried_value(arena, vertex, (*global)->name));
        (*global)->args = arena_copy(arena, &value, sizeof(Node *));
        (*global)->arg_count = 1;
    }
    for (int i = 0; i < 3; i++) {
        const double *expected = run(arena, original, 2.5 + 29 * i, 40.5 - 17 * i);
        const double *color = run(arena, program, 2.5 + 29 * i, 40.5 - 17 * i);
        for (int lane = 0; expected && lane < 4; lane++)
            if (color[lane] != expected[lane] && !isnan(expected[lane]))
                fail_msg("lane %d is %.9g, not %.9g", lane, color[lane], expected[lane]);
    }
    return program;
}

// Whether a tangent is still worked out for each pixel.
static bool keeps_tangent(Arena *arena, const char *declarations, const char *statements) {
    const char *text = arena_format(arena, "%s\nvoid mainImage(out vec4 o, vec2 p) { %s }",
                                    declarations, statements);
    const Program *program = must_read_text(arena, "test.frag", text);
    return ir_uses_op(assert_hoists_soundly(arena, program), OP_TAN);
}

TEST(steady_values_are_followed_through_variables_calls_and_branches) {
    static const char *const CASES[][2] = {
        {"", "o = vec4(p.x * tan(iTime));"},
        {"float f() { return tan(iTime); }", "o = vec4(p.x * f() + p.y * f());"},
        {"", "vec3 v = vec3(1); v.zx = vec2(iTime, 2); o.xyz = tan(v) * p.x;"},
        {"float t; float f(float x) { return x * tan(t); }", "t = iTime; o.x = f(p.x) + f(p.y);"},
        {"float f(float x, float t) { return x * tan(t); }", "o.x = f(p.x, iTime) + f(1., iTime);"},
        {"void f(inout vec2 v) { v.y = iTime; }", "vec2 v; f(v); o.x = tan(v.y) * p.x;"},
        {"", "float t = 1.; if (iMouse.x > 0.) t = iTime; o.x = tan(t) * p.x;"},
        {"",
         "for (int i = 0; i < 3; i++) { float t = iTime; p *= mat2(tan(t), t, 1, 0); } o.xy = p;"},
        {"float f(float t) { for (int i = 0; i < 3; i++) t = tan(t); return t; }",
         "o.x = f(iTime) * p.x;"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(CASES); i++)
        if (keeps_tangent(arena, CASES[i][0], CASES[i][1]))
            fail_msg("nothing is hoisted from %s", CASES[i][1]);
}

TEST(what_differs_between_pixels_turns_or_calls_stays) {
    static const char *const CASES[][2] = {
        {"", "float t = iTime; if (p.x > 9.) t = 1.; o.x = tan(t);"},
        {"", "float t = iTime; for (int i = 0; i < 3; i++) { o.x += tan(t) * p.x; t++; }"},
        {"", "float t = 0.; for (int i = 0; i < 3; i++, o.x += tan(t)) {"
             "t = iTime; if (p.x > 9.) continue; t = 2. * iTime; }"},
        {"float f(float x, float t) { return x * tan(t); }",
         "o.x = f(p.x, iTime) + f(p.y, -iTime);"},
        {"float t; void f(float x) { if (x > 9.) return; t = iTime; }", "f(p.x); o.x = tan(t);"},
        {"float f(float x) { if (x > 9.) return 1.; return iTime; }", "o.x = tan(f(p.x));"},
        {"", "float t = iTime; switch (int(p.x)) { case 2: t = 1.; } o.x = tan(t);"},
        {"", "vec2 v = vec2(iTime); v[int(p.x) & 1] = 1.; o.x = tan(v.x);"},
        // The loop would be endless in the vertex stage, where nothing guards it.
        {"float f(float t) { while (t > 0.) t = abs(tan(t)) + 1.; return t; }",
         "if (iTime < 0.) o.x = f(iTime) * p.x;"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(CASES); i++)
        if (!keeps_tangent(arena, CASES[i][0], CASES[i][1]))
            fail_msg("too much is hoisted from %s", CASES[i][1]);
}

TEST(a_constant_lane_is_left_for_drivers_to_fold) {
    const char *text = "float f(vec2 power, float x) { return exp(-power.y * x); }\n"
                       "void mainImage(out vec4 o, vec2 p) { o.x = f(vec2(tan(iTime), 7), p.x); }";
    const Program *vertex = hoist_steady(must_read_text(arena, "test.frag", text));
    const double *carried = carried_value(arena, vertex, "frame0");
    for (int lane = 0; lane < 4; lane++)
        assert_true(fabs(carried[lane]) != 7);
}

TEST(more_values_than_fit_leave_the_rest_in_place) {
    GString *sum = arena_text(arena);
    for (int i = 1; i <= 30; i++)
        g_string_append_printf(sum, "o.xyz += p.x * tan(vec3(%d, 1, 2) * iTime);", i);
    assert_true(keeps_tangent(arena, "", sum->str));
}

// Most of what they compute from the position becomes steady.
TEST(random_programs_keep_their_colour) {
    int carried = 0;
    EACH_SEED(seed, 20) {
        Program *program = random_program(arena, seed);
        Node *size = ir_input(program, INPUT_SIZE);
        int uses = 0;
        EACH (function, program->functions)
            EACH_NODE_WITHIN (node, &(*function)->body)
                for (int i = 0; i < node->arg_count; i++)
                    if (node->args[i] == program->position && (seed + uses++) % 3)
                        node->args[i] = size;
        carried +=
            ir_find_named(&assert_hoists_soundly(arena, program)->globals, "frame0") != nullptr;
    }
    assert_true(carried >= 5);
}

SUITE(test_hoist, cmocka_unit_test(steady_values_are_followed_through_variables_calls_and_branches),
      cmocka_unit_test(what_differs_between_pixels_turns_or_calls_stays),
      cmocka_unit_test(a_constant_lane_is_left_for_drivers_to_fold),
      cmocka_unit_test(more_values_than_fit_leave_the_rest_in_place),
      cmocka_unit_test(random_programs_keep_their_colour))
