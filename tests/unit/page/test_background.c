// The program that a page runs, and the files around it.
#include "ir/passes.h"
#include "page/background.h"
#include "page/page_program.h"
#include "support/unit.h"

static const char SOURCE[] = "uniform float gain; // = 2\n"
                             "uniform vec2 pointer;\n"
                             "uniform float time;\n"
                             "uniform vec3 cell; // = #102030\n"
                             "void main() {\n"
                             "    gl_FragColor = vec4(cell * gain * time, pointer.y);\n"
                             "}\n";

static const ScrimShader *open_shader(Arena *arena, Log *log) {
    ScrimShader *shader = scrim_shader_open("own.frag", &(ScrimShaderOptions){.text = SOURCE}, log);
    assert_no_error(log);
    return arena_own(arena, shader, (GDestroyNotify)scrim_shader_free);
}

TEST(both_languages_share_one_block) {
    const Program *program = open_shader(arena, log)->program;
    assert_int_equal(page_offset(arena, program, ir_find_input(program, INPUT_TIME)), 4);
    assert_int_equal(page_offset(arena, program, ir_find_named(&program->uniforms, "gain")), 8);

    for (Language language = LANGUAGE_GLSL; language <= LANGUAGE_WGSL; language++) {
        PageStage stage = {.language = language, .is_final = true, .has_grid = true};
        const Program *page = page_program(arena, program, stage);
        assert_null(ir_verify(page));
        assert_int_equal(write_uniform_offset(page, page->uniforms.count),
                         page_offset(arena, program, nullptr));
    }
}

TEST(a_quick_build_has_no_poster) {
    Output output = {.arena = arena};
    BackgroundOptions options = {.skips_measuring = true, .skips_posters = true};
    assert_non_null(background_fill(&output, open_shader(arena, log), options, log));
    assert_non_null(output_find(&output, "own.js"));
    assert_null(output_find(&output, "own-light.webp"));
}

TEST(a_name_must_suit_an_element) {
    Output output = {.arena = arena};
    BackgroundOptions options = {.name = "../A b"};
    assert_null(background_fill(&output, open_shader(arena, log), options, log));
    assert_error(log, 0, "cannot name an element");
}

SUITE(test_background, cmocka_unit_test(both_languages_share_one_block),
      cmocka_unit_test(a_quick_build_has_no_poster), cmocka_unit_test(a_name_must_suit_an_element))
