#include "page/effect.h"

#include "base/limits.h"
#include "ir/passes.h"
#include "measure/check/check.h"
#include "measure/costs.h"
#include "page/images.h"

// Cycles for a pixel. A desktop GPU takes about a tenth of a second over a frame of these.
constexpr int MOST_COST_TO_WATCH = 200000;
// Cycles for a step. A cube map with feedback takes more, and a minute to watch.
constexpr double MOST_STEP_TO_WATCH = 3e8;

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

static bool is_drawn_each_step(const Graph *graph, int index) {
    const Pass *pass = &graph->passes.items[index];
    return index < graph_step_length(graph) &&
           (pass->schedule == SCHEDULE_EACH_STEP || pass_reads_targets(pass) ||
            ir_uses_input(pass->program, INPUT_TIME));
}

// Each pass is weighed by the size of its target.
static bool measure_cost(Effect *effect, Log *log) {
    const Graph *graph = effect->shader->graph;
    const Scene usual = {.width = USUAL_WIDTH, .height = USUAL_HEIGHT},
                least = {.width = 1, .height = 1};
    Costs costs;
    if (!costs_measure(effect->arena, graph, effect->pipelines, &costs, log))
        return false;
    for (int i = 0; i < graph->passes.count; i++) {
        double cost = costs.passes[i] * pass_pixels(graph, &usual, i) / usual.width / usual.height;
        effect->cost += cost;
        if (!is_drawn_each_step(graph, i))
            continue;
        effect->step_cost += cost;
        effect->least_step += (costs.passes[i] + TEXEL_CYCLES) * pass_pixels(graph, &least, i);
    }
    return effect->cost <= LIMIT_PAGE_CYCLES ||
           log_error(log, graph_main_pass(graph)->program->entry->where,
                     "a pixel takes about %.0f cycles, past the limit of %d for a page: a frame "
                     "would stall a GPU",
                     effect->cost, LIMIT_PAGE_CYCLES);
}

static bool watch_for_flashes(Effect *effect, Log *log) {
    bool is_costly = effect->cost > MOST_COST_TO_WATCH || effect->least_step > MOST_STEP_TO_WATCH;
    if (is_costly && effect_moves(effect)) {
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

// A loop that never ends would freeze the tab. Watching for flashes would meet it, but a draft has
// no time for that.
static bool ends_in_time(const Effect *effect, Log *log) {
    constexpr int SIDE = 4;
    g_autoptr(Arena) arena = arena_new();
    Executor *executor = executor_new(arena, effect->pipelines);
    double latest = graph_has_state(effect->shader->graph) ? 0.5 : 3600;
    uint8_t rgba[SIDE * SIDE * 4];
    for (Scene scene = {.width = SIDE, .height = SIDE, .time = 0.1}; scene.time < latest;
         scene.time *= 3)
        if (!executor_draw(executor, &scene, (Rect){}, rgba, log))
            return false;
    return true;
}

bool effect_open(Effect *effect, Output *output, BackgroundOptions options, Log *log) {
    Arena *arena = effect->arena;
    effect->pipelines = pipelines_new(arena, effect->shader->graph, log);
    if (!effect->pipelines || !measure_cost(effect, log))
        return false;
    effect->page = shader_for_page(arena, effect->shader, options.is_full || options.is_draft, log);
    return effect->page.graph &&
           (options.is_draft ? ends_in_time(effect, log) : watch_for_flashes(effect, log)) &&
           images_add(effect, output, log);
}
