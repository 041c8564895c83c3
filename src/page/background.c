#include "page/background.h"

#include "page/script.h"
#include "page/stylesheet.h"

static bool check_name(const char *name, Log *log) {
    if (!g_regex_match_simple("^[a-z0-9][a-z0-9-]*\\z", name, 0, 0))
        return log_error(log, NOWHERE,
                         "'%s' cannot name an element: use lower-case letters, digits and hyphens",
                         name);
    return true;
}

static bool list_effects(Arena *arena, const ScrimShader *const *shaders, const char *name,
                         EffectList *effects, Log *log) {
    for (const ScrimShader *const *shader = shaders; *shader; shader++) {
        Effect effect = {
            .arena = arena, .name = shaders[1] ? (*shader)->name : name, .shader = *shader};
        effect.tag = arena_format(arena, "scrim-%s", effect.name);
        EACH (other, *effects)
            if (g_str_equal(other->name, effect.name))
                return log_error(log, IN_FILE((*shader)->path),
                                 "this and %s would both define <%s>: rename one",
                                 other->shader->path, effect.tag);
        PUSH(arena, *effects, effect);
    }
    return true;
}

const PageGraph *background_fill(Output *output, const ScrimShader *const *shaders,
                                 BackgroundOptions options, Log *log) {
    Arena *arena = output->arena;
    EffectList effects = {};
    if (!check_name(options.name, log) ||
        !list_effects(arena, shaders, options.name, &effects, log))
        return nullptr;
    PageGraph *pages = NEW_ARRAY(arena, PageGraph, effects.count);
    for (int i = 0; i < effects.count; i++) {
        if (!effect_open(&effects.items[i], output, options, log))
            return nullptr;
        pages[i] = effects.items[i].page;
    }

    const char *stylesheet = stylesheet_write(output, effects, options, log);
    if (!stylesheet)
        return nullptr;
    output_add_text(output, arena_format(arena, "%s.css", options.name), stylesheet);
    output_add_text(output, arena_format(arena, "%s.js", options.name),
                    script_write(arena, effects, options));
    output_add_text(output, arena_format(arena, "%s.d.ts", options.name),
                    declarations_write(arena, effects));
    return pages;
}
