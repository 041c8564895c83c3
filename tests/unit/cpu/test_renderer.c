// The renderer's interface: lattices, bytes, derivatives, limits, costs and blame.
#include "drawing.h"

#include "base/limits.h"
#include "host/host.h"

static const Scene SCENE = {.width = 10, .height = 6};
constexpr int PIXELS = 10 * 6;

TEST(lattice_places_samples_from_either_origin) {
    Program *program = program_of(arena, "return vec4f(p.xy, dpdx(p.x * p.y), dpdy(p.y));");
    Lattice lattice = {.columns = 67, .rows = 5, .x = 3, .y = 1, .step_x = 2, .step_y = 0.5F};
    for (Origin origin = ORIGIN_BOTTOM_LEFT; origin <= ORIGIN_TOP_LEFT; origin++) {
        program->origin = origin;
        EACH_KERNELS(kernels) {
            const float *color = sampled(arena, program, kernels, &SCENE, lattice, log);
            for (int row = 0; row < lattice.rows; row++) {
                float y = origin == ORIGIN_TOP_LEFT ? 1 + row * 0.5F : 5 - row * 0.5F;
                for (int column = 0; column < lattice.columns; column++, color += 4)
                    assert_memory_equal(color, ((float[]){3 + column * 2, y, 2 * y, 0.5F}),
                                        4 * sizeof(float));
            }
        }
    }
}

TEST(bytes_are_clamped_and_rounded) {
    const Program *program =
        program_of(arena, "return vec4f((p.x + 10 * p.y) / 255.4, -p.x, 3 * p.y, sqrt(-p.x));");
    EACH_KERNELS(kernels) {
        uint8_t rgba[PIXELS][4];
        Renderer *renderer = renderer_new(arena, program, kernels, log);
        assert_true(renderer_draw(renderer, &SCENE, every_pixel(&SCENE), rgba[0], log));
        for (int i = 0; i < PIXELS; i++)
            assert_memory_equal(rgba[i], ((uint8_t[]){i + 5, 0, 255, 0}), 4);
    }
}

typedef struct {
    Renderer *renderer;
    const Scene *scene;
    float **results;
    Log *log;
} Sampling;

static void sample_into(void *context, int index) {
    const Sampling *own = context;
    renderer_sample(own->renderer, own->scene, every_pixel(own->scene), own->results[index],
                    own->log);
}

TEST(threads_change_nothing) {
    // The derivative reads lanes that skipped the inner branch.
    const Program *program =
        program_of(arena, "var v = 0.0; if (sin(p.x * p.y) > 0) {"
                          "  if (p.x % 9 > 4) { v = tan(p.x + p.y) * asinh(p.x / p.y); }"
                          "  v = fwidth(v); }"
                          "for (var i = 0.0; i < p.x % 3; i += 1) { v += i; } return vec4f(v);");
    Scene scene = {.width = 300, .height = 200};
    size_t size = sizeof(float) * 4 * scene.width * scene.height;
    float *shared = arena_alloc(arena, size),
          *alone[2] = {arena_alloc(arena, size), arena_alloc(arena, size)};
    Renderer *renderer = renderer_new(arena, program, KERNELS_BEST, log);
    host_parallel(2, sample_into, &(Sampling){renderer, &scene, alone, log});
    renderer_sample(renderer, &scene, every_pixel(&scene), shared, log);
    assert_memory_equal(shared, alone[0], size);
    assert_memory_equal(shared, alone[1], size);
}

TEST(endless_loop_is_refused_at_its_line) {
    const Program *program =
        program_of(arena, "var v = p.x;\n"
                          "while (v > 0) {\n"
                          "  for (var i = 0.0; i < p.y + 50; i += 1) { v += 1; }\n"
                          "}\n"
                          "return vec4f(v);");
    Scene scene = {.width = 1000, .height = 1000};
    Renderer *renderer = renderer_new(arena, program, KERNELS_BEST, log);
    uint8_t *rgba = arena_alloc(arena, (size_t)4 * scene.width * scene.height);
    assert_false(renderer_draw(renderer, &scene, every_pixel(&scene), rgba, log));
    assert_error(log, 2, "endless");
}

TEST(long_loop_within_the_limit_finishes) {
    const Program *program =
        program_of(arena, "var v = 0.0; while (v < p.x * 20000) { v += 1; } return vec4f(v);");
    Scene scene = {.width = 6, .height = 1};
    const float *rgba = sampled(arena, program, KERNELS_BEST, &scene, every_pixel(&scene), log);
    for (int x = 0; x < scene.width; x++)
        assert_int_equal(rgba[x * 4], x * 20000 + 10000);
}

TEST(arrays_past_memory_are_refused) {
    GString *body = arena_text(arena);
    g_string_append(body, "var v = 0;");
    for (int i = 0; i < 12; i++)
        g_string_append_printf(body,
                               "var a%d: array<i32, %d>; a%d[i32(p.x)] = v + 1; v = a%d[i32(p.y)];",
                               i, LIMIT_TYPE_SCALARS, i, i);
    g_string_append(body, "return vec4f(f32(v));");
    assert_null(renderer_new(arena, program_of(arena, body->str), KERNELS_BEST, log));
    assert_error(log, 1, "too large");
}

static double cost_of_line(const Program *program, const double *costs, int line) {
    double sum = 0;
    EACH_NODE_WITHIN (node, &program->entry->body)
        sum += node->where.line == line ? costs[node->id] : 0;
    return sum;
}

TEST(profile_weighs_each_line_by_how_often_it_runs) {
    const Program *program =
        program_of(arena, "var v = p.xy; if (p.x < 3) {\n"
                          "v += p.yx;\n"
                          "} for (var i = 0; i < 100; i++) { if (f32(i) > p.y) { break; }\n"
                          "v *= p.xy;\n"
                          "} for (var i = 0; i < 7; i++) {\n"
                          "v.x -= v.y;\n"
                          "} return v.xyxy;");
    EACH_KERNELS(kernels) {
        double *costs = NEW_ARRAY(arena, double, program->node_count);
        Renderer *renderer = renderer_new(arena, program, kernels, log);
        assert_true(renderer_profile(renderer, &SCENE, every_pixel(&SCENE), costs, log));
        assert_float_equal(cost_of_line(program, costs, 2), 2 * 0.3, 1e-6);
        assert_float_equal(cost_of_line(program, costs, 4), 2 * 3.5, 1e-6);
        assert_float_equal(cost_of_line(program, costs, 6), 7, 1e-6);
    }
}

TEST(blame_names_the_line_of_a_nan_that_matters) {
    const Program *program =
        program_of(arena, "let unused = select(0, sqrt(p.x - 5), p.x > 5 && log(p.x - 5) < 9);\n"
                          "let hidden = clamp(pow(p.x - 2, 2), 0, 1);\n"
                          "var kept: array<f32, 100>; kept[i32(p.y)] = acos(p.x / 8);\n"
                          "return vec4f(unused, hidden, kept[0], 1);");
    EACH_KERNELS(kernels) {
        const Node *causes[PIXELS];
        Renderer *renderer = renderer_new(arena, program, kernels, log);
        assert_true(renderer_blame(renderer, &SCENE, every_pixel(&SCENE), causes, log));
        for (int i = 0; i < PIXELS; i++) {
            int x = i % SCENE.width, line = x < 2 ? 2 : i == 8 || i == 9 ? 3 : 0;
            assert_int_equal(causes[i] ? causes[i]->where.line : 0, line);
        }
    }
}

SUITE(test_renderer, cmocka_unit_test(lattice_places_samples_from_either_origin),
      cmocka_unit_test(bytes_are_clamped_and_rounded), cmocka_unit_test(threads_change_nothing),
      cmocka_unit_test(endless_loop_is_refused_at_its_line),
      cmocka_unit_test(long_loop_within_the_limit_finishes),
      cmocka_unit_test(arrays_past_memory_are_refused),
      cmocka_unit_test(profile_weighs_each_line_by_how_often_it_runs),
      cmocka_unit_test(blame_names_the_line_of_a_nan_that_matters))
