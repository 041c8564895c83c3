#include "ir/copy.h"
#include "ir/passes.h"
#include "unit/wgsl/reading.h"

static Program *program_with_body(Arena *arena, const char *declarations, const char *body) {
    g_autoptr(Log) log = scrim_log_new();
    const char *text =
        wgsl_module(arena, declarations, arena_format(arena, "let p = at;\n%s", body));
    Program *program = read_text(arena, "test.wgsl", text, log);
    assert_no_error(log);
    return program;
}

static const double *color_at(Arena *arena, const Program *program, double x, double y) {
    Scene scene = {.width = 40, .height = 20, .has_pointer = true, .pointer = {3, 4}};
    return ir_run(arena, program, program->entry, (RunInputs){.scene = &scene, .position = {x, y}});
}

TEST(pruning_removes_what_cannot_reach_the_colour) {
    Program *program = program_with_body(arena,
                                         "var<private> tally: f32;\n"
                                         "fn count(v: f32) { tally += sin(v); }\n"
                                         "fn fill(out: ptr<function, f32>) { *out = cos(*out); }",
                                         "var unread = p.x; fill(&unread); count(p.y);\n"
                                         "for (var i = 0; i < 9; i++) { unread += tan(p.x); }\n"
                                         "if (1 > 2) { return vec4f(exp(p.x)); }\n"
                                         "return p;");
    assert_int_equal(program->functions.count, 1);
    assert_int_equal(program->globals.count, 0);
    assert_false(ir_uses_op(program, OP_LOOP) || ir_uses_op(program, OP_IF) ||
                 ir_uses_op(program, OP_LOCAL));
}

TEST(pruning_keeps_effects_however_far_away) {
    Program *program =
        program_with_body(arena,
                          "var<private> tally: f32;\n"
                          "fn inner(v: ptr<function, f32>) { tally += *v; *v *= 2; }\n"
                          "fn outer(v: ptr<function, f32>) { inner(v); }\n"
                          "fn cut(v: f32) { if (v > 10) { discard; } }",
                          "var a = p.x; var b = p.y; outer(&a); outer(&b); cut(p.x);\n"
                          "return vec4f(a, tally, 0, 1);");
    assert_memory_equal(color_at(arena, program, 3, 5), ((double[]){6, 8, 0, 1}),
                        sizeof(double[4]));
    assert_float_equal(color_at(arena, program, 11, 5)[3], 0, 0);
}

TEST(parts_cancel_against_their_wholes) {
    Program *program = program_with_body(
        arena, "struct Pair { a: vec2f, b: vec2f }",
        "return vec4f(Pair(sin(p.xy), p.xy).b.yx.yx, vec3f(cos(p.x), 2, 3).z, vec4f(p.y).w);");
    assert_false(ir_uses_op(program, OP_SIN) || ir_uses_op(program, OP_COS));
    assert_memory_equal(color_at(arena, program, 7, 9), ((double[]){7, 9, 3, 9}),
                        sizeof(double[4]));
}

TEST(the_other_origin_draws_the_same_picture) {
    Program *program = program_with_body(
        arena,
        "struct U { pointer: vec2f, iMouse: vec4f }\n@group(0) @binding(0) var<uniform> u: U;",
        "return vec4f(p.y, u.pointer.y, u.iMouse.yw);");
    Program *turned = ir_copy_program(arena, program);
    ir_set_origin(turned, ORIGIN_BOTTOM_LEFT);
    assert_null(ir_verify(turned));
    const double expected[] = {2.5, 4, 4, 0};
    assert_memory_equal(color_at(arena, program, 1.5, 2.5), expected, sizeof expected);
    assert_memory_equal(color_at(arena, turned, 1.5, 17.5), expected, sizeof expected);
}

TEST(an_import_brings_all_that_it_uses) {
    Program *program = program_with_body(arena, "", "return p;");
    const char *text = "var<private> steps = array(1.0, 2.0);\n"
                       "fn pick(i: i32) -> f32 { return steps[i]; }\n"
                       "fn total() -> vec4f { return vec4f(pick(0) + pick(1)); }";
    const Program *library =
        read_wgsl(arena, source_open(arena, "library.wgsl", text, log), true, log);
    program->entry = ir_import(program, library, "total");
    assert_null(ir_verify(program));
    assert_float_equal(color_at(arena, program, 0, 0)[0], 3, 0);
}

TEST(the_verifier_finds_a_value_out_of_scope) {
    Program *program = program_with_body(arena, "", "return p;");
    Builder builder = ir_at_start(program, &program->entry->body);
    Node *branch = ir_statement(&builder, OP_IF, ir_bool(program, true));
    Builder inside = ir_at_end(program, &branch->body);
    IR(&builder, OP_COS, IR(&inside, OP_SIN, program->position));
    assert_contains(ir_verify(program), "cannot see");
}

TEST(opacity_is_claimed_only_where_it_is_sure) {
    static const struct {
        bool is_opaque;
        const char *body;
    } ROWS[] = {
        {true, "return vec4f(p.xyz, 1);"},
        {true, "var c = -p; c.a = 1; c.r = 0; return c;"},
        {true, "var c = -p; paint(&c); return c;"},
        {true, "var c: vec4f; if (p.x > 1) { paint(&c); } else { c = vec4f(1); } return c;"},
        {true, "var c = vec4f(1); while (c.x < p.x) { c.x += 1; } return c;"},
        {false, "return vec4f(1, 1, 1, p.x);"},
        {false, "return vec4f(p.xyz, 1).wzyx;"},
        {false, "var c = -p; if (p.x > 1) { paint(&c); } return c;"},
        {false, "var c = vec4f(1); c[i32(p.x)] = 0; return c;"},
        {false, "var c = vec4f(1); var d = c; while (c.x < p.x) { d = c; c *= 2; } return d;"},
        {false, "var c = vec4f(1); loop { c = -p; if (p.x > 1) { break; } paint(&c); } return c;"},
        {false, "if (p.x > 1) { return -p; } return vec4f(1);"},
    };
    const char *paint = "fn paint(c: ptr<function, vec4f>) { *c = vec4f((*c).rgb, 1); }";
    for (size_t i = 0; i < G_N_ELEMENTS(ROWS); i++) {
        if (program_with_body(arena, paint, ROWS[i].body)->is_opaque != ROWS[i].is_opaque)
            fail_msg("%s", ROWS[i].body);
    }
}

static const char *chain(Arena *arena, int length, const char *body) {
    GString *text =
        g_string_append(arena_text(arena), "fn step0(x: f32) -> f32 { return sin(x); }\n");
    for (int i = 1; i <= length; i++) {
        GString *calls = g_string_append(arena_text(arena), body);
        g_string_replace(calls, "LAST", arena_format(arena, "step%d", i - 1), 0);
        g_string_append_printf(text, "fn step%d(x: f32) -> f32 { return %s; }\n", i, calls->str);
    }
    return arena_format(arena,
                        "%s@fragment fn main(@builtin(position) p: vec4f) -> @location(0) vec4f { "
                        "return vec4f(step%d(p.x)); }",
                        text->str, length);
}

TEST(calls_that_double_are_refused) {
    assert_null(read_text(arena, "test.wgsl", chain(arena, 40, "LAST(LAST(x))"), log));
    assert_contains(log_first_error(log)->text, "with its calls inlined");
}

TEST(calls_too_deep_are_refused) {
    assert_non_null(read_text(arena, "test.wgsl", chain(arena, 150, "LAST(x)"), log));
    assert_null(read_text(arena, "test.wgsl", chain(arena, 5000, "LAST(x)"), log));
    assert_contains(log_first_error(log)->text, "limit of 200");
}

SUITE(test_passes, cmocka_unit_test(pruning_removes_what_cannot_reach_the_colour),
      cmocka_unit_test(pruning_keeps_effects_however_far_away),
      cmocka_unit_test(parts_cancel_against_their_wholes),
      cmocka_unit_test(the_other_origin_draws_the_same_picture),
      cmocka_unit_test(an_import_brings_all_that_it_uses),
      cmocka_unit_test(the_verifier_finds_a_value_out_of_scope),
      cmocka_unit_test(opacity_is_claimed_only_where_it_is_sure),
      cmocka_unit_test(calls_that_double_are_refused), cmocka_unit_test(calls_too_deep_are_refused))
