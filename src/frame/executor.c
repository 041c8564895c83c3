// web/runtime/gpu/executor.js does the same on a GPU, where every target is drawn whole.
#include "frame/executor.h"

#include <math.h>
#include <string.h>

#include "base/limits.h"
#include "frame/layout.h"
#include "ir/passes.h"

typedef struct {
    Renderer *renderer;
    NodeList uniforms; // that it uses
} Pipeline;

struct Pipelines {
    const Graph *graph;
    Pipeline *passes;
};

typedef struct {
    Surface surface;
    Surface spare;    // for a step to draw into while it reads the other, and for tiles
    int64_t drawn_at; // by the executor's count of draws; 0 while it holds nothing drawn
} TargetState;

typedef struct {
    Bitmap bitmaps[MOST_READS];
    float (*uniforms)[4]; // as they were when it last drew
    double coverage;
} PassState;

struct Executor {
    const Graph *graph;
    const Pipelines *pipelines;
    Layout layout;
    Scene scene;
    TargetState *targets;
    PassState *passes;
    int64_t draws;
    int64_t steps; // taken so far
};

Pipelines *pipelines_new(Arena *arena, const Graph *graph, Log *log) {
    Pipelines *pipelines = NEW(arena, Pipelines);
    *pipelines = (Pipelines){graph, NEW_ARRAY(arena, Pipeline, graph->passes.count)};
    for (int i = 0; i < graph->passes.count; i++) {
        const Pass *pass = &graph->passes.items[i];
        Pipeline *pipeline = &pipelines->passes[i];
        // The renderer gives rows from the top, and only the canvas is wanted that way up.
        Program *program = arena_copy(arena, pass->program, sizeof(Program));
        program->origin = pass->target == CANVAS ? graph->origin : ORIGIN_TOP_LEFT;
        pipeline->renderer = renderer_new(arena, program, KERNELS_BEST, log);
        if (!pipeline->renderer)
            return nullptr;
        EACH (node, program->uniforms)
            if (ir_uses_leaf(program, *node))
                PUSH(arena, pipeline->uniforms, *node);
    }
    return pipelines;
}

Renderer *pipelines_renderer(const Pipelines *pipelines, int pass) {
    return pipelines->passes[pass].renderer;
}

static void forget_targets(void *owned) {
    Executor *executor = owned;
    for (int i = 0; i < executor->graph->targets.count; i++) {
        surface_free(&executor->targets[i].surface);
        surface_free(&executor->targets[i].spare);
        executor->targets[i].drawn_at = 0;
    }
    executor->steps = 0;
}

Executor *executor_new(Arena *arena, const Pipelines *pipelines) {
    const Graph *graph = pipelines->graph;
    Executor *executor = NEW(arena, Executor);
    *executor = (Executor){.graph = graph,
                           .pipelines = pipelines,
                           .layout = layout_new(arena, graph),
                           .targets = NEW_ARRAY(arena, TargetState, graph->targets.count),
                           .passes = NEW_ARRAY(arena, PassState, graph->passes.count)};
    for (int i = 0; i < graph->passes.count; i++)
        executor->passes[i].uniforms =
            arena_alloc(arena, sizeof(float[4]) * pipelines->passes[i].uniforms.count);
    return arena_own(arena, executor, forget_targets);
}

// Gives a target its size. State keeps the texels that still fit.
static void fit_target(Executor *executor, int index, bool has_state) {
    TargetState *target = &executor->targets[index];
    const TargetLayout *wanted = &executor->layout.targets[index];
    if (wanted->width == target->surface.width && wanted->height == target->surface.height &&
        rect_equal(wanted->needed, target->surface.held))
        return;
    surface_hold(&target->spare, executor->graph->targets.items[index].format, wanted->width,
                 wanted->height, wanted->needed);
    surface_zero(&target->spare);
    if (has_state)
        surface_copy(&target->spare, &target->surface, wanted->needed);
    surface_swap(&target->spare, &target->surface);
    target->drawn_at = 0;
}

static bool lay_out(Executor *executor, Rect window, Log *log) {
    const Graph *graph = executor->graph;
    layout_update(&executor->layout, &executor->scene, window);
    double bytes = 0;
    for (int i = CANVAS + 1; i < graph->targets.count; i++) {
        Rect needed = executor->layout.targets[i].needed;
        bytes += (double)format_texel_bytes(graph->targets.items[i].format) * needed.width *
                 needed.height;
    }
    if (bytes > LIMIT_TARGET_BYTES)
        return log_error(log, graph_main_pass(graph)->program->entry->where,
                         "at %dx%d the buffers would take %.0f MB, past the limit of %.0f MB",
                         executor->scene.width, executor->scene.height, bytes / 1e6,
                         LIMIT_TARGET_BYTES / 1e6);
    EACH (pass, graph->passes)
        if (pass->target != CANVAS && !rect_is_empty(executor->layout.targets[pass->target].needed))
            fit_target(executor, pass->target, pass->schedule == SCHEDULE_EACH_STEP);
    return true;
}

PassView executor_view(const Executor *executor, int pass) {
    const Layout *layout = &executor->layout;
    const Pass *own = &executor->graph->passes.items[pass];
    Bitmap *bitmaps = executor->passes[pass].bitmaps;
    for (int i = 0; i < own->program->textures.count; i++)
        if (own->reads[i].target != CANVAS)
            bitmaps[i] = executor_target(executor, own->reads[i].target);

    Scene scene = executor->scene;
    scene.width = layout->targets[own->target].width;
    scene.height = layout->targets[own->target].height;
    scene.settings = layout->values;
    scene.setting_count = layout->value_count;
    scene.bitmaps = bitmaps;
    return (PassView){executor->pipelines->passes[pass].renderer, scene};
}

static bool shade(const PassView *view, Surface *surface, Log *log) {
    Rect held = surface->held;
    Lattice lattice = {held.width, held.height, held.x + 0.5F, held.y + 0.5F, 1, 1};
    if (surface->format == FORMAT_BYTES)
        return renderer_draw(view->renderer, &view->scene, lattice, surface->texels, log);
    if (!renderer_sample(view->renderer, &view->scene, lattice, surface->texels, log))
        return false;
    if (surface->format == FORMAT_HALVES)
        surface_round_to_halves(surface);
    return true;
}

// The pixels whose centres lie in the marked rectangle of a tile.
static Rect marked_pixels(const Executor *executor, const Pass *pass, const double cell[2], int x,
                          int y) {
    Bitmap marks = executor_target(executor, pass->tiles.marks);
    const uint8_t *corners =
        &marks.bytes[4 * ((size_t)(y - marks.held.y) * marks.held.width + (x - marks.held.x))];
    int edges[4];
    for (int i = 0; i < 4; i++)
        edges[i] =
            (int)ceil(((i % 2 ? y : x) * pass->tiles.cells + corners[i]) * cell[i % 2] - 0.5);
    return layout_turn(&executor->layout, pass->target,
                       rect_between(edges[0], edges[1], edges[2], edges[3]));
}

static bool shade_tiles(Executor *executor, int index, Surface *surface, Log *log) {
    const Pass *pass = &executor->graph->passes.items[index];
    PassView view = executor_view(executor, index);
    Surface *spare = &executor->targets[pass->target].spare;
    Rect tiles = layout_tiles(&executor->layout, pass);
    double cell[2], shaded = 0;
    layout_cell(&executor->layout, pass, cell);
    for (int y = tiles.y; y < tiles.y + tiles.height; y++) {
        for (int x = tiles.x; x < tiles.x + tiles.width; x++) {
            Rect pixels = rect_overlap(marked_pixels(executor, pass, cell, x, y), surface->held);
            if (rect_is_empty(pixels))
                continue;
            surface_hold(spare, surface->format, surface->width, surface->height,
                         layout_quads(&executor->layout, pass->target, pixels));
            if (!shade(&view, spare, log))
                return false;
            surface_copy(surface, spare, pixels);
            shaded += (double)pixels.width * pixels.height;
        }
    }
    executor->passes[index].coverage = shaded / surface->held.width / surface->held.height;
    return true;
}

// Whether anything that the pass reads has changed since it drew. It notes the new values.
static bool is_stale(Executor *executor, int index) {
    const Pass *pass = &executor->graph->passes.items[index];
    const TargetState *targets = executor->targets;
    int64_t drawn_at = targets[pass->target].drawn_at;
    bool has_changed = !drawn_at;
    for (int i = 0; i < pass->program->textures.count; i++)
        has_changed |= pass->reads[i].target && targets[pass->reads[i].target].drawn_at > drawn_at;

    Scene scene = executor_view(executor, index).scene;
    float (*last)[4] = executor->passes[index].uniforms;
    EACH (node, executor->pipelines->passes[index].uniforms) {
        float value[4];
        scene_value(&scene, pass->program, *node, value);
        for (int lane = 0; lane < (*node)->type->count; lane++)
            has_changed |= value[lane] != (*last)[lane];
        memcpy(last++, value, sizeof value);
    }
    return has_changed;
}

static bool take_turn(Executor *executor, int index, Log *log) {
    TargetState *target = &executor->targets[executor->graph->passes.items[index].target];
    const Surface *last = &target->surface;
    surface_hold(&target->spare, last->format, last->width, last->height, last->held);
    PassView view = executor_view(executor, index);
    bool is_drawn = shade(&view, &target->spare, log);
    surface_swap(&target->spare, &target->surface);
    return is_drawn;
}

static bool run_pass(Executor *executor, int index, Log *log) {
    const Pass *pass = &executor->graph->passes.items[index];
    TargetState *target = &executor->targets[pass->target];
    executor->passes[index].coverage = executor->layout.runs[index];
    if (!executor->layout.runs[index] ||
        (graph_caches(executor->graph, pass) && !is_stale(executor, index)))
        return true;

    bool is_drawn = true;
    if (pass->schedule == SCHEDULE_EACH_STEP) {
        for (int turn = 0; turn <= pass->repeats && is_drawn; turn++)
            is_drawn = take_turn(executor, index, log);
    } else if (pass->tiles.marks) {
        is_drawn = shade_tiles(executor, index, &target->surface, log);
    } else {
        PassView view = executor_view(executor, index);
        is_drawn = shade(&view, &target->surface, log);
    }
    target->drawn_at = is_drawn ? ++executor->draws : 0;
    return is_drawn;
}

static bool run_passes(Executor *executor, bool is_step, Log *log) {
    const Graph *graph = executor->graph;
    int count = is_step ? graph_step_length(graph) : graph->passes.count;
    for (int i = 0; i < count; i++) {
        bool is_due = is_step || graph->passes.items[i].schedule != SCHEDULE_EACH_STEP;
        if (is_due && !run_pass(executor, i, log))
            return false;
    }
    return true;
}

static bool can_replay(Executor *executor, double steps, Rect window, Log *log) {
    const Graph *graph = executor->graph;
    layout_update(&executor->layout, &executor->scene, window);
    double pixels = 0;
    EACH (pass, graph->passes) {
        const TargetLayout *target = &executor->layout.targets[pass->target];
        if (pass->schedule == SCHEDULE_EACH_STEP)
            pixels += (pass->repeats + 1.0) * target->width * target->height;
    }
    double most = fmin(LIMIT_REPLAY_STEPS, LIMIT_REPLAY_PIXELS / pixels);
    return steps - 1 <= most ||
           log_error(log, graph_main_pass(graph)->program->entry->where,
                     "every step up to %g s must be drawn, past the limit of %.0f s at this size",
                     executor->scene.time, floor(most / STEPS_A_SECOND));
}

// Leaves the scene at the time of the step that it reaches.
static bool catch_up(Executor *executor, Rect window, Log *log) {
    double last = fmax(round(executor->scene.time * STEPS_A_SECOND), 0);
    if (last + 1 < (double)executor->steps)
        forget_targets(executor);
    if (!can_replay(executor, last + 1 - (double)executor->steps, window, log))
        return false;
    for (; (double)executor->steps <= last; executor->steps++) {
        executor->scene.time = (double)executor->steps / STEPS_A_SECOND;
        if (!lay_out(executor, window, log) || !run_passes(executor, true, log)) {
            forget_targets(executor);
            return false;
        }
    }
    executor->scene.time = last / STEPS_A_SECOND;
    return true;
}

bool executor_draw(Executor *executor, const Scene *scene, Rect window, uint8_t *rgba, Log *log) {
    const Graph *graph = executor->graph;
    window = rect_is_empty(window) ? (Rect){0, 0, scene->width, scene->height} : window;
    executor->scene = *scene;
    if ((graph_has_state(graph) && !catch_up(executor, window, log)) ||
        !lay_out(executor, window, log))
        return false;

    const TargetLayout *size = &executor->layout.targets[CANVAS];
    Surface *canvas = &executor->targets[CANVAS].surface;
    Surface picture = {FORMAT_BYTES, scene->width, scene->height, window, .texels = rgba};
    bool is_stretched = size->width != scene->width || size->height != scene->height;
    if (!is_stretched && rect_equal(size->needed, window)) {
        // The caller's memory can be the canvas itself.
        surface_swap(canvas, &picture);
        bool is_drawn = run_passes(executor, false, log);
        surface_swap(canvas, &picture);
        return is_drawn;
    }
    surface_hold(canvas, FORMAT_BYTES, size->width, size->height, size->needed);
    if (!run_passes(executor, false, log))
        return false;
    if (is_stretched)
        surface_stretch(canvas, scene->width, scene->height, window, rgba);
    else
        surface_copy(&picture, canvas, window);
    return true;
}

Bitmap executor_target(const Executor *executor, int target) {
    return surface_bitmap(&executor->targets[target].surface);
}

double executor_coverage(const Executor *executor, int pass) {
    return executor->passes[pass].coverage;
}
