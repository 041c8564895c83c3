// The text that the writers print. Whether it draws the right picture is tested in Chromium.
#include <math.h>

#include "support/drawing.h"
#include "write/printer.h"

static const char *written(Arena *arena, const char *text, WriteOptions options) {
    g_autoptr(Log) log = scrim_log_new();
    const Program *program = read_text(arena, "test.frag", text, log);
    assert_no_error(log);
    return write_shader(arena, program, options);
}

// The statements see `p`, and leave their result in `x`.
static const char *shadertoy(Arena *arena, const char *declarations, const char *statements) {
    return arena_format(arena,
                        "%s\nvoid mainImage(out vec4 o, vec2 p) {\n"
                        "float x = p.x; %s\no = vec4(x); }",
                        declarations, statements);
}

typedef struct {
    const char *declarations, *statements, *glsl, *wgsl;
} Case;

static const Case CASES[] = {
    {"", "x = (x + p.y) * (x - (p.y - 2.)) + (x * 3.);",
     "x = (x + p.y) * (x - (p.y - 2.0)) + x * 3.0;",
     "x = (x + p.y) * (x - (p.y - 2.0)) + x * 3.0;"},
    {"", "float y = p.y * 2.; x *= y;", "float y = p.y * 2.0;\n  x *= y;",
     "let y = p.y * 2.0;\n  x *= y;"},
    {"", "for (int i = 0; i < 4; i++) x += p.y;", "for (int i = 0; i < 4; i++) {",
     "for (var i = 0; i < 4; i++) {"},
    {"", "while (x > 1. && p.y < 9.) x *= .5;", "while (x > 1.0 && p.y < 9.0) {",
     "while x > 1.0 && p.y < 9.0 {"},
    {"", "do x *= .5; while (x > 1.);", "} while (x > 1.0);", "if !(x > 1.0) { break; }"},
    {"", "x = x > 1. ? p.y : 2.;", "x = x > 1.0 ? p.y : 2.0;", "x = select(2.0, p.y, x > 1.0);"},
    {"", "if (x < 1.) x = 3.; else if (x < 2.) x = 4.; else x = 5.;", "} else if (x < 2.0) {",
     "} else if x < 2.0 {"},
    {"", "vec3 v = vec3(x); v.xy = p; x = length(max(v, 1.));", "max(v, 1.0)",
     "v = vec3f(p, v.z);"},
    {"", "int n = int(x); x = float(n << 2 & n | 1);", "((n << 2) & n) | 1", "((n << 2u) & n) | 1"},
    {"", "float ref = p.y, ref_ = x; x = ref / ref_;", "x = ref / ref_;", "x = ref_ / ref_2;"},
    {"", "float step = p.y; x *= step;", "x *= step;", "x *= step;"},
    {"const float TAU = 6.28;", "x *= TAU;", "const float TAU = 6.28;", "const TAU = 6.28;"},
    {"", "float sum; sum += x; x = sum;", "float sum = 0.0;", "var sum = 0.0;"},
    // A read stays ahead of the call that changes it.
    {"float n; float next() { return n += 1.; }", "x = -n + next();", "float n2 = n;",
     "let n2 = n;"},
};

TEST(reads_as_written_by_hand) {
    for (size_t i = 0; i < G_N_ELEMENTS(CASES); i++) {
        const char *text = shadertoy(arena, CASES[i].declarations, CASES[i].statements);
        assert_contains(written(arena, text, (WriteOptions){.language = LANGUAGE_GLSL}),
                        CASES[i].glsl);
        assert_contains(written(arena, text, (WriteOptions){.language = LANGUAGE_WGSL}),
                        CASES[i].wgsl);
    }
}

TEST(only_what_is_used_is_printed) {
    const char *text = shadertoy(arena, "float unused(float x) { return mod(x, 2.); }", "");
    const char *wgsl = written(arena, text, (WriteOptions){.language = LANGUAGE_WGSL});
    assert_null(strstr(wgsl, "unused"));
    assert_null(strstr(wgsl, "modulo"));
    assert_null(strstr(wgsl, "diagnostic"));
}

TEST(floats_are_short_and_exact) {
    assert_string_equal(print_float(arena, 0.1f), "0.1");
    assert_string_equal(print_float(arena, 100), "100.0");
    assert_string_equal(print_float(arena, -1e-7f), "-1e-7");
    assert_string_equal(print_float(arena, 1e10f), "1e10");
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int i = 0; i < 2000; i++) {
        float number =
            (float)ldexp(g_rand_double_range(random, -1, 1), g_rand_int_range(random, -148, 128));
        assert_true((float)g_ascii_strtod(print_float(arena, number), nullptr) == number);
    }
}

static const char SETTINGS[] = "// By someone \\ \n\n"
                               "uniform float scale; // = 36 [8, 120]\n"
                               "uniform vec3 paper; // = #f6f3ec dark #14130f\n"
                               "uniform int count; // = 3\n"
                               "uniform sampler2D grain; // = gray-noise nearest clamp\n";

TEST(settings_are_read_back) {
    const char *text = shadertoy(arena, SETTINGS, "x = texture(grain, paper.xy * scale)[count];");
    const Program *program = read_text(arena, "test.frag", text, log);
    for (Language language = LANGUAGE_GLSL; language <= LANGUAGE_WGSL; language++) {
        const Program *copy = read_back(arena, program, language, log);
        assert_no_error(log);
        assert_contains(copy->notice, "By someone");
        EACH (node, program->uniforms)
            assert_memory_equal(ir_find_named(&copy->uniforms, (*node)->name)->uniform,
                                (*node)->uniform, sizeof(Uniform));
        const Texture *texture = ir_find_named(&copy->textures, "grain")->texture;
        assert_string_equal(texture->source, "gray-noise");
        assert_true(texture->filter == FILTER_NEAREST && texture->wrap == WRAP_CLAMP);
        assert_true(texture->bottom_up);
    }
}

TEST(a_page_gets_a_block_and_no_comments) {
    const char *text = shadertoy(arena, SETTINGS, "x = texture(grain, paper.xy * scale)[count];");
    const char *glsl = written(arena, text, (WriteOptions){LANGUAGE_GLSL, .for_page = true});
    assert_contains(glsl, "uniform Uniforms {\n  float scale;\n  vec3 paper;\n  float count;\n");
    assert_contains(glsl, "uniform sampler2D texture0;");
    assert_null(strstr(glsl, "//"));

    const Program *program = read_text(arena, "test.frag", text, log);
    const int offsets[] = {0, 4, 7, 8};
    for (int i = 0; i < 4; i++)
        assert_int_equal(write_uniform_offset(program, i), offsets[i]);
}

TEST(wgsl_for_a_page_has_no_needless_branches) {
    const char *statements = "switch (int(x)) { case 1: case 2: x = 3.; break; default: x = 4.; }"
                             "if (x > p.x && x < p.y && half_of(x) > 1.) x = 0.;";
    const char *text = shadertoy(arena, "float half_of(float x) { return x / 2.; }", statements);
    const char *wgsl = written(arena, text, (WriteOptions){LANGUAGE_WGSL, .for_page = true});
    assert_null(strstr(wgsl, "switch"));
    assert_contains(wgsl, "((x > p.x) & (x < p.y)) && half_of(x) > 1.0");
}

SUITE(test_write_text, cmocka_unit_test(reads_as_written_by_hand),
      cmocka_unit_test(only_what_is_used_is_printed), cmocka_unit_test(floats_are_short_and_exact),
      cmocka_unit_test(settings_are_read_back),
      cmocka_unit_test(a_page_gets_a_block_and_no_comments),
      cmocka_unit_test(wgsl_for_a_page_has_no_needless_branches))
