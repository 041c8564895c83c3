#include "compile/shader.h"
#include "support/unit.h"

// The comments start on line 3.
static ScrimShader *open_with(Arena *arena, const char *comments, const char *const *settings,
                              Log *log) {
    ScrimShaderOptions options = {
        .text = arena_format(arena,
                             "uniform vec3 ink; // = #111 dark #222\n"
                             "uniform float scale; // = 1 [0, 4]\n"
                             "%s\nvoid main() { gl_FragColor = vec4(ink, scale); }",
                             comments),
        .settings = settings,
        .exact = true,
    };
    return arena_own(arena, scrim_shader_open("test.frag", &options, log),
                     (GDestroyNotify)scrim_shader_free);
}

static const char *spell(Arena *arena, const ScrimParameter *parameters, size_t count) {
    GString *text = arena_text(arena);
    for (size_t i = 0; i < count; i++)
        g_string_append_printf(text, "%s %s/%s;", parameters[i].name, parameters[i].light_text,
                               parameters[i].dark_text);
    return text->str;
}

static const char LOOKS[] = "// preset ember: ink = #f80 dark #820;\n"
                            "//     scale = 2\n"
                            "// preset values are mostly colours: see above\n"
                            "  //preset big-2:scale=3;";

TEST(a_preset_lists_what_it_sets_and_leaves_the_defaults) {
    ScrimShader *shader = open_with(arena, LOOKS, nullptr, log);
    assert_no_error(log);
    const ScrimPreset *ember = scrim_shader_preset(shader, 0), *big = ember + 1;
    assert_string_equal(ember->name, "ember");
    assert_string_equal(spell(arena, ember->parameters, ember->parameter_count),
                        "ink #ff8800/#882200;scale 2/2;");
    assert_string_equal(big->name, "big-2");
    assert_string_equal(spell(arena, big->parameters, big->parameter_count), "scale 3/3;");
    assert_null(scrim_shader_preset(shader, 2));
    assert_string_equal(spell(arena, shader->parameters.items, 2),
                        "ink #111111/#222222;scale 1/1;");
}

TEST(other_settings_win_over_the_chosen_preset_in_any_order) {
    const char *settings[] = {"scale=4", "preset=big-2", " preset = ember", nullptr};
    ScrimShader *shader = open_with(arena, LOOKS, settings, log);
    assert_no_error(log);
    assert_string_equal(spell(arena, shader->parameters.items, 2),
                        "ink #ff8800/#882200;scale 4/4;");
}

TEST(a_parameter_may_be_called_preset) {
    const char *settings[] = {"preset=2", nullptr};
    ScrimShader *shader = open_with(arena, "uniform int preset;", settings, log);
    assert_no_error(log);
    assert_contains(spell(arena, shader->parameters.items, 3), "preset 2/2;");
}

TEST(a_bad_preset_is_refused_on_its_line) {
    static const struct {
        const char *comments, *setting, *error;
        int line;
    } ROWS[] = {
        {"// preset a: sclae = 2", nullptr, "did you mean scale?", 3},
        {"// preset a: scale = 2;\n// ink = 1 2", nullptr, "3 numbers or a colour", 4},
        {"// preset a: scale = 2; ink", nullptr, "expected KEY = VALUE, found 'ink'", 3},
        {"// preset a: scale = 2\n// preset a: scale = 3", nullptr, "already a preset a", 4},
        {"// preset Big: scale = 2", nullptr, "lower case", 3},
        {LOOKS, "preset=embre", "among ember, big-2; did you mean ember?", 0},
        {"", "preset=ember", "has no presets", 0},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(ROWS); i++) {
        g_autoptr(Log) own_log = scrim_log_new();
        const char *settings[] = {ROWS[i].setting, nullptr};
        assert_null(open_with(arena, ROWS[i].comments, settings, own_log));
        assert_error(own_log, ROWS[i].line, ROWS[i].error);
    }
}

SUITE(test_presets, cmocka_unit_test(a_preset_lists_what_it_sets_and_leaves_the_defaults),
      cmocka_unit_test(other_settings_win_over_the_chosen_preset_in_any_order),
      cmocka_unit_test(a_parameter_may_be_called_preset),
      cmocka_unit_test(a_bad_preset_is_refused_on_its_line))
