#include "read/preset.h"

#include <string.h>

#include "base/limits.h"
#include "base/suggest.h"
#include "read/parameter.h"

// It takes a first setting, so that a remark which merely starts with the word stays a remark.
static const char HEADING[] = "^\\h*//\\h*preset\\h+([A-Za-z][\\w-]*)\\h*:(\\h*\\w+\\h*=.*)";

static Node *find_parameter(Arena *arena, const NodeList *uniforms, const char *name,
                            Location where, Log *log) {
    LIST(const char *) names = {};
    EACH (node, *uniforms) {
        if ((*node)->uniform->input != INPUT_PARAMETER)
            continue;
        if (g_str_equal((*node)->name, name))
            return *node;
        PUSH(arena, names, (*node)->name);
    }
    PUSH(arena, names, nullptr);
    log_error(log, where, "the preset sets %s, which is not a parameter%s", name,
              suggest(arena, name, names.items));
    return nullptr;
}

static bool read_values(Arena *arena, NamedPreset *preset, const char *text,
                        const NodeList *uniforms, Location where, Log *log) {
    g_auto(GStrv) settings = g_strsplit(text, ";", -1);
    for (char **setting = settings; *setting; setting++) {
        if (!*g_strstrip(*setting))
            continue;
        char *equals = strchr(*setting, '=');
        if (!equals)
            return log_error(log, where, "preset %s: expected KEY = VALUE, found '%s'",
                             preset->name, *setting);
        *equals = '\0';
        const Node *parameter = find_parameter(arena, uniforms, g_strchomp(*setting), where, log);
        if (!parameter)
            return false;
        Node *value = arena_copy(arena, parameter, sizeof *parameter);
        value->uniform = arena_copy(arena, parameter->uniform, sizeof(Uniform));
        if (!parameter_parse(value, equals + 1, where, log))
            return false;
        PUSH(arena, preset->values, value);
    }
    return true;
}

static const NamedPreset *find_preset(const PresetList *presets, const char *name) {
    EACH (preset, *presets) {
        if (g_str_equal(preset->name, name))
            return preset;
    }
    return nullptr;
}

static bool add_preset(Arena *arena, PresetList *presets, const char *name, Location where,
                       Log *log) {
    if (name[strspn(name, "abcdefghijklmnopqrstuvwxyz0123456789-")])
        return log_error(log, where, "a preset's name has only lower case, digits and hyphens");
    if (find_preset(presets, name))
        return log_error(log, where, "there is already a preset %s", name);
    if (presets->count == LIMIT_PRESETS)
        return log_error(log, where, "the shader has more than the limit of %d presets",
                         LIMIT_PRESETS);
    PUSH(arena, *presets, (NamedPreset){.name = name});
    return true;
}

bool presets_read(Arena *arena, const TextFile *file, const NodeList *uniforms, PresetList *presets,
                  Log *log) {
    g_autoptr(GRegex) heading = g_regex_new(HEADING, 0, 0, nullptr);
    g_auto(GStrv) lines = g_strsplit(file->text, "\n", -1);
    bool carries_on = false;
    for (int i = 0; lines[i]; i++) {
        Location where = {file, i + 1, 0};
        const char *line = g_strstrip(lines[i]), *text = nullptr;
        g_autoptr(GMatchInfo) match = nullptr;
        if (g_regex_match(heading, line, 0, &match)) {
            text = arena_take(arena, g_match_info_fetch(match, 2));
            if (!add_preset(arena, presets, arena_take(arena, g_match_info_fetch(match, 1)), where,
                            log))
                return false;
        } else if (carries_on && g_str_has_prefix(line, "//")) {
            text = line + 2;
        }
        carries_on = text && g_str_has_suffix(text, ";");
        if (text &&
            !read_values(arena, &presets->items[presets->count - 1], text, uniforms, where, log))
            return false;
    }
    return true;
}

const char *const *presets_names(Arena *arena, const TextFile *file) {
    g_autoptr(GRegex) heading = g_regex_new(HEADING, G_REGEX_MULTILINE, 0, nullptr);
    g_autoptr(GMatchInfo) match = nullptr;
    LIST(const char *) names = {};
    g_regex_match(heading, file->text, 0, &match);
    for (; g_match_info_matches(match); g_match_info_next(match, nullptr))
        PUSH(arena, names, arena_take(arena, g_match_info_fetch(match, 1)));
    PUSH(arena, names, nullptr);
    return names.items;
}

static bool apply(Arena *arena, const PresetList *presets, const char *name,
                  const NodeList *uniforms, const TextFile *file, Log *log) {
    const NamedPreset *chosen = find_preset(presets, name);
    if (chosen) {
        EACH (value, chosen->values)
            *ir_find_named(uniforms, (*value)->name)->uniform = *(*value)->uniform;
        return true;
    }
    if (!presets->count)
        return log_error(log, IN_FILE(file->path), "the shader has no presets");
    const char *const *names = presets_names(arena, file);
    return log_error(log, IN_FILE(file->path), "there is no preset %s among %s%s", name,
                     arena_take(arena, g_strjoinv(", ", (char **)names)),
                     suggest(arena, name, names));
}

const char *const *presets_apply(Arena *arena, const PresetList *presets, const NodeList *uniforms,
                                 const char *const *settings, const TextFile *file, Log *log) {
    bool is_parameter = ir_find_named(uniforms, "preset");
    const char *name = nullptr;
    LIST(const char *) others = {};
    for (const char *const *setting = settings; setting && *setting; setting++) {
        size_t length = strcspn(*setting, "=");
        const char *key = g_strstrip(arena_string(arena, *setting, length));
        if (!is_parameter && (*setting)[length] && g_str_equal(key, "preset"))
            name = g_strstrip(arena_format(arena, "%s", *setting + length + 1));
        else
            PUSH(arena, others, *setting);
    }
    PUSH(arena, others, nullptr);
    return !name || apply(arena, presets, name, uniforms, file, log) ? others.items : nullptr;
}
