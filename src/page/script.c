#include "page/script.h"

#include <math.h>

#include "base/assets.h"
#include "frame/descriptor.h"
#include "output/template.h"

// Above this cost a pixel, a window takes a software renderer a tenth of a second or more.
constexpr int WARM_UP_COST = 300;

typedef struct {
    Arena *arena;
    BackgroundOptions options;
    GString *parts;
    GHashTable *included;
} Script;

// Adds web/runtime/parts/NAME.js, which leaves its exports in a variable of that name.
static const char *include(Script *script, const char *name) {
    const char *form = script->options.is_readable ? "readable" : "compact";
    if (g_hash_table_add(script->included, (char *)name))
        g_string_append(
            script->parts,
            asset_text(arena_format(script->arena, "%s/web/runtime/parts/%s.js", form, name)));
    return name;
}

static void list_backend(Script *script, GString *list, const char *name, const Graph *graph,
                         Language language) {
    g_string_append_printf(list, "%s: %s.createExecutor({", name, include(script, "executor"));
    PartList parts = graph_parts(script->arena, graph, language);
    EACH (part, parts)
        g_string_append_printf(list, " ...%s,", include(script, *part));
    g_string_append(list, " }), ");
}

static const char *list_backends(Script *script, const Graph *graph) {
    GString *list = arena_text(script->arena);
    if (script->options.target != SCRIM_TARGET_WEBGL)
        list_backend(script, list, "webgpu", graph, LANGUAGE_WGSL);
    if (script->options.target != SCRIM_TARGET_WEBGPU)
        list_backend(script, list, "webgl", graph, LANGUAGE_GLSL);
    return list->str;
}

static const char *list_features(Script *script, const Effect *effect) {
    const Graph *graph = effect->page.graph;
    const struct {
        const char *part;
        bool is_needed;
    } features[] = {
        {"parameters", effect->shader->parameters.count > 0},
        {"textures", effect_find_role(effect, ROLE_IMAGE)},
        {"picture", effect_find_role(effect, ROLE_PICTURE)},
        {"shape", effect_find_role(effect, ROLE_SHAPE)},
        {"pointer",
         graph_uses_input(graph, INPUT_POINTER) || graph_uses_input(graph, INPUT_PRESENCE) ||
             graph_uses_input(graph, INPUT_MOUSE) || graph_uses_input(graph, INPUT_VELOCITY)},
        {"scrolling", graph_uses_input(graph, INPUT_SCROLL)},
        {"date", graph_uses_input(graph, INPUT_DATE)},
        {"replay", graph_has_state(graph)},
        {"warmup", effect_moves(effect) && effect->cost / effect->page.saving > WARM_UP_COST},
    };
    GString *list = arena_text(script->arena);
    for (size_t i = 0; i < G_N_ELEMENTS(features); i++)
        if (features[i].is_needed)
            g_string_append_printf(list, "%s%s.default", list->len ? ", " : "",
                                   include(script, features[i].part));
    return list->str;
}

// Five places are far finer than a colour's steps.
static json_t *describe_lanes(const ScrimParameter *parameter, const float *lanes) {
    bool is_color = g_str_equal(parameter->type, "color");
    json_t *array = json_array();
    for (int i = 0; i < parameter->lanes; i++)
        json_array_append_new(array, json_real(is_color ? round(lanes[i] * 1e5) / 1e5 : lanes[i]));
    return array;
}

static json_t *describe_defaults(const ScrimParameter *parameter) {
    return json_pack("{so so}", "light", describe_lanes(parameter, parameter->light), "dark",
                     describe_lanes(parameter, parameter->dark));
}

static json_t *named(const char *name, json_t *object) {
    json_object_set_new(object, "name", json_string(name));
    if (is_reserved_attribute(name))
        json_object_set_new(object, "isReserved", json_true());
    return object;
}

static json_t *describe_parameters(const ScrimShader *shader) {
    json_t *parameters = json_array();
    EACH (parameter, shader->parameters) {
        json_t *item = named(parameter->name, describe_defaults(parameter));
        json_object_set_new(item, "type", json_string(parameter->type));
        if (parameter->has_range)
            json_object_set_new(item, "range", json_pack("[ff]", parameter->low, parameter->high));
        json_array_append_new(parameters, item);
    }
    return parameters;
}

static json_t *describe_presets(const ScrimShader *shader) {
    json_t *presets = json_object();
    EACH (preset, shader->presets) {
        json_t *values = json_object();
        for (size_t i = 0; i < preset->parameter_count; i++)
            json_object_set_new(values, preset->parameters[i].name,
                                describe_defaults(&preset->parameters[i]));
        json_object_set_new(presets, preset->name, values);
    }
    return presets;
}

// An Effect of web/runtime/types.d.ts, but for its graph.
static json_t *describe(const Effect *effect) {
    json_t *images = json_array();
    EACH (image, effect->images)
        json_array_append_new(images,
                              named(image->texture->name, json_pack("{ss*}", "file", image->path)));
    return json_pack("{ss sb sb sb so so so}", "tag", effect->tag, "moves", effect_moves(effect),
                     "isOpaque", effect_is_opaque(effect), "startsPaused", effect->starts_paused,
                     "parameters", describe_parameters(effect->shader), "presets",
                     describe_presets(effect->shader), "images", images);
}

static const char *define(Script *script, const Effect *effect) {
    Arena *arena = script->arena;
    BackgroundOptions options = script->options;
    DescriptorOptions languages = {.has_glsl = options.target != SCRIM_TARGET_WEBGPU,
                                   .has_wgsl = options.target != SCRIM_TARGET_WEBGL,
                                   .is_readable = options.is_readable};
    size_t layout = options.is_readable ? JSON_INDENT(2) : JSON_COMPACT;
    // A formula must give the same double in the page as it did here.
    const char *graph = escape_json_as(arena, graph_describe(effect->page.graph, languages),
                                       layout | JSON_REAL_PRECISION(17));
    const char *backends = list_backends(script, effect->page.graph);
    const char *features = list_features(script, effect);
    return TEMPLATE(
        arena, "web/runtime/templates/definition.js.in",
        {"effect", escape_json_as(arena, describe(effect), layout | JSON_REAL_PRECISION(7))},
        {"graph", graph}, {"backends", backends}, {"features", features});
}

const char *script_write(Arena *arena, EffectList effects, BackgroundOptions options) {
    Script script = {arena, options, arena_text(arena), arena_string_table(arena)};
    GString *notices = arena_text(arena), *definitions = arena_text(arena);
    include(&script, "element");
    EACH (effect, effects) {
        // Minifiers keep a comment that starts with an exclamation mark, as a licence asks.
        const char *notice = graph_main_pass(effect->shader->graph)->program->notice;
        if (notice)
            g_string_append_printf(notices, "/*! %s */\n", escape_comment(arena, notice));
        g_string_append(definitions, define(&script, effect));
    }
    return TEMPLATE(arena, "web/runtime/templates/script.js.in",
                    {"tags", effects_tags(arena, effects)}, {"notices", notices->str},
                    {"parts", script.parts->str}, {"definitions", definitions->str});
}

static const char *declare_parameters(const Effect *effect) {
    GString *members = arena_text(effect->arena);
    EACH (parameter, effect->shader->parameters)
        if (!is_reserved_attribute(parameter->name))
            g_string_append_printf(members, " '%s'?: string | number%s;", parameter->name,
                                   g_str_equal(parameter->type, "bool") ? " | boolean" : "");
    // Passes may each have a texture of one name.
    GHashTable *seen = arena_string_table(effect->arena);
    EACH (image, effect->images) {
        const char *name = image->texture->name;
        if (image->path && !is_reserved_attribute(name) && g_hash_table_add(seen, (char *)name))
            g_string_append_printf(members, " '%s'?: string;", name);
    }
    return members->str;
}

const char *declarations_write(Arena *arena, EffectList effects) {
    GString *members = arena_text(arena);
    EACH (effect, effects)
        g_string_append_printf(members, "\n  '%s': {%s };", effect->tag,
                               declare_parameters(effect));
    return TEMPLATE(arena, "web/runtime/templates/element.d.ts.in",
                    {"tags", effects_tags(arena, effects)}, {"parameters", members->str});
}
