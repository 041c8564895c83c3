#include "compile/shader.h"
#include "scrim/shader.h"
#include "support/unit.h"

static ScrimShader *declare(Arena *arena, const char *declaration, const char *setting, Log *log) {
    ScrimShaderOptions options = {
        .text = arena_format(arena, "%s\nvoid main() { gl_FragColor = vec4(1.); }", declaration),
        .settings = (const char *[]){setting, nullptr},
        .exact = true,
    };
    return arena_own(arena, scrim_shader_open("test.frag", &options, log),
                     (GDestroyNotify)scrim_shader_free);
}

static const char *summary(Arena *arena, const ScrimShader *shader) {
    GString *text = arena_text(arena);
    EACH (parameter, shader->parameters) {
        g_string_append_printf(text, "%s%s %s %s/%s", text->len ? "; " : "", parameter->type,
                               parameter->name, parameter->light_text, parameter->dark_text);
        if (parameter->has_range)
            g_string_append_printf(text, " [%g, %g]", parameter->low, parameter->high);
    }
    return text->str;
}

TEST(comments_give_defaults_ranges_and_dark_values) {
    static const char *const ROWS[][3] = {
        {"uniform float a; // = 36 [8, 120]", nullptr, "float a 36/36 [8, 120]"},
        {"uniform float a; //=.5f dark -1e-1 [-1,1] how far", nullptr, "float a 0.5/-0.1 [-1, 1]"},
        {"uniform vec3 a; // = #f6f3ec dark #14130f", nullptr, "color a #f6f3ec/#14130f"},
        {"uniform vec4 a; /* = rgb(255 0 0 / 20%) dark Navy */", nullptr,
         "color a #ff000033/#000080"},
        {"uniform vec2 a; // = vec2(1, 2) dark 3", nullptr, "float a 1 2/3 3"},
        {"uniform bool a; // = true", nullptr, "bool a 1/1"},
        {"uniform int a; // the number of steps", nullptr, "int a 0/0"},
        {"uniform float size; uniform vec2 res; uniform float t;", nullptr, "float size 0/0"},
        {"struct L { vec3 color; float k; }; uniform L lamp;", nullptr,
         "color lamp_color #000000/#000000; float lamp_k 0/0"},
        {"uniform float a; // = 3 [1, 5] dark 4", "a=9", "float a 9/9 [1, 9]"},
        {"uniform vec3 a; // = red", " a = #fff dark black", "color a #ffffff/#000000"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(ROWS); i++) {
        ScrimShader *shader = declare(arena, ROWS[i][0], ROWS[i][1], log);
        assert_no_error(log);
        assert_string_equal(summary(arena, shader), ROWS[i][2]);
    }
}

TEST(a_value_that_could_be_misread_is_refused) {
    static const char *const ROWS[][3] = {
        {"uniform float a; // = 3,5", nullptr, "found ',5'"},
        {"uniform float a; // = 2*pi", nullptr, "found '*pi'"},
        {"uniform float a; // = 1/3", nullptr, "found '/3'"},
        {"uniform float a; // = 1 [5, 2]", nullptr, "lowest first"},
        {"uniform float a; // = #fff", nullptr, "expected a number"},
        {"uniform int a; // = 1.5", nullptr, "whole number"},
        {"uniform vec3 a; // = 1 2", nullptr, "3 numbers or a colour"},
        {"uniform vec3 a; // = #fff drak #000", nullptr, "found 'drak #000'"},
        {"uniform float scale;", "sclae=2", "did you mean scale?"},
        {"uniform float scale;", "scale=", "expected a number"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(ROWS); i++) {
        g_autoptr(Log) own_log = scrim_log_new();
        assert_null(declare(arena, ROWS[i][0], ROWS[i][1], own_log));
        assert_error(own_log, ROWS[i][1] ? 0 : 1, ROWS[i][2]);
    }
}

SUITE(test_parameters, cmocka_unit_test(comments_give_defaults_ranges_and_dark_values),
      cmocka_unit_test(a_value_that_could_be_misread_is_refused))
