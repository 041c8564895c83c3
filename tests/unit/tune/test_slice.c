// Wherever a program is cut, its head and its tail together compute what the program does.
#include <math.h>
#include <string.h>

#include "cpu/costs.h"
#include "ir/passes.h"
#include "random/generator.h"
#include "rewrite/cut.h"
#include "support/reading.h"

static const Scene SCENE = {64, 48, .time = 1.5};

static const double *run(Arena *arena, const Program *program) {
    assert_null(ir_verify(program));
    RunInputs inputs = {.scene = &SCENE, .position = {20.5, 9.5}};
    return ir_run(arena, program, program->entry, inputs);
}

static void assert_cut_keeps_color(const Dependences *dependences, int statement,
                                   const double *expected) {
    g_autoptr(Arena) arena = arena_new();
    Cut cut = {.statements = {statement}, .count = 1, .ranges = {1, 1, 1, 1}};
    const double *texel = run(arena, slice_head(arena, dependences, &cut));
    Program *tail = slice_tail(arena, dependences, &cut);
    Builder builder = ir_at_start(tail, &tail->entry->body);
    slice_feed(&builder, ir_constant(tail, type_float(4), texel));
    const double *color = run(arena, tail);
    for (int lane = 0; lane < 4; lane++) {
        if (color[lane] != expected[lane] && !isnan(expected[lane]))
            fail_msg("cut at %d gives %g, not %g", statement, color[lane], expected[lane]);
    }
}

// Returns the number of cuts tried.
static int try_cuts(Arena *arena, const Program *program, int stride) {
    const Dependences *dependences = dependences_new(arena, program);
    const double *expected = run(arena, program);
    int tried = 0;
    for (int statement = 0; dependences && statement < dependences->statements.count;
         statement += stride) {
        if (statement_lanes(&dependences->statements.items[statement])) {
            assert_cut_keeps_color(dependences, statement, expected);
            tried++;
        }
    }
    return tried;
}

TEST(a_cut_keeps_what_a_call_writes) {
    const char *text =
        "float last;\n"
        "float march(vec2 p, out int steps) {\n"
        "  for (steps = 0; steps < 9; steps++)\n"
        "    if ((last = p.x -= 4.0) < 0.0) return p.y;\n"
        "  return 0.0; }\n"
        "void mainImage(out vec4 o, vec2 p) {\n"
        "  int steps; float depth = march(p, steps); o = vec4(depth, steps, last, 1); }";
    assert_true(try_cuts(arena, must_read_text(arena, "test.frag", text), 1) > 2);
}

TEST(cuts_follow_values_through_variables_calls_and_loops) {
    const char *text = "float total = 0.25; vec2 spare;\n"
                       "void add(inout vec2 p) { total += p.x; p.y *= total; }\n"
                       "float once(vec2 p) { spare = p.yx; add(p); return p.y; }\n"
                       "void mainImage(out vec4 o, vec2 p) {\n"
                       "  p /= 64.0; float items[2]; items[1] = once(p); add(p);\n"
                       "  for (int i = 0; i < 3; i++) { items[0] += p.y; p.x += iTime; }\n"
                       "  if (p.x > 9.0) total = 2.0;\n"
                       "  o.xy = vec2(items[0], items[1]); spare.x = p.x; o.z = total + spare.y; }";
    assert_true(try_cuts(arena, must_read_text(arena, "test.frag", text), 1) > 20);
}

TEST(cuts_keep_the_colour_of_random_shaders) {
    int tried = 0;
    for (unsigned seed = 1; seed <= 12; seed++)
        tried += try_cuts(arena, random_program(arena, seed), 11);
    assert_true(tried > 20);
}

TEST(the_cheapest_cut_takes_the_dear_values_that_fit) {
    const char *text = "void mainImage(out vec4 o, vec2 p) {\n"
                       "  vec3 dear = tan(atan(p.xyx)); vec2 slight = p * 2.0 + 1.0;\n"
                       "  float fair = atan(p.y + 1.0);\n"
                       "  o.rgb = dear * iTime + (slight * iTime).xyx + fair * iTime; }";
    const Dependences *dependences =
        dependences_new(arena, must_read_text(arena, "test.frag", text));
    bool *may_cut = NEW_ARRAY(arena, bool, dependences->statements.count);
    double *costs = NEW_ARRAY(arena, double, dependences->statements.count);
    for (int i = 0; i < dependences->statements.count; i++) {
        const Statement *statement = &dependences->statements.items[i];
        may_cut[i] = statement_lanes(statement) && !(statement->depends & ON_MOTION);
        costs[i] = node_cost(statement->node);
    }
    Cut cut;
    assert_true(cut_cheapest(dependences, may_cut, costs, &cut));
    assert_int_equal(cut.count, 2);
    assert_false(ir_uses_op(slice_tail(arena, dependences, &cut), OP_ATAN));
}

SUITE(test_slice, cmocka_unit_test(a_cut_keeps_what_a_call_writes),
      cmocka_unit_test(cuts_follow_values_through_variables_calls_and_loops),
      cmocka_unit_test(cuts_keep_the_colour_of_random_shaders),
      cmocka_unit_test(the_cheapest_cut_takes_the_dear_values_that_fit))
