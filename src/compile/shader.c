// The public face of a compiled shader.
#include "compile/shader.h"

#include <string.h>

#include "base/color.h"
#include "compile/catalogue.h"
#include "compile/pipeline.h"
#include "ir/passes.h"
#include "output/output.h"
#include "read/preset.h"
#include "write/write.h"

const char *shader_name(Arena *arena, const char *path) {
    return source_slug(arena, source_stem(arena, path));
}

static const char *find_source(Arena *arena, const char *source, Log *log) {
    const char *path = source_file_or_effect(arena, source, source);
    if (source_exists(path) || strpbrk(source, "./"))
        return path;
    log_error(log, IN_FILE(source), "no such file or built-in effect%s",
              catalogue_suggest(arena, source));
    return nullptr;
}

// A stylesheet of the source's name may also be the site's own, or an earlier build's.
static const TextFile *find_fallback(Arena *arena, const TextFile *file) {
    g_autoptr(Log) ignored = scrim_log_new();
    const char *path =
        source_beside(arena, file, arena_format(arena, "%s.css", source_stem(arena, file->path)));
    const TextFile *sheet = source_read(arena, path, NOWHERE, ignored);
    return sheet && strstr(sheet->text, ":scope") &&
                   !output_is_ours(sheet->text, strlen(sheet->text))
               ? sheet
               : nullptr;
}

static const char *spell_value(Arena *arena, const Node *parameter, const float value[4]) {
    char word[G_ASCII_DTOSTR_BUF_SIZE];
    int lanes = parameter->type->count;
    if (parameter->uniform->is_color) {
        color_format((float[]){value[0], value[1], value[2], lanes == 4 ? value[3] : 1}, word);
        return arena_format(arena, "%s", word);
    }
    GString *text = arena_text(arena);
    for (int i = 0; i < lanes; i++)
        g_string_append_printf(text, "%s%s", i ? " " : "",
                               g_ascii_formatd(word, sizeof word, "%.7g", value[i]));
    return text->str;
}

static ScrimParameter describe(Arena *arena, const Node *node) {
    static const char *const TYPES[] = {
        [TYPE_BOOL] = "bool", [TYPE_INT] = "int", [TYPE_UINT] = "uint", [TYPE_FLOAT] = "float"};
    const Uniform *uniform = node->uniform;
    ScrimParameter parameter = {
        .name = node->name,
        .type = uniform->is_color ? "color" : TYPES[uniform->declared],
        .lanes = node->type->count,
        .light_text = spell_value(arena, node, uniform->light),
        .dark_text = spell_value(arena, node, uniform->dark),
        .has_range = uniform->has_range,
        .low = uniform->low,
        .high = uniform->high,
    };
    memcpy(parameter.light, uniform->light, sizeof parameter.light);
    memcpy(parameter.dark, uniform->dark, sizeof parameter.dark);
    return parameter;
}

static ScrimPreset describe_preset(Arena *arena, const NamedPreset *preset) {
    ScrimParameter *parameters = NEW_ARRAY(arena, ScrimParameter, preset->values.count);
    for (int i = 0; i < preset->values.count; i++)
        parameters[i] = describe(arena, preset->values.items[i]);
    return (ScrimPreset){preset->name, parameters, preset->values.count};
}

ScrimShader *shader_open(const char *source, const ScrimShaderOptions *options, GHashTable *files,
                         Log *log) {
    Arena *arena = arena_new();
    g_autoptr(ScrimShader) shader = NEW(arena, ScrimShader);
    shader->arena = arena;

    Compilation compilation = {.arena = arena, .log = log};
    compilation.options = options ? *options : (ScrimShaderOptions){};
    compilation.path = compilation.options.text ? source : find_source(arena, source, log);
    bool is_compiled = compilation.path && compile_shader(&compilation);
    const Reading *reading = &compilation.reading;
    for (int i = 0; files && i < reading->search.files.count; i++)
        g_hash_table_add(files, g_strdup(reading->search.files.items[i]));
    if (!is_compiled)
        return nullptr;

    shader->name = shader_name(arena, compilation.path);
    shader->path = reading->file->path;
    shader->graph = compilation.graph;
    shader->graph_as_written = reading->graph;
    shader->fallback = find_fallback(arena, reading->file);
    EACH (node, shader->graph->parameters)
        PUSH(arena, shader->parameters, describe(arena, *node));
    EACH (preset, reading->presets)
        PUSH(arena, shader->presets, describe_preset(arena, preset));
    return g_steal_pointer(&shader);
}

ScrimShader *scrim_shader_open(const char *source, const ScrimShaderOptions *options,
                               ScrimLog *log) {
    return shader_open(source, options, nullptr, log);
}

PageGraph shader_for_page(Arena *arena, const ScrimShader *shader, bool is_full_quality, Log *log) {
    Compilation compilation = {.arena = arena,
                               .log = log,
                               .path = shader->path,
                               .is_full_quality = is_full_quality,
                               .graph = graph_copy(arena, shader->graph)};
    bool is_compiled = compile_for_page(&compilation);
    return (PageGraph){is_compiled ? compilation.graph : nullptr, compilation.tuning.summary,
                       compilation.tuning.saving};
}

void scrim_shader_free(ScrimShader *shader) {
    arena_free(shader ? shader->arena : nullptr);
}

const ScrimParameter *scrim_shader_parameter(const ScrimShader *shader, size_t index) {
    return index < (size_t)shader->parameters.count ? &shader->parameters.items[index] : nullptr;
}

const ScrimPreset *scrim_shader_preset(const ScrimShader *shader, size_t index) {
    return index < (size_t)shader->presets.count ? &shader->presets.items[index] : nullptr;
}

const char *scrim_translate(ScrimShader *shader, ScrimLanguage language) {
    if (language == SCRIM_GRAPH) {
        g_autoptr(Log) log = scrim_log_new();
        const Graph *graph = shader_for_page(shader->arena, shader, false, log).graph;
        return graph_print(shader->arena, graph ? graph : shader->graph);
    }
    WriteOptions options = {.language = language == SCRIM_WGSL ? LANGUAGE_WGSL : LANGUAGE_GLSL};
    GString *text = arena_text(shader->arena);
    const Graph *graph = shader->graph;
    EACH (pass, graph->passes) {
        if (graph->passes.count > 1)
            g_string_append_printf(text, "%s// ======== %s ========\n\n", text->len ? "\n" : "",
                                   graph->targets.items[pass->target].name);
        g_string_append(text, language == SCRIM_IR
                                  ? ir_print(shader->arena, pass->program)
                                  : write_shader(shader->arena, pass->program, options));
    }
    return text->str;
}
