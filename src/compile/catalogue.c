#include "compile/catalogue.h"

#include <stdlib.h>
#include <string.h>

#include "base/assets.h"
#include "base/suggest.h"
#include "compile/shader.h"
#include "host/host.h"
#include "output/output.h"
#include "read/preset.h"
#include "read/source.h"

struct ScrimCatalogue {
    Arena *arena;
    LIST(ScrimEffect) effects;
};

static const char *first_sentence(Arena *arena, const char *text) {
    char *sentence = g_strdelimit(arena_format(arena, "%s", text), "\n", ' ');
    char *end = strstr(sentence, ". ");
    if (end)
        end[1] = '\0';
    return sentence;
}

// By the textures that it declares, so that listing the effects compiles none.
static const char *kind_of(const TextFile *file) {
    static const char *const KINDS[][2] = {
        {"shape", "sampler2D shape;"},
        {"picture", "sampler2D picture;\n"},
        {"simulation", "sampler2D \\w+; +// = \\S+\\.frag"},
        {"picture", "sampler2D picture; // = optional"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(KINDS); i++) {
        if (g_regex_match_simple(KINDS[i][1], file->text, 0, 0))
            return KINDS[i][0];
    }
    return "background";
}

ScrimCatalogue *scrim_catalogue_new() {
    Arena *arena = arena_new();
    ScrimCatalogue *catalogue = NEW(arena, ScrimCatalogue);
    catalogue->arena = arena;
    g_autoptr(Log) log = scrim_log_new();
    for (const Asset *asset = ASSETS; asset->path; asset++) {
        const char *file = strrchr(asset->path, '/') + 1;
        const char *name = arena_string(arena, file, strcspn(file, "."));
        const char *path = source_effect(arena, name);
        if (!path || !g_str_has_suffix(path, asset->path))
            continue;
        const Source *source = source_open(arena, path, nullptr, log);
        PUSH(arena, catalogue->effects,
             (ScrimEffect){
                 name, path,
                 first_sentence(arena, source_notice(arena, source->file, source->is_wgsl)),
                 source->is_wgsl ? "wgsl" : "glsl", kind_of(source->file),
                 presets_names(arena, source->file)});
    }
    return catalogue;
}

void scrim_catalogue_free(ScrimCatalogue *catalogue) {
    arena_free(catalogue ? catalogue->arena : nullptr);
}

const ScrimEffect *scrim_catalogue_effect(const ScrimCatalogue *catalogue, size_t index) {
    return index < (size_t)catalogue->effects.count ? &catalogue->effects.items[index] : nullptr;
}

static json_t *list_parameters(const ScrimParameter *parameters, size_t count) {
    json_t *all = json_array();
    for (size_t i = 0; i < count; i++) {
        const ScrimParameter *parameter = &parameters[i];
        json_t *range =
            parameter->has_range ? json_pack("[f, f]", parameter->low, parameter->high) : nullptr;
        json_array_append_new(all, json_pack("{s:s, s:s, s:i, s:s, s:s, s:o*}", "name",
                                             parameter->name, "type", parameter->type, "lanes",
                                             parameter->lanes, "light", parameter->light_text,
                                             "dark", parameter->dark_text, "range", range));
    }
    return all;
}

json_t *catalogue_parameters(const ScrimShader *shader) {
    return list_parameters(shader->parameters.items, shader->parameters.count);
}

json_t *catalogue_presets(const ScrimShader *shader) {
    json_t *all = json_array();
    EACH (preset, shader->presets)
        json_array_append_new(
            all, json_pack("{s:s, s:o}", "name", preset->name, "parameters",
                           list_parameters(preset->parameters, preset->parameter_count)));
    return all;
}

const char *scrim_catalogue_json(ScrimCatalogue *catalogue) {
    g_autoptr(Log) log = scrim_log_new();
    json_auto_t *all = json_array();
    EACH (effect, catalogue->effects) {
        g_autoptr(ScrimShader) shader =
            scrim_shader_open(effect->source, &(ScrimShaderOptions){.exact = true}, log);
        json_array_append_new(all, json_pack("{s:s, s:s, s:s, s:s, s:o, s:o}", "name", effect->name,
                                             "description", effect->description, "language",
                                             effect->language, "kind", effect->kind, "parameters",
                                             catalogue_parameters(shader), "presets",
                                             catalogue_presets(shader)));
    }
    return arena_own(catalogue->arena, json_dumps(all, JSON_INDENT(2) | JSON_REAL_PRECISION(7)),
                     free);
}

const char *catalogue_suggest(Arena *arena, const char *typed) {
    g_autoptr(ScrimCatalogue) catalogue = scrim_catalogue_new();
    const char **names = NEW_ARRAY(arena, const char *, catalogue->effects.count + 1);
    for (int i = 0; i < catalogue->effects.count; i++)
        names[i] = catalogue->effects.items[i].name;
    return suggest(arena, typed, names);
}

// An effect's passes are in a folder of its name. A copy's is NAME-passes, since it builds to NAME.
static void add_copies(Output *output, const char *effect, const char *extension,
                       const char *name) {
    Arena *arena = output->arena;
    const char *stem = arena_format(arena, "effects/%s", effect);
    GString *source = arena_text(arena);
    g_string_append(source, asset_text(arena_format(arena, "%s%s", stem, extension)));
    g_string_replace(
        source, arena_format(arena, "// = %s/", effect),
        arena_format(arena, "// = %s-passes/", arena_take(arena, g_path_get_basename(name))), 0);
    output_add_text(output, arena_format(arena, "%s%s", name, extension), source->str);

    for (const Asset *asset = ASSETS; asset->path; asset++) {
        const char *rest = g_str_has_prefix(asset->path, stem) ? asset->path + strlen(stem) : "";
        if (*rest == '/' || g_str_equal(rest, ".css"))
            output_add_text(
                output, arena_format(arena, "%s%s%s", name, *rest == '/' ? "-passes" : "", rest),
                asset_text(asset->path));
    }
}

bool scrim_copy_effect(const char *effect, const char *name, ScrimLog *log) {
    g_autoptr(Arena) arena = arena_new();
    const char *original = source_effect(arena, effect);
    if (!original)
        return log_error(log, NOWHERE, "there is no effect %s in `scrim list`%s", effect,
                         catalogue_suggest(arena, effect));

    const char *extension = strrchr(original, '.');
    if (g_str_has_suffix(name, extension))
        name = arena_string(arena, name, strlen(name) - strlen(extension));
    Output output = {.arena = arena};
    add_copies(&output, effect, extension, name);
    EACH (file, output.files) {
        if (host_status(file->path).kind != FILE_MISSING)
            return log_error(log, IN_FILE(file->path),
                             "the file is already there; choose another name");
    }
    if (!output_write(&output, (Claim){.folder = "."}, log))
        return false;
    log_note(log, NOWHERE, "Wrote %s. Edit it while you watch: scrim serve %s",
             output.files.items[0].path, output.files.items[0].path);
    return true;
}
