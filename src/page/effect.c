#include "page/effect.h"

#include "base/limits.h"
#include "ir/passes.h"
#include "measure/check/check.h"
#include "measure/costs.h"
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

// Each pass is weighed by the size of its target.
static bool measure_cost(Effect *effect, Log *log) {
    const Graph *graph = effect->shader->graph;
    const Scene usual = {.width = USUAL_WIDTH, .height = USUAL_HEIGHT};
    Costs costs;
    if (!costs_measure(effect->arena, graph, effect->pipelines, &costs, log))
        return false;
    for (int i = 0; i < graph->passes.count; i++) {
        double cost = costs.passes[i] * pass_pixels(graph, &usual, i) / usual.width / usual.height;
        effect->cost += cost;
        effect->step_cost += graph->passes.items[i].schedule == SCHEDULE_EACH_STEP ? cost : 0;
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
