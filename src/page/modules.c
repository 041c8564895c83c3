// Chooses the modules that an effect needs, and links them into its script.
#include "page/passes/modules.h"
#include "base/assets.h"
#include "ir/passes.h"
#include "output/template.h"
#include "page/effect.h"
#include "page/script.h"

// Above this cost a pixel, a window takes a software renderer a tenth of a second or more.
constexpr int WARM_UP_COST = 300;

typedef struct {
    bool is_needed;
    const char *module, *function;
} Part;

static void import_part(GString *imports, const Part *part) {
    g_string_append_printf(imports, "import { %s } from './%s.js';\n", part->function,
                           part->module);
}

static const char *parts_module(const Effect *effect) {
    const Program *program = effect->plan->program;
    bool uses_pointer = ir_uses_input(program, INPUT_POINTER) ||
                        ir_uses_input(program, INPUT_PRESENCE) ||
                        ir_uses_input(program, INPUT_MOUSE);
    bool is_costly = effect->cost / effect->plan->saving > WARM_UP_COST;
    const Part backends[] = {
        {effect->target != SCRIM_TARGET_WEBGL, "webgpu", "startWebgpu"},
        {effect->target != SCRIM_TARGET_WEBGPU, "webgl", "startWebgl"},
    };
    const Part features[] = {
        {effect_parameters(effect).count > 0, "parameters", "followParameters"},
        {program->textures.count > 0, "textures", "followTextures"},
        {uses_pointer, "pointer", "followPointer"},
        {ir_uses_input(program, INPUT_DATE), "date", "followDate"},
        {effect->starts_paused, "flashing", "startPaused"},
        {effect_moves(effect) && is_costly, "warm-up", "warmUp"},
    };

    Arena *arena = effect->arena;
    GString *imports = arena_text(arena);
    GString *backend_list = arena_text(arena), *feature_list = arena_text(arena);
    for (const Part *part = backends; part < backends + G_N_ELEMENTS(backends); part++) {
        if (!part->is_needed)
            continue;
        import_part(imports, part);
        g_string_append_printf(backend_list, "\n  %s: %s,", part->module, part->function);
    }
    for (const Part *part = features; part < features + G_N_ELEMENTS(features); part++) {
        if (!part->is_needed)
            continue;
        import_part(imports, part);
        g_string_append_printf(feature_list, "\n  %s,", part->function);
    }
    return TEMPLATE(arena, "web/runtime/templates/parts.js.in", {"imports", imports->str},
                    {"backends", backend_list->str}, {"features", feature_list->str});
}

const char *effect_script(const Effect *effect, Log *log) {
    Arena *arena = effect->arena;
    const char *facts = effect_facts(effect, log);
    if (!facts)
        return nullptr;

    LIST(ModuleSwap) swaps = {};
    PUSH(arena, swaps, (ModuleSwap){"web/runtime/effect.js", facts});
    PUSH(arena, swaps, (ModuleSwap){"web/runtime/parts.js", parts_module(effect)});
    if (!effect->plan->program->textures.count) {
        PUSH(arena, swaps,
             (ModuleSwap){"web/runtime/webgl-textures.js",
                          asset_text("web/runtime/webgl-no-textures.js")});
        PUSH(arena, swaps,
             (ModuleSwap){"web/runtime/webgpu-textures.js",
                          asset_text("web/runtime/webgpu-no-textures.js")});
    }
    if (effect->plan->passes) {
        ModuleSwap passes[PASSES_MODULES];
        passes_modules(arena, effect->plan, effect->target, passes);
        for (int i = 0; i < PASSES_MODULES; i++)
            PUSH(arena, swaps, passes[i]);
    }
    const char *code = script_link(arena, "web/runtime/element.js", swaps.items, swaps.count);

    // Minifiers keep a comment that starts with an exclamation mark, as a licence asks.
    const char *notice = effect->shader->program->notice;
    notice = notice ? arena_format(arena, "/*! %s */\n", escape_comment(arena, notice)) : "";
    return TEMPLATE(arena, "web/runtime/templates/script.js.in", {"name", effect->name},
                    {"notice", notice}, {"code", code});
}
