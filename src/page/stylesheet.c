// NAME.css: what shows before the script runs and wherever it cannot draw.
#include "base/color.h"
#include "ir/passes.h"
#include "output/template.h"
#include "page/effect.h"
#include "page/poster.h"

// The declarations that depend on the theme.
typedef struct {
    Arena *arena;
    GString *light, *dark;
    GString *either; // in light-dark(), for when only the page's color-scheme can tell
} Themes;

static void declare(Themes *themes, const char *property, const char *light, const char *dark,
                    bool fits_light_dark) {
    g_string_append_printf(themes->light, " %s: %s;", property, light);
    g_string_append_printf(themes->dark, " %s: %s;", property, dark);
    if (fits_light_dark)
        g_string_append_printf(themes->either, " %s: light-dark(%s, %s);", property, light, dark);
}

static const char *number_text(Arena *arena, float number) {
    char *text = NEW_ARRAY(arena, char, G_ASCII_DTOSTR_BUF_SIZE);
    return g_ascii_formatd(text, G_ASCII_DTOSTR_BUF_SIZE, "%g", number);
}

static const char *color_text(Arena *arena, const float *lanes, int count) {
    char *text = NEW_ARRAY(arena, char, sizeof "#rrggbbaa");
    color_format((float[]){lanes[0], lanes[1], lanes[2], count > 3 ? lanes[3] : 1}, text);
    return text;
}

static const char *value_text(Arena *arena, const Node *parameter, const float *lanes) {
    if (parameter->uniform->is_color)
        return color_text(arena, lanes, parameter->type->count);
    GString *text = arena_text(arena);
    for (int i = 0; i < parameter->type->count; i++)
        g_string_append_printf(text, "%s%s", i ? " " : "", number_text(arena, lanes[i]));
    return text->str;
}

static const char *add_poster(const Effect *effect, Output *output, const char *theme,
                              const Poster *poster) {
    const char *path = arena_format(effect->arena, "%s-%s.webp", effect->name, theme);
    output_add(output, path, g_bytes_get_data(poster->file, nullptr),
               g_bytes_get_size(poster->file));
    return arena_format(effect->arena, "url(\"%s\")", path);
}

static const char *adopt_posters(Themes *themes, const Effect *effect, Output *output,
                                 const Posters *posters) {
    const Poster *light = &posters->light, *dark = &posters->dark;
    const char *light_url = add_poster(effect, output, "light", light);
    const char *dark_url =
        dark->file == light->file ? light_url : add_poster(effect, output, "dark", dark);
    declare(themes, "background-image", light_url, dark_url, true);
    if (ir_hides_backdrop(effect->plan->program))
        declare(themes, "background-color", color_text(themes->arena, light->average, 3),
                color_text(themes->arena, dark->average, 3), true);
    return TEMPLATE(themes->arena, "web/runtime/templates/poster.css", {"name", effect->name},
                    {"position", posters->position}, {"size", posters->size});
}

// The effect's own stylesheet, aimed at its element and with its parameters filled in.
static const char *adopt_fallback(Themes *themes, const Effect *effect) {
    Arena *arena = effect->arena;
    GString *css = g_string_append(arena_text(arena), effect->shader->fallback->text);
    g_string_replace(css, ":scope", arena_format(arena, "scrim-%s", effect->name), 0);

    NodeList parameters = effect_parameters(effect);
    EACH (node, parameters) {
        const char *name = (*node)->name;
        const Uniform *uniform = (*node)->uniform;
        const char *preset = arena_format(arena, "--scrim-default-%s", name);
        const char *use = arena_format(arena, "var(--scrim-%s)", name);
        const char *value = arena_format(arena, "var(--scrim-own-%s, var(--scrim-%s, var(%s)))",
                                         name, name, preset);
        if (g_string_replace(css, use, value, 0))
            declare(themes, preset, value_text(arena, *node, uniform->light),
                    value_text(arena, *node, uniform->dark), uniform->is_color);
    }
    return css->str;
}

static const char *veil_text(Arena *arena, const Poster *poster) {
    return g_strchomp(TEMPLATE(arena, "web/runtime/templates/veil.css",
                               {"darkest", number_text(arena, poster->darkest)},
                               {"brightest", number_text(arena, poster->brightest)}));
}

bool effect_add_stylesheet(const Effect *effect, Output *output, Log *log) {
    Arena *arena = effect->arena;
    const Program *program = effect->plan->program;
    Themes themes = {arena, arena_text(arena), arena_text(arena), arena_text(arena)};
    const Poster unknown = {.darkest = 0, .brightest = 1};
    Posters posters = {.light = unknown, .dark = unknown};
    bool has_fallback = effect->shader->fallback;
    const char *still = "";
    if (has_fallback) {
        still = adopt_fallback(&themes, effect);
    } else if (effect->has_posters) {
        if (!posters_draw(arena, program, effect->cost, &posters, log))
            return false;
        still = adopt_posters(&themes, effect, output, &posters);
    }

    bool is_opaque = ir_hides_backdrop(program);
    const char *translucent = is_opaque ? ""
                                        : TEMPLATE(arena, "web/runtime/templates/translucent.css",
                                                   {"name", effect->name});
    const char *css = TEMPLATE(
        arena, "web/runtime/templates/element.css", {"name", effect->name},
        {"light", themes.light->str}, {"dark", themes.dark->str}, {"either", themes.either->str},
        {"needs",
         has_fallback ? "color: light-dark(red, red)" : "background: light-dark(none, none)"},
        {"light_veil", veil_text(arena, is_opaque ? &posters.light : &unknown)},
        {"dark_veil", veil_text(arena, is_opaque ? &posters.dark : &unknown)}, {"still", still},
        {"translucent", translucent});
    output_add_text(output, arena_format(arena, "%s.css", effect->name), css);
    return true;
}
