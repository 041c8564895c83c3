// web/passes/stages.d.ts describes the module that this generates.
#include "page/passes/modules.h"

#include "base/assets.h"
#include "output/template.h"
#include "page/page_program.h"
#include "page/passes/stages.h"

typedef struct {
    Language language;
    const char *key;
    ScrimTarget left_out_of;
} Spelling;

static const Spelling SPELLINGS[] = {
    {LANGUAGE_GLSL, "glsl", SCRIM_TARGET_WEBGPU},
    {LANGUAGE_WGSL, "wgsl", SCRIM_TARGET_WEBGL},
};

typedef struct {
    Arena *arena;
    const Plan *plan;
    LIST(Spelling) spellings;
    GString *text;
    int indices[STAGE_COUNT]; // in the list, of the stages that it has so far
    int count;
} StageList;

static const char *tiles_shader(Arena *arena, const Plan *plan, const Spelling *spelling) {
    const char *asset = arena_format(arena, "web/passes/tiles.%s.in", spelling->key);
    const char *rule = arena_format(arena, "%d", page_offset(arena, plan->program, nullptr) / 4);
    const char *layer = arena_format(arena, "%d", plan->program->textures.count);
    const char *cells = arena_format(arena, "%d", plan->passes->tile_cells);
    return TEMPLATE(arena, asset, {"rule", rule}, {"layer", layer}, {"cells", cells});
}

// Tiles have too many vertices to hoist work into, and what is baked is drawn too seldom.
static PageShaders stage_shaders(const StageList *list, Stage stage, const Spelling *spelling) {
    const Plan *plan = list->plan;
    bool is_whole = stage == STAGE_WHOLE, has_tiles = is_whole && plan->passes->tile_cells;
    PageStage page = {spelling->language, .is_final = stage >= STAGE_FILL, .has_grid = true};
    Program *program = page_program(
        list->arena, is_whole ? plan->program : stage_source(plan->passes, stage), page);
    if (!is_whole)
        stage_wire(program, plan->passes, stage);
    bool hoists = plan->hoists && !has_tiles && stage != STAGE_BAKE && stage != STAGE_MARK;
    PageShaders shaders = page_shaders(list->arena, program, page.language, hoists);
    if (has_tiles)
        shaders.vertex = tiles_shader(list->arena, plan, spelling);
    return shaders;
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
    if (stage == STAGE_WHOLE && passes->tile_cells)
        append_reads(list, STAGE_MARK);
    EACH (spelling, list->spellings) {
        PageShaders shaders = stage_shaders(list, stage, spelling);
        g_string_append_printf(list->text,
                               "    %s: {\n      vertex: %s,\n      fragment: %s,\n    },\n",
                               spelling->key, escape_literal(list->arena, shaders.vertex),
                               escape_literal(list->arena, shaders.fragment));
    }
    g_string_append(list->text, "  },\n");
}

static const char *stages_module(Arena *arena, const Plan *plan, ScrimTarget target) {
    StageList list = {.arena = arena, .plan = plan, .text = arena_text(arena)};
    for (size_t i = 0; i < G_N_ELEMENTS(SPELLINGS); i++)
        if (target != SPELLINGS[i].left_out_of)
            PUSH(arena, list.spellings, SPELLINGS[i]);
    for (Stage stage = 0; stage < STAGE_COUNT; stage++)
        if (stage == STAGE_WHOLE || stage_source(plan->passes, stage))
            append_stage(&list, stage);
    return TEMPLATE(arena, "web/passes/stages.js.in",
                    {"images", arena_format(arena, "%d", plan->program->textures.count)},
                    {"cells", arena_format(arena, "%d", plan->passes->tile_cells)},
                    {"stages", list.text->str});
}

void passes_modules(Arena *arena, const Plan *plan, ScrimTarget target,
                    ModuleSwap swaps[PASSES_MODULES]) {
    swaps[0] = (ModuleSwap){"web/passes/stages.js", stages_module(arena, plan, target)};
    swaps[1] = (ModuleSwap){"web/runtime/webgl-draw.js", asset_text("web/passes/webgl-draw.js")};
    swaps[2] = (ModuleSwap){"web/runtime/webgpu-draw.js", asset_text("web/passes/webgpu-draw.js")};
}
