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

// Many a state begins with a cheap prelude, or rests in every other step. So its passes are
// profiled as if it had come to these steps.
static const float LATER_STEPS[SCENES] = {149, 450, 811, 1192};

static bool draw_scene(Arena *arena, const Graph *graph, Executor *executor, int seed, Log *log) {
    int side = graph->passes.count > 1 ? SIDE_WITH_BUFFERS : 0;
    Scene scene = scene_from_seed(arena, &graph->parameters,
                                  (Scope){.least_side = side, .most_side = side}, seed);
    scene.time = fmod(scene.time, MINUTE);
    if (graph_has_state(graph)) {
        scene.time = TIME_WITH_STATE;
        scene.press = PRESS_NONE; // which often clears it
    }
    uint8_t corner[2 * 2 * 4];
    return executor_draw(executor, &scene, (Rect){0, 0, 2, 2}, corner, log);
}

static bool profile_scenes(const Graph *graph, const Pipelines *pipelines, Costs *costs, Log *log) {
    g_autoptr(Arena) arena = arena_new();
    Executor *executor = executor_new(arena, pipelines);
    bool has_state = graph_has_state(graph);
    for (int seed = 0; seed < SCENES; seed++) {
        if ((seed == 0 || !has_state) && !draw_scene(arena, graph, executor, seed, log))
            return false;
        Setting time = {INPUTS[INPUT_TIME].name, {LATER_STEPS[seed] / STEPS_A_SECOND}};
        for (int pass = 0; pass < graph->passes.count; pass++) {
            PassView view = executor_view(executor, pass);
            if (has_state)
                scene_set(arena, &view.scene, time);
            if (!renderer_profile(view.renderer, &view.scene,
                                  lattice_over(&view.scene, COLUMNS, ROWS), costs->nodes[pass],
                                  log))
                return false;
        }
    }
    return true;
}

bool costs_measure(Arena *arena, const Graph *graph, const Pipelines *pipelines, Costs *costs,
                   Log *log) {
    int count = graph->passes.count;
    *costs = (Costs){NEW_ARRAY(arena, double *, count), NEW_ARRAY(arena, double, count)};
    for (int pass = 0; pass < count; pass++)
        costs->nodes[pass] =
            NEW_ARRAY(arena, double, graph->passes.items[pass].program->node_count);
    if (!profile_scenes(graph, pipelines, costs, log))
        return false;
    for (int pass = 0; pass < count; pass++)
        for (int id = 0; id < graph->passes.items[pass].program->node_count; id++)
            costs->passes[pass] += costs->nodes[pass][id] /= SCENES;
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
