#include "measure/tune/whole.h"

#include "measure/tune/fit.h"
#include "measure/tune/rate.h"

constexpr int SCENES = 8;
constexpr int WIDTH = 1280;
constexpr int HEIGHT = 720;
constexpr int WINDOWS = 64;

typedef struct {
    const Survey *survey;
    const Graph *exact;
    const Pipelines *pipelines;
    double cost; // of a pixel of every pass
} Whole;

static bool whole_open(Arena *arena, const Survey *survey, const Graph *exact, Whole *whole) {
    Budget *budget = survey->subject->budget;
    *whole = (Whole){survey, exact, pipelines_new(arena, exact, budget->log), 0};
    EACH (pass, exact->passes) {
        Subject subject;
        if (!subject_open(arena, pass->program, budget, &subject))
            return false;
        whole->cost += subject.cost;
    }
    budget_spend(budget, 2.0 * SCENES * WIDTH * HEIGHT, whole->cost);
    return whole->pipelines && budget_used(budget) < 1;
}

// Its first windows are drawn at once, while the targets hold its moment.
static Reference *open_scene(Arena *arena, const Whole *whole, int seed) {
    Scope scope = {.varies_colors = seed % 4, .varies_numbers = seed % 4};
    Scene scene = scene_from_seed(arena, &whole->exact->parameters, scope, seed);
    scene_resize(&scene, WIDTH, HEIGHT);
    Reference *reference = reference_new(
        arena, (Reference){whole->survey->subject, whole->pipelines, scene, .batch = WINDOWS});
    reference_window(reference, WINDOWS - 1);
    return reference;
}

bool whole_looks_same(const Survey *survey, const Graph *exact, const Graph *planned) {
    g_autoptr(Arena) arena = arena_new();
    Whole whole;
    const Pipelines *pipelines = pipelines_new(arena, planned, survey->subject->budget->log);
    bool is_same = pipelines && whole_open(arena, survey, exact, &whole);
    for (int seed = 0; seed < SCENES && is_same; seed++) {
        g_autoptr(Arena) own = arena_new();
        is_same = trial_of_graph(pipelines, open_scene(own, &whole, seed));
    }
    return is_same;
}

bool whole_moves_smoothly(const Survey *survey, const Graph *exact, Found rate) {
    g_autoptr(Arena) arena = arena_new();
    Whole whole;
    bool is_smooth = whole_open(arena, survey, exact, &whole);
    for (int seed = 0; seed < SCENES && is_smooth; seed++) {
        g_autoptr(Arena) own = arena_new();
        Reference *reference = open_scene(own, &whole, seed);
        double step = fit_evaluate(exact, rate.step, &reference->scene);
        is_smooth = step < rate.least || rate_is_smooth(reference, step);
    }
    return is_smooth;
}
