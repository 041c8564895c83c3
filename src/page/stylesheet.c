#include "page/stylesheet.h"

#include <string.h>

#include "output/template.h"
#include "page/still.h"

#define TEMPLATES "web/runtime/templates/"
#define OUTSIDE_STRINGS "\"[^\"]*\"(*SKIP)(*FAIL)|"

static bool is_color(const ScrimParameter *parameter) {
    return g_str_equal(parameter->type, "color");
}

static char *replace(Arena *arena, const char *text, const char *pattern, const char *replacement) {
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_DOTALL, 0, nullptr);
    return arena_take(arena, g_regex_replace(regex, text, -1, 0, replacement, 0, nullptr));
}

// A fallback is the author's, and never passes through this.
static const char *tidy(Arena *arena, const char *css, bool is_readable) {
    if (is_readable)
        return css;
    const char *line = replace(arena, css, OUTSIDE_STRINGS "(?:\\s|/\\*.*?\\*/)+", " ");
    return replace(arena, line, OUTSIDE_STRINGS "[ ;]*(\\}) ?| ?([{;,]) ?|(:) |^ ", "\\1\\2\\3");
}

// The declarations of a still, by where they go.
typedef struct {
    const Effect *effect;
    GString *defaults, *attributes, *light, *dark;
} Rules;

static bool is_shown(const Effect *effect, const ScrimParameter *parameter) {
    const TextFile *fallback = effect->shader->fallback;
    return fallback ? strstr(fallback->text, arena_format(effect->arena, "var(--scrim-%s)",
                                                          parameter->name)) != nullptr
                    : is_color(parameter);
}

static void declare_defaults(GString *css, const ScrimParameter *parameter) {
    g_string_append_printf(css, " --scrim-light-%s: %s; --scrim-dark-%s: %s;", parameter->name,
                           parameter->light_text, parameter->name, parameter->dark_text);
}

// The attribute, which CSS reads until the script does; the property; or the default.
static void declare_parameter(Rules *rules, const ScrimParameter *parameter) {
    const char *name = parameter->name;
    declare_defaults(rules->defaults, parameter);
    if (!is_reserved_attribute(name))
        g_string_append_printf(rules->attributes, " --scrim-own-%s: attr(%s type(%s));", name, name,
                               is_color(parameter) ? "<color>" : "*");
    for (int is_dark = 0; is_dark < 2; is_dark++)
        g_string_append_printf(
            is_dark ? rules->dark : rules->light,
            " --scrim-use-%s: var(--scrim-own-%s, var(--scrim-%s, var(--scrim-%s-%s)));", name,
            name, name, is_dark ? "dark" : "light", name);
}

static const char *preset_rules(const Effect *effect) {
    GString *css = arena_text(effect->arena);
    EACH (preset, effect->shader->presets) {
        g_string_append_printf(css, "%s[preset=\"%s\"] {", effect->tag, preset->name);
        for (size_t i = 0; i < preset->parameter_count; i++)
            if (is_shown(effect, &preset->parameters[i]))
                declare_defaults(css, &preset->parameters[i]);
        g_string_append(css, " }\n");
    }
    return css->str;
}

static const char *still_rules(const Effect *effect, const Stills *stills) {
    Arena *arena = effect->arena;
    Rules rules = {effect, arena_text(arena), arena_text(arena), arena_text(arena),
                   arena_text(arena)};
    EACH (parameter, effect->shader->parameters)
        if (is_shown(effect, parameter))
            declare_parameter(&rules, parameter);
    for (int is_dark = 0; is_dark < 2 && stills; is_dark++) {
        const Gradients *gradients = is_dark ? &stills->dark.gradients : &stills->light.gradients;
        g_string_append_printf(is_dark ? rules.dark : rules.light,
                               "\n  --scrim-ground: %s;\n  background-color: %s;"
                               "\n  background-image: %s;",
                               gradients->color, gradients->color, gradients->image);
    }
    return TEMPLATE(arena, TEMPLATES "still.css", {"tag", effect->tag},
                    {"defaults", rules.defaults->str}, {"presets", preset_rules(effect)},
                    {"attributes", rules.attributes->str}, {"light", rules.light->str},
                    {"dark", rules.dark->str});
}

static const char *spell_share(Arena *arena, float share) {
    return arena_format(arena, "%d / 255", (int)(share * 255 + 0.5f));
}

static const char *poster_rules(const Effect *effect, const Stills *stills, bool is_dark,
                                Output *output) {
    Arena *arena = effect->arena;
    const Still *still = is_dark ? &stills->dark : &stills->light;
    bool has_one_theme = stills->dark.poster == stills->light.poster;
    const char *theme = is_dark ? "dark" : "light";
    const char *path =
        arena_format(arena, "%s-%s.webp", effect->name, has_one_theme ? "light" : theme);
    if (!output_find(output, path))
        output_add(output, path, g_bytes_get_data(still->poster, nullptr),
                   g_bytes_get_size(still->poster));

    GString *conditions = arena_text(arena), *attributes = arena_text(arena);
    EACH (parameter, effect->shader->parameters) {
        if (!is_color(parameter))
            continue;
        g_string_append_printf(conditions, " and (not style(--scrim-%s))", parameter->name);
        g_string_append_printf(attributes, ", [%s]", parameter->name);
    }
    return TEMPLATE(arena, TEMPLATES "poster.css", {"tag", effect->tag},
                    {"part", is_dark ? "poster dark" : "poster"},
                    {"layer", is_dark ? "after" : "before"},
                    {"scheme", has_one_theme ? "" : arena_format(arena, ": %s", theme)},
                    {"conditions", conditions->str}, {"attributes", attributes->str},
                    {"path", path}, {"position", stills->position}, {"size", stills->size},
                    {"darkest", spell_share(arena, still->darkest)},
                    {"brightest", spell_share(arena, still->brightest)});
}

// The effect's own stylesheet, aimed at its element. What it paints there moves to the still's
// boxes.
static const char *fallback_rules(const Effect *effect) {
    Arena *arena = effect->arena;
    const char *tag = effect->tag;
    const char *boxes = arena_format(
        arena, "\\1%s, %s:not(:defined)::before, %s:not(:defined)::after, %s::part(backdrop)", tag,
        tag, tag, tag);
    GString *css = g_string_append(arena_text(arena),
                                   replace(arena, effect->shader->fallback->text,
                                           "((?:\\A|[{}]|\\*/)\\s*):scope(?=\\s*\\{)", boxes));
    g_string_replace(css, ":scope", tag, 0);
    EACH (parameter, effect->shader->parameters)
        g_string_replace(css, arena_format(arena, "var(--scrim-%s)", parameter->name),
                         arena_format(arena, "var(--scrim-use-%s)", parameter->name), 0);
    g_string_append_printf(css, "%s { background: none; }\n", tag);
    return css->str;
}

static const char *image_rules(const Effect *effect) {
    GString *css = arena_text(effect->arena);
    for (int i = 0; i < effect->images.count; i++)
        if (effect->images.items[i].path)
            g_string_append_printf(css, "%s::part(image-%d) { background-image: url(\"%s\"); }\n",
                                   effect->tag, i, effect->images.items[i].path);
    if (effect_find_role(effect, ROLE_PICTURE))
        g_string_append(css,
                        TEMPLATE(effect->arena, TEMPLATES "picture.css", {"tag", effect->tag}));
    const Texture *shape = effect_find_role(effect, ROLE_SHAPE);
    if (shape && shape->hides_child)
        g_string_append(css, TEMPLATE(effect->arena, TEMPLATES "shape.css", {"tag", effect->tag}));
    return css->str;
}

static bool append_effect(GString *sheet, const Effect *effect, Output *output,
                          BackgroundOptions options, Log *log) {
    Stills stills = {};
    bool has_stills = !effect->shader->fallback && !options.skips_stills;
    if (has_stills && !stills_draw(effect, &stills, log))
        return false;
    GString *css = arena_text(effect->arena);
    g_string_append(css, still_rules(effect, has_stills ? &stills : nullptr));
    for (int is_dark = 0; is_dark < 2 && has_stills; is_dark++)
        g_string_append(css, poster_rules(effect, &stills, is_dark, output));
    g_string_append(css, image_rules(effect));

    g_string_append_printf(sheet, "\n%s", tidy(effect->arena, css->str, options.is_readable));
    if (effect->shader->fallback)
        g_string_append_printf(sheet, "\n%s", fallback_rules(effect));
    return true;
}

const char *stylesheet_write(Output *output, EffectList effects, BackgroundOptions options,
                             Log *log) {
    Arena *arena = output->arena;
    GString *tags = arena_text(arena), *rules = arena_text(arena);
    EACH (effect, effects)
        g_string_append_printf(tags, "%s%s", tags->len ? ", " : "", effect->tag);
    const char *elements =
        effects.count > 1 ? arena_format(arena, ":is(%s)", tags->str) : tags->str;
    g_string_append(rules,
                    tidy(arena, TEMPLATE(arena, TEMPLATES "element.css", {"elements", elements}),
                         options.is_readable));
    EACH (effect, effects)
        if (!append_effect(rules, effect, output, options, log))
            return nullptr;
    return TEMPLATE(arena, TEMPLATES "stylesheet.css", {"rules", rules->str});
}
