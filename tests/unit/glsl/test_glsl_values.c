// What no browser can be asked about: desktop GLSL, and sources that only scrim takes.
#include "reading.h"

// The colour at (2, 3) of a canvas 8 by 4, five seconds in.
static void assert_draws(Arena *arena, const char *text, double r, double g, double b, double a) {
    Program *program = must_read(arena, text);
    Scene scene = {.width = 8, .height = 4, .time = 5};
    const double *color =
        ir_run(arena, program, program->entry, (RunInputs){.scene = &scene, .position = {2, 3}});
    const double expected[] = {r, g, b, a};
    for (int i = 0; i < 4; i++)
        if (!G_APPROX_VALUE(color[i], expected[i], 1e-5))
            fail_msg("%s\nlane %d is %.9g, not %.9g", text, i, color[i], expected[i]);
}

TEST(old_desktop_glsl) {
    assert_draws(arena,
                 "#version 120\n"
                 "#define JOIN(a, b) a##b\n"
                 "uniform float gain = 2;\n"
                 "void main() {\n"
                 "#ifndef GL_ES\n"
                 "    gl_FragColor = JOIN(vec, 4)(gl_TexCoord[0].st * gain, __VERSION__, 1);\n"
                 "#endif\n"
                 "    gl_FragDepth = 0.;\n"
                 "}",
                 0.5, 1.5, 120, 1);
}

TEST(blocks_doubles_and_a_short_colour) {
    assert_draws(arena,
                 "#version 450\n"
                 "layout(std140, set = 0, binding = 0) uniform Frame {\n"
                 "    vec2 resolution;\n"
                 "    bool is_lit; // = true\n"
                 "} frame;\n"
                 "uniform Clock { float time; };\n"
                 "layout(location = 1) out vec4 normal;\n"
                 "layout(location = 0) out vec3 color;\n"
                 "void main() {\n"
                 "    double twice = time * 2.0lf, table[2][3];\n"
                 "    table[1][2] = twice;\n"
                 "    normal = vec4(9);\n"
                 "    color = vec3(frame.resolution.x, table[1][2], frame.is_lit);\n"
                 "}",
                 8, 10, 1, 1);
}

TEST(pixels_counted_from_the_top) {
    assert_draws(arena,
                 "#version 150\nlayout(origin_upper_left) in vec4 gl_FragCoord;\n"
                 "void main() { gl_FragColor = gl_FragCoord; }",
                 2, 1, 0.5, 1);
}

TEST(names_that_only_look_unsupported) {
    assert_draws(
        arena,
        shadertoy(arena,
                  "uniform sampler2D backbuffer; vec2 mainSound(float t) { return vec2(t); }"
                  "vec3 texture3D(vec3 at) { return at; }",
                  "o.rgb = texture3D(p.xyx);"),
        2, 3, 2, 1);
}

static const char *desktop(Arena *arena, const char *statements) {
    return arena_format(arena,
                        "#version 450\nout vec4 o;\nvoid main() { vec2 p = gl_FragCoord.xy; "
                        "int i = int(p.y); uint u = uint(i); %s }",
                        statements);
}

TEST(built_ins_of_later_versions) {
    assert_draws(arena,
                 desktop(arena, "int e; float f = frexp(p.y, e);"
                                "o = vec4(f, e, ldexp(p.x, i), fma(p.x, p.y, 1.));"),
                 0.75, 2, 16, 7);
    assert_draws(arena,
                 desktop(arena, "o = vec4(bitCount(u), findLSB(i * 4), findMSB(u << 9),"
                                "bitfieldReverse(u) >> 29);"),
                 2, 2, 10, 6);
    assert_draws(arena,
                 desktop(arena,
                         "o = vec4(bitfieldExtract(i * 4, 1, 3), bitfieldInsert(u, 1u, 4, 2),"
                         "unpackUnorm4x8(packUnorm4x8(p.xyxy / 5.)).zw);"),
                 -2, 19, 0.4, 0.6);
    assert_draws(arena,
                 desktop(arena, "uint carry, borrow, high, low; int top, bottom;"
                                "uaddCarry(~0u, u, carry); usubBorrow(u, 4u, borrow);"
                                "umulExtended(u * 1000u, 0xfedcba98u, high, low);"
                                "imulExtended(-i * 100000, 0x7edcba98, top, bottom);"
                                "o = vec4(carry, borrow, high, top);"),
                 1, 1, 2986, -148667);
}

TEST(pasted_text_changes_nothing) {
    assert_draws(arena,
                 "\xEF\xBB\xBF// Gr\xC3\xB6\xC3\x9F"
                 "e\r\n"
                 "#extension GL_OES_standard_derivatives : require\r\n"
                 "#pragma optimize(off)\r\n"
                 "#define HW_PERFORMANCE 1\r\n"
                 "precision lowp float;\r\n"
                 "uniform mediump float iTime;\r\n"
                 "#line 100\r\n"
                 "void mainImage(out vec4 o, vec2 p) {\r\n"
                 "\xC2\xA0\xC2\xA0o = vec4(iTime, HW_PERFORMANCE, iResolution.z, 0);\r\n"
                 "}",
                 5, 1, 1, 1);
}

TEST(shadertoy_assertions_do_nothing) {
    assert_draws(arena, shadertoy(arena, "", "st_assert(p.x < 0.); st_assert(false, 2); o.xy = p;"),
                 2, 3, 0, 1);
}

TEST(an_out_argument_starts_at_zero) {
    assert_draws(arena,
                 shadertoy(arena, "float g = 7.; void set(out float v, bool b) { if (b) v = 1.; }",
                           "o.xy = p; float z = 4.; set(g, false); set(o.y, false); set(z, false);"
                           "o.xz = vec2(g, z);"),
                 0, 0, 0, 1);
}

TEST(constants_still_size_arrays_and_name_cases) {
    assert_draws(arena,
                 shadertoy(arena, "const float F = 1.5; const int A = int(F * 2.), B = A - 1;",
                           "const int C = B; float a[A]; switch (int(p.x)) { case C: a[2] = F; }"
                           "o = vec4(a[2], a.length(), B, 0);"),
                 1.5, 3, 2, 1);
}

SUITE(test_glsl_values, cmocka_unit_test(old_desktop_glsl),
      cmocka_unit_test(blocks_doubles_and_a_short_colour),
      cmocka_unit_test(pixels_counted_from_the_top),
      cmocka_unit_test(names_that_only_look_unsupported),
      cmocka_unit_test(built_ins_of_later_versions), cmocka_unit_test(pasted_text_changes_nothing),
      cmocka_unit_test(shadertoy_assertions_do_nothing),
      cmocka_unit_test(an_out_argument_starts_at_zero),
      cmocka_unit_test(constants_still_size_arrays_and_name_cases))
