#include "page/effect.h"

#include "base/limits.h"
#include "frame/layout.h"
#include "ir/passes.h"
#include "measure/check/check.h"
#include "page/images.h"

// Cycles for a pixel. A desktop GPU takes about a tenth of a second over a frame of these.
constexpr int MOST_COST_TO_WATCH = 200000;

bool effect_moves(const Effect *effect) {
    const Graph *graph = effect->shader->graph;
    return graph_uses_input(graph, INPUT_TIME) || graph_uses_input(graph, INPUT_DATE);
}

bool effect_is_opaque(const Effect *effect) {
    return ir_hides_backdrop(graph_main_pass(effect->shader->graph)->program);
}

const Texture *effect_find_role(const Effect *effect, Role role) {
    EACH (image, effect->images)
        if (image->texture->texture->role == role)
            return image->texture->texture;
    return nullptr;
}

bool is_reserved_attribute(const char *name) {
    static const char *const RESERVED[] = {
        "paused",  "time",   "speed",  "theme",  "backend", "quality", "controls",
        "legible", "notice", "layout", "preset", "id",      "class",   "style",
        "slot",    "part",   "hidden", "title",  "lang",    "dir",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(RESERVED); i++)
        if (g_ascii_strcasecmp(name, RESERVED[i]) == 0)
            return true;
    return false;
}

const char *effects_tags(Arena *arena, EffectList effects) {
    GString *tags = arena_text(arena);
    EACH (effect, effects)
        g_string_append_printf(tags, "%s<%s>", tags->len ? ", " : "", effect->tag);
    return tags->str;
}

// A few pixels of each pass are profiled, and weighed by the size of its target.
static bool measure_cost(Effect *effect, Log *log) {
    constexpr int COLUMNS = 8;
    constexpr int ROWS = 6;
    Arena *arena = effect->arena;
    const Graph *graph = effect->shader->graph;
    Scene usual = {.width = USUAL_WIDTH, .height = USUAL_HEIGHT};
    Layout layout = layout_new(arena, graph);
    layout_update(&layout, &usual, (Rect){0, 0, usual.width, usual.height});

    Executor *executor = executor_new(arena, effect->pipelines);
    uint8_t rgba[COLUMNS * ROWS * 4];
    if (!executor_draw(executor, &(Scene){.width = COLUMNS, .height = ROWS}, (Rect){}, rgba, log))
        return false;
    for (int i = 0; i < graph->passes.count; i++) {
        const Pass *pass = &graph->passes.items[i];
        const TargetLayout *target = &layout.targets[pass->target];
        PassView view = executor_view(executor, i);
        double *costs = NEW_ARRAY(arena, double, pass->program->node_count);
        if (!renderer_profile(view.renderer, &view.scene, lattice_over(&view.scene, COLUMNS, ROWS),
                              costs, log))
            return false;
        double share =
            (pass->repeats + 1.0) * target->width * target->height / USUAL_WIDTH / USUAL_HEIGHT;
        double cost = 0;
        for (int node = 0; node < pass->program->node_count; node++)
            cost += costs[node] * share;
        effect->cost += cost;
        effect->step_cost += pass->schedule == SCHEDULE_EACH_STEP ? cost : 0;
    }
    return effect->cost <= LIMIT_PAGE_CYCLES ||
           log_error(log, graph_main_pass(graph)->program->entry->where,
                     "a pixel takes about %.0f cycles, past the limit of %d for a page: a frame "
                     "would stall a GPU",
                     effect->cost, LIMIT_PAGE_CYCLES);
}

static bool watch_for_flashes(Effect *effect, Log *log) {
    if (effect->cost > MOST_COST_TO_WATCH && effect_moves(effect)) {
        log_note(log, NOWHERE, "<%s> is too costly to watch for flashes, so it starts paused",
                 effect->tag);
        effect->starts_paused = true;
        return true;
    }
    if (!graph_flashes(effect->shader->graph, &effect->starts_paused, log))
        return false;
    if (effect->starts_paused)
        log_note(log, NOWHERE, "<%s> flashes, so it starts paused; see `scrim check`", effect->tag);
    return true;
}

bool effect_open(Effect *effect, Output *output, BackgroundOptions options, Log *log) {
    Arena *arena = effect->arena;
    effect->pipelines = pipelines_new(arena, effect->shader->graph, log);
    if (!effect->pipelines || !measure_cost(effect, log))
        return false;
    effect->page = shader_for_page(arena, effect->shader, options.is_full || options.is_draft, log);
    return effect->page.graph && (options.is_draft || watch_for_flashes(effect, log)) &&
           images_add(effect, output, log);
}
