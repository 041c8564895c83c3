// web/passes/stages.d.ts describes the module that this generates.
#include "site/passes/modules.h"

#include "base/assets.h"
#include "site/background/page_program.h"
#include "site/passes/stages.h"
#include "site/template.h"

typedef struct {
    Language language;
    const char *key, *suffix;
    ScrimTarget left_out_of;
} Spelling;

static const Spelling SPELLINGS[] = {
    {LANGUAGE_GLSL, "glsl", "GLSL", SCRIM_TARGET_WEBGPU},
    {LANGUAGE_WGSL, "wgsl", "WGSL", SCRIM_TARGET_WEBGL},
};

typedef struct {
    Arena *arena;
    const Plan *plan;
    LIST(Spelling) spellings;
    GString *text;
    int indices[STAGE_COUNT]; // in the list, of the stages that it has so far
    int count;
} StageList;

static const char *stage_shader(const StageList *list, Stage stage, Language language) {
    const Passes *passes = list->plan->passes;
    PageStage page = {.language = language, .is_final = stage == STAGE_FILL, .has_grid = true};
    Program *program = page_program(list->arena, stage_source(passes, stage), page);
    stage_wire(program, passes, stage);
    return write_shader(list->arena, program, (WriteOptions){language, .for_page = true});
}

static void append_reads(const StageList *list, Stage source) {
    g_string_append_printf(list->text, "    reads: %d,\n", list->indices[source]);
}

static void append_stage(StageList *list, Stage stage) {
    static const char *const LAYERS[STAGE_COUNT] = {"baked", "coarse", "marks"};
    const Passes *passes = list->plan->passes;
    list->indices[stage] = list->count++;
    g_string_append(list->text, "  {\n");
    if (LAYERS[stage])
        g_string_append_printf(list->text, "    layer: '%s',\n", LAYERS[stage]);
    if (stage_draws_floats(passes, stage))
        g_string_append(list->text, "    hasFloats: true,\n");
    if (stage == STAGE_MARK || stage == STAGE_FILL)
        append_reads(list, stage == STAGE_FILL && passes->baked ? STAGE_BAKE : STAGE_COARSE);
    EACH (spelling, list->spellings) {
        const char *shader = stage_shader(list, stage, spelling->language);
        g_string_append_printf(list->text, "    %s: %s,\n", spelling->key,
                               escape_literal(list->arena, shader));
    }
    g_string_append(list->text, "  },\n");
}

static void append_whole_shader(const StageList *list) {
    g_string_append(list->text, "  {\n");
    if (list->plan->passes->tile_cells)
        append_reads(list, STAGE_MARK);
    EACH (spelling, list->spellings)
        g_string_append_printf(list->text, "    %s: FRAGMENT_%s,\n", spelling->key,
                               spelling->suffix);
    g_string_append(list->text, "  },\n");
}

static const char *tiles_shader(Arena *arena, const Plan *plan, const Spelling *spelling) {
    if (!plan->passes->tile_cells)
        return arena_format(arena, "VERTEX_%s", spelling->suffix);
    const char *asset = arena_format(arena, "web/passes/tiles.%s.in", spelling->key);
    const char *rule = arena_format(arena, "%d", page_offset(arena, plan->program, NULL) / 4);
    const char *layer = arena_format(arena, "%d", plan->program->textures.count);
    const char *cells = arena_format(arena, "%d", plan->passes->tile_cells);
    return escape_literal(
        arena, TEMPLATE(arena, asset, {"rule", rule}, {"layer", layer}, {"cells", cells}));
}

static const char *stages_module(Arena *arena, const Plan *plan, ScrimTarget target) {
    StageList list = {.arena = arena, .plan = plan, .text = arena_text(arena)};
    GString *tiles = arena_text(arena);
    for (size_t i = 0; i < G_N_ELEMENTS(SPELLINGS); i++) {
        if (target == SPELLINGS[i].left_out_of)
            continue;
        PUSH(arena, list.spellings, SPELLINGS[i]);
        g_string_append_printf(tiles, "\nexport const TILES_%s = %s;\n", SPELLINGS[i].suffix,
                               tiles_shader(arena, plan, &SPELLINGS[i]));
    }
    for (Stage stage = 0; stage < STAGE_COUNT; stage++) {
        if (stage_source(plan->passes, stage))
            append_stage(&list, stage);
    }
    append_whole_shader(&list);
    return TEMPLATE(arena, "web/passes/stages.js.in",
                    {"images", arena_format(arena, "%d", plan->program->textures.count)},
                    {"cells", arena_format(arena, "%d", plan->passes->tile_cells)},
                    {"stages", list.text->str}, {"tiles", tiles->str});
}

void passes_modules(Arena *arena, const Plan *plan, ScrimTarget target,
                    ModuleSwap swaps[PASSES_MODULES]) {
    swaps[0] = (ModuleSwap){"web/passes/stages.js", stages_module(arena, plan, target)};
    swaps[1] = (ModuleSwap){"web/background/webgl-draw.js", asset_text("web/passes/webgl-draw.js")};
    swaps[2] =
        (ModuleSwap){"web/background/webgpu-draw.js", asset_text("web/passes/webgpu-draw.js")};
}
