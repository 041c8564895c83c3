#include "graphs/graphs.h"

#include "cpu/renderer.h"
#include "read/read.h"
#include "rewrite/scale.h"

static const char PASSES[] = {
#embed "shaders/passes.wgsl"
    , 0};

#define GAIN(gain) .settings = &(const Setting){"gain", {gain}}, .setting_count = 1

// Something changes from each to the next: the size, nothing, a parameter, the size.
static const Scene CHANGES[] = {
    {.width = 37, .height = 51},
    {.width = 64, .height = 40, .has_pointer = true, .pointer = {20, 9}},
    {.width = 64, .height = 40, .has_pointer = true, .pointer = {20, 9}},
    {.width = 64, .height = 40, GAIN(0.25)},
    {.width = 40, .height = 56, GAIN(0.25)},
    {},
};

// Onwards, the same step again, smaller, and back.
static const Scene STEPS[] = {
    {.width = 16, .height = 12},
    {.width = 16, .height = 12, .time = 0.1},
    {.width = 16, .height = 12, .time = 0.104},
    {.width = 9, .height = 7, .time = 0.2},
    {.width = 16, .height = 12, .time = 0.05},
    {},
};

static Program *program_of(const Graph *graph, const char *function) {
    g_autoptr(Log) log = scrim_log_new();
    const char *text = arena_format(graph->arena,
                                    "%s@fragment fn main(@builtin(position) at: vec4f) -> "
                                    "@location(0) vec4f { return %s(at.xy); }",
                                    PASSES, function);
    Program *program =
        read_program(graph->arena, source_open(graph->arena, "passes.wgsl", text, log), log);
    program->origin = graph->origin;
    return program;
}

// The pass reads the targets `first` and `second`, under those names.
static Pass *add_pass(Graph *graph, const char *function, int target, int first, int second) {
    Pass pass = {.program = program_of(graph, function), .target = target};
    for (int i = 0; i < pass.program->textures.count; i++) {
        bool is_first = g_str_equal(pass.program->textures.items[i]->name, "first");
        pass.reads[i] = is_first ? (Read){first, .radius = 1} : (Read){second, .radius = 0};
    }
    if (!graph->parameters.count)
        PUSH(graph->arena, graph->parameters, ir_find_named(&pass.program->uniforms, "gain"));
    graph_insert_pass(graph, graph->passes.count, pass);
    return &graph->passes.items[graph->passes.count - 1];
}

static int add_target(Graph *graph, TexelFormat format, int divisor) {
    Arena *arena = graph->arena;
    const Formula *sides[2];
    for (int lane = 0; lane < 2; lane++)
        sides[lane] = FORMULA(arena, CEIL,
                              FORMULA(arena, DIVIDE, formula_value(arena, "resolution", lane),
                                      formula_number(arena, divisor)));
    return graph_add_target(graph, (Target){"buffer", format, sides[0], sides[1]});
}

static void one_pass(Graph *graph) {
    add_pass(graph, "slope", CANVAS, 0, 0)->hoists = true;
}

static void small_canvas(Graph *graph) {
    add_pass(graph, "smooth_slope", CANVAS, 0, 0);
    const Formula *three = formula_number(graph->arena, 3);
    graph_define(graph, (Variable){"canvas spacing", {three, three}});
    graph_scale_target(graph, CANVAS, "canvas spacing");
}

static void add_two_passes(Graph *graph, const char *first, TexelFormat format,
                           const char *second) {
    int buffer = add_target(graph, format, 1);
    add_pass(graph, first, buffer, 0, 0);
    add_pass(graph, second, CANVAS, buffer, buffer);
}

static void bytes(Graph *graph) {
    add_two_passes(graph, "slope", FORMAT_BYTES, "copy");
}

static void halves(Graph *graph) {
    add_two_passes(graph, "wide", FORMAT_HALVES, "narrow");
}

static void floats(Graph *graph) {
    add_two_passes(graph, "wide", FORMAT_FLOATS, "narrow");
}

static void mipmaps(Graph *graph) {
    add_two_passes(graph, "checks", FORMAT_HALVES, "blur");
}

static void discards(Graph *graph) {
    add_two_passes(graph, "holes", FORMAT_BYTES, "copy");
}

static void conditions(Graph *graph) {
    Arena *arena = graph->arena;
    const Formula *gain = formula_value(arena, "gain", 0), *limit = formula_number(arena, 0.3);
    graph_define(graph, (Variable){"is faint", {FORMULA(arena, LESS, gain, limit)}});
    add_pass(graph, "slope", CANVAS, 0, 0)->condition = formula_value(arena, "is faint", 0);
    add_pass(graph, "checks", CANVAS, 0, 0)->condition = FORMULA(arena, LESS, limit, gain);
}

static void add_tiles(Graph *graph, int target) {
    int marks = add_target(graph, FORMAT_BYTES, 12);
    add_pass(graph, "mark", marks, 0, 0);
    add_pass(graph, "checks", target, 0, 0);
    add_pass(graph, "slope", target, 0, 0)->tiles =
        (Tiles){marks, 4, formula_number(graph->arena, 3)};
}

static void tiles(Graph *graph) {
    add_tiles(graph, CANVAS);
    graph_main_pass(graph)->hoists = true;
}

static void tiled_buffer(Graph *graph) {
    int buffer = add_target(graph, FORMAT_BYTES, 1);
    add_tiles(graph, buffer);
    add_pass(graph, "copy", CANVAS, buffer, 0);
}

static void state(Graph *graph) {
    int counts = add_target(graph, FORMAT_FLOATS, 1), doubles = add_target(graph, FORMAT_FLOATS, 1);
    Pass *count = add_pass(graph, "count", counts, counts, doubles);
    count->schedule = SCHEDULE_EACH_STEP;
    count->repeats = 2;
    add_pass(graph, "double", doubles, counts, 0)->schedule = SCHEDULE_EACH_STEP;
    add_pass(graph, "show_count", CANVAS, counts, 0);
}

static const struct {
    const char *name;
    void (*build)(Graph *graph);
    const char *expected;
    const Scene *scenes;
} CASES[] = {
    {"one pass", one_pass, "slope", CHANGES},
    {"a small canvas", small_canvas, "smooth_slope", CHANGES},
    {"a buffer of bytes", bytes, "slope", CHANGES},
    {"a buffer of halves", halves, "expect_narrow", CHANGES},
    {"a buffer of floats", floats, "expect_narrow", CHANGES},
    {"a buffer's mipmaps", mipmaps, "expect_blur", CHANGES + 1}, // whose sides halve exactly
    {"discarded pixels", discards, "holes", CHANGES},
    {"conditions", conditions, "expect_choice", CHANGES},
    {"tiles", tiles, "expect_tiles", CHANGES},
    {"tiles in a buffer", tiled_buffer, "expect_tiles", CHANGES},
    {"state", state, "expect_count", STEPS},
};

GraphCases graph_cases(Arena *arena) {
    GraphCases cases = {};
    for (size_t i = 0; i < G_N_ELEMENTS(CASES); i++) {
        for (Origin origin = ORIGIN_BOTTOM_LEFT; origin <= ORIGIN_TOP_LEFT; origin++) {
            Graph *graph = graph_new(arena, origin);
            CASES[i].build(graph);
            const char *name = arena_format(arena, "%s, from the %s", CASES[i].name,
                                            origin == ORIGIN_TOP_LEFT ? "top" : "bottom");
            PUSH(arena, cases,
                 (GraphCase){name, graph, program_of(graph, CASES[i].expected), CASES[i].scenes});
        }
    }
    return cases;
}

Image graph_case_expect(Arena *arena, const GraphCase *test, const Scene *scene) {
    g_autoptr(Log) log = scrim_log_new();
    Image image = image_new(arena, scene->width, scene->height);
    renderer_draw(renderer_new(arena, test->expected, KERNELS_BEST, log), scene,
                  lattice_over(scene, scene->width, scene->height), image.rgba, log);
    return image;
}
