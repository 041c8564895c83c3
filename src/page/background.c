#include "page/background.h"

#include "base/assets.h"
#include "base/limits.h"
#include "cpu/renderer.h"
#include "measure/check/check.h"
#include "output/template.h"
#include "page/effect.h"
#include "page/hugo.h"

// Cycles for a pixel. A desktop GPU takes about a tenth of a second over a frame of these.
constexpr int MOST_COST_TO_WATCH = 200000;

static bool check_name(const char *name, Log *log) {
    if (!g_regex_match_simple("^[a-z0-9][a-z0-9-]*\\z", name, 0, 0))
        return log_error(log, NOWHERE,
                         "'%s' cannot name an element: use lower-case letters, digits and hyphens",
                         name);
    return true;
}

static const char *declarations(const Effect *effect) {
    GString *attributes = arena_text(effect->arena);
    NodeList names = effect_parameters(effect);
    EACH (texture, effect->plan->program->textures)
        PUSH(effect->arena, names, *texture);
    EACH (node, names)
        if (!is_reserved_attribute((*node)->name))
            g_string_append_printf(attributes, "\n  '%s'?: string | number;", (*node)->name);
    return TEMPLATE(effect->arena, "web/runtime/templates/element.d.ts.in", {"name", effect->name},
                    {"attributes", attributes->str});
}

static const Plan *plan_every_pixel(Arena *arena, const Program *program) {
    Plan plan = {.program = program, .saving = 1, .summary = "every pixel of every frame"};
    return arena_copy(arena, &plan, sizeof plan);
}

static bool measure_cost(Effect *effect, Log *log) {
    const Program *program = effect->shader->program;
    Renderer *renderer = renderer_new(effect->arena, program, KERNELS_BEST, log);
    Scene scene = {.width = 1440, .height = 900};
    double *costs = NEW_ARRAY(effect->arena, double, program->node_count);
    if (!renderer || !renderer_profile(renderer, &scene, lattice_over(&scene, 8, 6), costs, log))
        return false;
    for (int i = 0; i < program->node_count; i++)
        effect->cost += costs[i];
    return effect->cost <= LIMIT_PAGE_CYCLES ||
           log_error(log, program->entry->where,
                     "a pixel takes about %.0f cycles, past the limit of %d for a page: a frame "
                     "would stall a GPU",
                     effect->cost, LIMIT_PAGE_CYCLES);
}

static bool measure(Effect *effect, Log *log) {
    const Program *program = effect->shader->program;
    if (!measure_cost(effect, log))
        return false;
    effect->plan = plan_tune(effect->arena, program);
    if (effect->cost > MOST_COST_TO_WATCH && effect_moves(effect)) {
        log_note(log, NOWHERE,
                 "the effect is too costly to watch for flashes, so it starts paused");
        effect->starts_paused = true;
        return true;
    }
    if (!program_flashes(program, &effect->starts_paused, log))
        return false;
    if (effect->starts_paused)
        log_note(log, NOWHERE, "the effect flashes, so it starts paused; see `scrim check`");
    return true;
}

const Plan *background_fill(Output *output, const ScrimShader *shader, BackgroundOptions options,
                            Log *log) {
    Arena *arena = output->arena;
    Effect effect = {.arena = arena,
                     .name = options.name ? options.name : shader->name,
                     .target = options.target,
                     .shader = shader,
                     .has_posters = !options.skips_posters};
    if (!check_name(effect.name, log))
        return nullptr;
    if (options.skips_measuring)
        effect.plan = plan_every_pixel(arena, shader->program);
    else if (!measure(&effect, log))
        return nullptr;

    const char *script = effect_script(&effect, log);
    if (!script || !effect_add_stylesheet(&effect, output, log))
        return nullptr;
    output_add_text(output, arena_format(arena, "%s.js", effect.name), script);
    output_add_text(output, arena_format(arena, "%s.d.ts", effect.name), declarations(&effect));
    return effect.plan;
}

// Its styles are in a file, so that it runs under a strict CSP.
static void add_index(Output *output, const char *name) {
    const char *html = TEMPLATE(output->arena, "web/runtime/templates/index.html", {"name", name});
    output_add_text(output, "index.html", html)->is_optional = true;
    output_add_text(output, "index.page.css", asset_text("web/runtime/templates/index.css"))
        ->is_optional = true;
}

bool scrim_build(ScrimShader *shader, const ScrimBuildOptions *options, ScrimLog *log) {
    g_autoptr(Arena) arena = arena_new();
    const ScrimBuildOptions *given = options ? options : &(ScrimBuildOptions){};
    const char *name = given->name ? given->name : shader->name;
    const char *folder = given->folder ? given->folder : name;

    Output output = {.arena = arena};
    BackgroundOptions background = {.name = name, .target = given->target};
    const Plan *plan = background_fill(&output, shader, background, log);
    if (!plan)
        return false;
    log_note(log, NOWHERE, "%s", plan->summary);

    Claim claim = {.folder = given->hugo_site ? given->hugo_site : folder,
                   .sources = (const char *[]){shader->source->file->path, nullptr},
                   .name = name,
                   .way_out = "choose another --name"};
    if (given->hugo_site)
        return hugo_install(&output, claim, log);

    add_index(&output, name);
    if (!output_write(&output, claim, log))
        return false;
    const char *index = arena_take(arena, g_build_filename(folder, "index.html", nullptr));
    log_note(log, NOWHERE, "wrote <scrim-%s>; open %s to see it and the lines to paste", name,
             index);
    return true;
}
