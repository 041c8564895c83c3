// The files of a background.
#include "page/background.h"
#include "support/unit.h"

static const char SOURCE[] = "uniform float gain; // = 2\n"
                             "uniform vec2 pointer;\n"
                             "uniform float time;\n"
                             "uniform vec3 cell; // = #102030\n"
                             "void main() {\n"
                             "    gl_FragColor = vec4(cell * gain * time, pointer.y);\n"
                             "}\n";

static const PageGraph *fill(Output *output, const char *text, BackgroundOptions options,
                             Log *log) {
    ScrimShader *shader = scrim_shader_open("own.frag", &(ScrimShaderOptions){.text = text}, log);
    assert_no_error(log);
    arena_own(output->arena, shader, (GDestroyNotify)scrim_shader_free);
    return background_fill(output, (const ScrimShader *[]){shader, nullptr}, options, log);
}

TEST(a_quick_build_has_no_poster) {
    Output output = {.arena = arena};
    BackgroundOptions options = {.name = "own", .is_draft = true, .skips_stills = true};
    assert_non_null(fill(&output, SOURCE, options, log));
    assert_non_null(output_find(&output, "own.js"));
    assert_null(output_find(&output, "own-light.webp"));
}

TEST(a_compact_stylesheet_keeps_its_strings) {
    Output output = {.arena = arena};
    BackgroundOptions options = {.name = "own", .is_draft = true, .skips_stills = true};
    fill(&output, SOURCE, options, log);
    assert_contains(output_find(&output, "own.css")->data,
                    "{content:\"This browser cannot draw the animated background, so it");
}

TEST(a_name_must_suit_an_element) {
    Output output = {.arena = arena};
    BackgroundOptions options = {.name = "../A b"};
    assert_null(fill(&output, SOURCE, options, log));
    assert_error(log, 0, "cannot name an element");
}

TEST(a_state_that_is_costly_at_any_size_is_not_replayed_to_watch_it) {
    // The cost comes late, and only in every other step.
    const char *text = "// pass: size 256x256\n"
                       "uniform sampler2D last; // = self\n"
                       "void mainImage(out vec4 o, vec2 p) {\n"
                       "    o = texelFetch(last, ivec2(p), 0);\n"
                       "    if (iFrame > 9 && iFrame % 2 == 0)\n"
                       "        for (int i = 0; i < 999; i++) o = sin(o + p.x);\n"
                       "}\n";
    Output output = {.arena = arena};
    BackgroundOptions options = {.name = "own", .skips_stills = true};
    assert_non_null(fill(&output, text, options, log));
    assert_contains(scrim_log_message(log, 0)->text, "too costly to watch");
}

SUITE(test_background, cmocka_unit_test(a_quick_build_has_no_poster),
      cmocka_unit_test(a_compact_stylesheet_keeps_its_strings),
      cmocka_unit_test(a_name_must_suit_an_element),
      cmocka_unit_test(a_state_that_is_costly_at_any_size_is_not_replayed_to_watch_it))
