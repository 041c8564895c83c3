// Whole WGSL modules. Each file in tests/wgsl/ checks itself, and is green if all is well.
#include "unit/wgsl/reading.h"

TEST(self_checking_modules) {
    g_autoptr(GDir) folder = g_dir_open(TESTS_FOLDER "/wgsl", 0, nullptr);
    int count = 0;
    for (const char *name; (name = g_dir_read_name(folder)); count++) {
        g_autofree char *text = nullptr;
        g_file_get_contents(arena_format(arena, TESTS_FOLDER "/wgsl/%s", name), &text, nullptr,
                            nullptr);
        assert_color(arena, text, (double[]){0, 1, 0, 1});
    }
    assert_true(count > 0);
}

static const char *with_vertex(Arena *arena, const char *inputs, const char *body) {
    return arena_format(
        arena,
        "struct Uniforms { transform: mat4x4f, time: f32 } var<uniform> u: Uniforms;\n"
        "struct Out { @builtin(position) clip: vec4f, @location(1) uv: vec2f }\n"
        "@vertex fn corners(%s) -> Out { %s }\n"
        "@fragment fn main(in: Out) -> @location(0) vec4f { return vec4(in.uv, in.clip.xy); }\n",
        inputs, body);
}

TEST(varyings_follow_the_vertex_stage) {
    static const char INDEX[] = "@builtin(vertex_index) i: u32";
    static const struct {
        const char *inputs, *body;
        double x, y;
    } STAGES[] = {
        {INDEX, "let p = vec2f(vec2((i << 1) & 2, i & 2)); return Out(vec4(p * 2 - 1, 0, 1), p);",
         0.25, 0.25},
        {INDEX,
         "let p = array(vec2f(-1, 1), vec2f(3, 1), vec2f(-1, -3))[i];"
         "return Out(vec4(p, 0, 1), p * vec2(0.5, -0.5) + 0.5);",
         0.25, 0.75},
        {INDEX, "let p = vec2f(vec2(i & 1, i / 2)); return Out(vec4(p, 0, 1), p.yx * 4);", 1, 1},
        {"@location(0) p: vec2f", "return Out(u.transform * vec4(p, 0, 1), p);", -0.5, -0.5},
        {"@location(0) p: vec4f", "return Out(p, p.xy * vec2(u.time, 1));", -2.5, -0.5},
        {"@location(0) p: vec4f, @location(1) uv: vec2f", "return Out(p, uv);", 0.25, 0.75},
        {"@location(0) p: vec4f", "return Out(p * u.time, p.xy);", 0.25, 0.75},
        {"", "loop {}", 0.25, 0.75},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(STAGES); i++)
        assert_color(arena, with_vertex(arena, STAGES[i].inputs, STAGES[i].body),
                     (double[]){STAGES[i].x, STAGES[i].y, 2, 3});
}

TEST(a_varying_alone_runs_from_the_top_left) {
    assert_color(arena,
                 "enable f16;\n"
                 "struct Out { @builtin(frag_depth) z: f32, @location(0) color: vec4f }\n"
                 "@fragment fn f(@location(0) uv: vec2f, @builtin(front_facing) front: bool)\n"
                 "  -> Out { return Out(0, vec4(uv, f16(front), 1)); }",
                 (double[]){0.25, 0.75, 1, 1});
}

TEST(uniforms_and_overrides_are_bound_by_name) {
    const char *text = wgsl_module(arena,
                                   "struct Look { gain: f32, // = 0.5 [0, 1]\n}\n"
                                   "struct All { size: vec2f, _gap: f32, pad0: f32, look: Look }\n"
                                   "@group(0) @binding(0) var<uniform> u: All;\n"
                                   "@group(0) @binding(1) var<uniform> time: f32;\n"
                                   "override twice = steps * 2;\n"
                                   "@id(3) override steps = 3;\n"
                                   "var<private> more = twice + 1;",
                                   "let look = (&u).look;\n"
                                   "return vec4(u.size[0], time, look.gain, f32(more));");
    assert_color(arena, text, (double[]){8, 5, 0.5, 7});

    Program *program = read_text(arena, "test.wgsl", text, log);
    assert_int_equal(ir_find_named(&program->uniforms, "steps")->uniform->declared, TYPE_INT);
    assert_true(ir_find_named(&program->uniforms, "gain")->uniform->has_range);
    assert_null(ir_find_named(&program->uniforms, "twice"));
    assert_null(ir_find_named(&program->uniforms, "_gap"));
    assert_null(ir_find_named(&program->uniforms, "pad0"));
}

TEST(names_and_lines_are_kept) {
    const char *text = "const GAIN = 0.5;\nfn f(x: f32) -> f32 {\n  let wave = sin(x) * GAIN;\n"
                       "  return wave + GAIN;\n}";
    Program *program = read_wgsl(arena, source_open(arena, "a.wgsl", text, log), true, log);
    assert_null(program->entry);
    Node *sum = ir_find_function(program, "f")->body.last->args[0], *wave = sum->args[0];
    assert_string_equal(wave->name, "wave");
    assert_int_equal(wave->where.line, 3);
    assert_string_equal(sum->args[1]->name, "GAIN");
    assert_ptr_equal(sum->args[1], wave->args[1]);
}

SUITE(test_wgsl_programs, cmocka_unit_test(self_checking_modules),
      cmocka_unit_test(varyings_follow_the_vertex_stage),
      cmocka_unit_test(a_varying_alone_runs_from_the_top_left),
      cmocka_unit_test(uniforms_and_overrides_are_bound_by_name),
      cmocka_unit_test(names_and_lines_are_kept))
