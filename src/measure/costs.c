#include "measure/costs.h"

#include <math.h>

#include "frame/layout.h"
#include "measure/scenes.h"

constexpr int SCENES = 4;
constexpr int COLUMNS = 8;
constexpr int ROWS = 6;
constexpr int MINUTE = 60;

// Buffers are drawn whole, so their pictures are tiny. A first step often only clears them.
constexpr int SIDE_WITH_BUFFERS = 8;
constexpr double TIME_WITH_STATE = 1.0 / STEPS_A_SECOND;

static bool profile_scene(const Graph *graph, const Pipelines *pipelines, int seed, Costs *costs,
                          Log *log) {
    g_autoptr(Arena) arena = arena_new();
    int side = graph->passes.count > 1 ? SIDE_WITH_BUFFERS : 0;
    Scene scene = scene_from_seed(arena, &graph->parameters,
                                  (Scope){.least_side = side, .most_side = side}, seed);
    scene.time = graph_has_state(graph) ? TIME_WITH_STATE : fmod(scene.time, MINUTE);
    Executor *executor = executor_new(arena, pipelines);
    uint8_t corner[2 * 2 * 4];
    if (!executor_draw(executor, &scene, (Rect){0, 0, 2, 2}, corner, log))
        return false;
    for (int pass = 0; pass < graph->passes.count; pass++) {
        PassView view = executor_view(executor, pass);
        if (!renderer_profile(view.renderer, &view.scene, lattice_over(&view.scene, COLUMNS, ROWS),
                              costs->nodes[pass], log))
            return false;
    }
    return true;
}

bool costs_measure(Arena *arena, const Graph *graph, const Pipelines *pipelines, Costs *costs,
                   Log *log) {
    int count = graph->passes.count, scenes = count > 1 ? 1 : SCENES;
    *costs = (Costs){NEW_ARRAY(arena, double *, count), NEW_ARRAY(arena, double, count)};
    for (int pass = 0; pass < count; pass++)
        costs->nodes[pass] =
            NEW_ARRAY(arena, double, graph->passes.items[pass].program->node_count);
    for (int seed = 0; seed < scenes; seed++)
        if (!profile_scene(graph, pipelines, seed, costs, log))
            return false;
    for (int pass = 0; pass < count; pass++)
        for (int id = 0; id < graph->passes.items[pass].program->node_count; id++)
            costs->passes[pass] += costs->nodes[pass][id] /= scenes;
    return true;
}

double pass_pixels(const Graph *graph, const Scene *scene, int index) {
    g_autoptr(Arena) arena = arena_new();
    Layout layout = layout_new(arena, graph);
    layout_update(&layout, scene, (Rect){0, 0, scene->width, scene->height});
    const Pass *pass = &graph->passes.items[index];
    const TargetLayout *target = &layout.targets[pass->target];
    return layout.runs[index] * (pass->repeats + 1.0) * target->width * target->height;
}
