#include "frame/executor.h"

#include "graphs/graphs.h"
#include "support/unit.h"

static Executor *executor_of(Arena *arena, const Graph *graph, Log *log) {
    return executor_new(arena, pipelines_new(arena, graph, log));
}

static Image draw(Arena *arena, Executor *executor, const Scene *scene, Rect window, Log *log) {
    Image image = image_new(arena, window.width, window.height);
    executor_draw(executor, scene, window, image.rgba, log);
    assert_no_error(log);
    return image;
}

static void assert_window(const char *name, Image part, Image whole, Rect window, int tolerance) {
    for (int i = 0; i < (int)image_bytes(part); i++) {
        int x = window.x + i / 4 % window.width, y = window.y + i / 4 / window.width;
        int wanted = whole.rgba[4 * (y * whole.width + x) + i % 4];
        if (abs(part.rgba[i] - wanted) > tolerance)
            fail_msg("%s: %d at %d, %d should be %d", name, part.rgba[i], x, y, wanted);
    }
}

static const GraphCase *case_named(Arena *arena, const char *start) {
    GraphCases cases = graph_cases(arena);
    while (!g_str_has_prefix(cases.items->name, start))
        cases.items++;
    return cases.items;
}

TEST(every_graph_draws_what_one_pass_would) {
    GraphCases cases = graph_cases(arena);
    EACH (test, cases) {
        assert_null(graph_verify(test->graph));
        Executor *executor = executor_of(arena, test->graph, log);
        for (const Scene *scene = test->scenes; scene->width; scene++) {
            Rect whole = {0, 0, scene->width, scene->height};
            assert_window(test->name, draw(arena, executor, scene, whole, log),
                          graph_case_expect(arena, test, scene), whole, 3);
        }
    }
}

TEST(a_window_is_exactly_that_part_of_the_picture) {
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    Scene scene = {.width = 75, .height = 53, .time = 0.05};
    GraphCases cases = graph_cases(arena);
    EACH (test, cases) {
        Executor *executor = executor_of(arena, test->graph, log);
        Image whole = draw(arena, executor, &scene, (Rect){0, 0, scene.width, scene.height}, log);
        for (int i = 0; i < 20; i++) {
            Rect window = {.x = g_rand_int_range(random, 0, scene.width),
                           .y = g_rand_int_range(random, 0, scene.height)};
            window.width = g_rand_int_range(random, 0, scene.width - window.x) + 1;
            window.height = g_rand_int_range(random, 0, scene.height - window.y) + 1;
            assert_window(test->name, draw(arena, executor, &scene, window, log), whole, window, 0);
        }
    }
}

TEST(a_window_shades_only_what_it_needs) {
    Executor *executor = executor_of(arena, case_named(arena, "a buffer of bytes")->graph, log);
    draw(arena, executor, &(Scene){.width = 4000, .height = 4000}, (Rect){100, 100, 8, 8}, log);
    assert_int_equal(executor_target(executor, 1).held.width, 12);
}

TEST(too_long_a_replay_is_refused) {
    Executor *executor = executor_of(arena, case_named(arena, "state")->graph, log);
    uint8_t rgba[4];
    assert_false(executor_draw(executor, &(Scene){.width = 1, .height = 1, .time = 601}, (Rect){},
                               rgba, log));
    assert_contains(log_first_error(log)->text, "past the limit of 600 s");
}

TEST(too_large_buffers_are_refused) {
    Executor *executor = executor_of(arena, case_named(arena, "state")->graph, log);
    uint8_t rgba[4];
    assert_false(executor_draw(executor, &(Scene){.width = 16000, .height = 8000},
                               (Rect){0, 0, 1, 1}, rgba, log));
    assert_contains(log_first_error(log)->text, "the buffers would take");
}

TEST(the_verifier_names_a_broken_rule) {
    const Graph *sound = case_named(arena, "state")->graph;
    Graph *graph = graph_copy(arena, sound);
    graph->passes.items[1].schedule = SCHEDULE_ON_CHANGE;
    assert_contains(graph_verify(graph), "the step before");

    graph = graph_copy(arena, sound);
    graph->passes.items[0].condition = formula_value(arena, "resolution", 2);
    assert_contains(graph_verify(graph), "unknown value");

    graph = graph_copy(arena, sound);
    graph->passes.count--;
    assert_contains(graph_verify(graph), "no pass draws into the canvas");
}

SUITE(test_executor, cmocka_unit_test(every_graph_draws_what_one_pass_would),
      cmocka_unit_test(a_window_is_exactly_that_part_of_the_picture),
      cmocka_unit_test(a_window_shades_only_what_it_needs),
      cmocka_unit_test(too_long_a_replay_is_refused),
      cmocka_unit_test(too_large_buffers_are_refused),
      cmocka_unit_test(the_verifier_names_a_broken_rule))
