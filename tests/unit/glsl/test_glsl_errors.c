// Bad GLSL gets one message, at the author's line.
#include "reading.h"

#include "base/limits.h"
#include "host/native/isolate.h"

#include <signal.h>

typedef struct {
    const char *declarations, *statements;
    int line;
    const char *message;
} Refusal;

static void assert_all_refused(Arena *arena, const Refusal *rows, size_t count) {
    for (const Refusal *row = rows; row < rows + count; row++)
        assert_refused(arena,
                       row->statements ? shadertoy(arena, row->declarations, row->statements)
                                       : row->declarations,
                       row->line, row->message);
}

TEST(mistakes) {
    static const Refusal ROWS[] = {
        {"", "float a = 1.\no = vec4(a);", 2, "expected ';' after '1.'"},
        {"", "\no = vec4(p, (0, 1);", 3, "'(' is never closed"},
        {"", "o = vec4(1. \xE2\x88\x92 p.x);", 2, "(U+2212)"},
        {"#define TWICE(x) \\\n (x + x)", "\no = TWICE(vec4(iTme));", 4, "did you mean iTime?"},
        {"", "vec3 a = p;", 2, "cannot convert vec2 to vec3"},
        {"", "o = o * mat2(1.);", 2, "'*' cannot take vec4 and mat2"},
        {"const float A = 1.;", "A++;", 2, "'A' is a constant"},
        {"\nfloat f(float x) { return f(x); }", "o.x = f(p.x);", 2, "'f' is recursive"},
        {"\n#error not yet", "", 2, "#error not yet"},
        {"float f() { return 1.; }", nullptr, 1, "no entry point"},
        {"\nvoid mainImage(out vec3 o) {}", nullptr, 2, "expected 'void mainImage(out vec4"},
        {"void main() { gl_Position = vec4(0); }", nullptr, 1, "vertex shader"},
    };
    assert_all_refused(arena, ROWS, G_N_ELEMENTS(ROWS));
}

TEST(what_scrim_cannot_draw) {
    static const Refusal ROWS[] = {
        {"vec2 mainSound(int s, float t) { return vec2(t); }", nullptr, 1, "audio"},
        {"void mainImage(out vec4 o, vec2 p) {}", "", 2, "give each buffer a file"},
        {"uniform samplerExternalOES camera;", "", 1, "video"},
        {"uniform sampler2DArray pile;", "o = texture(pile, p.xyy);", 2, "textures other than"},
        {"", "o = texture(iChannel0, p.xyy);", 2, "cube map"},
    };
    assert_all_refused(arena, ROWS, G_N_ELEMENTS(ROWS));
}

// Each copy of `text` has its number for #, and the one before for @.
static const char *repeat(Arena *arena, const char *text, int count) {
    GString *out = arena_text(arena);
    for (int i = 1; i <= count; i++) {
        for (const char *c = text; *c; c++) {
            if (*c == '#' || *c == '@')
                g_string_append_printf(out, "%d", *c == '#' ? i : i - 1);
            else
                g_string_append_c(out, *c);
        }
    }
    return out->str;
}

TEST(input_past_the_limits) {
    const char *nested =
        arena_format(arena, "o = %so%s;", repeat(arena, "sin(", 50000), repeat(arena, ")", 50000));
    const Refusal rows[] = {
        {"", nested, 2, "nested more than 200 deep"},
        {repeat(arena, "void f#() { f@(); }", 300), "", 1, "calls are nested"},
        {repeat(arena, "void f#() {}", LIMIT_GLSL_FUNCTIONS + 1), "", 1, "4096 functions"},
        {"", repeat(arena, "#,", LIMIT_GLSL_NUMBERS + 1), 2, "different numbers"},
        {"", "float a[100000000]; o.x = a[3];", 2, "too large"},
        {"uniform float a[100000000];", "", 1, "too large"},
    };
    assert_all_refused(arena, rows, G_N_ELEMENTS(rows));
}

static GlslangReply crash(GlslangJob, const char *) {
    raise(SIGSEGV);
    return (GlslangReply){.outcome = OUTCOME_DONE};
}

static GlslangReply spin(GlslangJob, const char *input) {
    while (*(const volatile char *)input)
        continue;
    return (GlslangReply){.outcome = OUTCOME_DONE};
}

TEST(a_job_that_crashes_or_hangs_is_survived) {
    assert_int_equal(isolate(arena, crash, GLSLANG_COMPILE, "", 1).outcome, OUTCOME_CRASHED);
    assert_int_equal(isolate(arena, spin, GLSLANG_COMPILE, "for ever", 0).outcome,
                     OUTCOME_EXHAUSTED);
}

TEST(an_exploding_macro) {
    const char *use = arena_format(arena, "%s1%s", repeat(arena, "D(", 60), repeat(arena, ")", 60));
    assert_refused(arena, shadertoy(arena, "#define D(x) x x", use), 0, "macros");
}

SUITE(test_glsl_errors, cmocka_unit_test(mistakes), cmocka_unit_test(what_scrim_cannot_draw),
      cmocka_unit_test(input_past_the_limits),
      cmocka_unit_test(a_job_that_crashes_or_hangs_is_survived),
      cmocka_unit_test(an_exploding_macro))
