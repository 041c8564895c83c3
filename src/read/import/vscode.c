// The lines that the Shader Toy extension of VS Code adds to Shadertoy's dialect.
#include <string.h>

#include "read/import/import.h"

#define LINE_START "^\\h*#\\h*"

bool has_vscode_lines(const Import *import) {
    return text_has(import->code,
                    LINE_START "(iChannel\\d|iUniform|iKeyboard|StrictCompatibility)");
}

// The value of a line such as #iChannel0::WrapMode "Clamp", in lower case; or "".
static const char *option(const Import *import, const char *channel, const char *name) {
    Arena *arena = import->arena;
    const char *pattern = arena_format(arena, LINE_START "%s::%s\\h+[\"'](\\w+)", channel, name);
    const char *value = text_find(arena, import->code, pattern, 1);
    return value ? arena_take(arena, g_ascii_strdown(value, -1)) : "";
}

static const char *channel_value(const Import *import, const char *channel, const char *source) {
    const char *shrunk = option(import, channel, "MinFilter");
    const char *wrap = option(import, channel, "WrapMode");
    bool is_nearest = g_str_equal(shrunk, "nearest") ||
                      g_str_equal(option(import, channel, "MagFilter"), "nearest");
    if (text_has(source, "(?i)\\.(mp3|ogg|wav)$"))
        source = "silence";
    return arena_format(import->arena, "%s %s %s", source,
                        is_nearest                 ? "nearest"
                        : strstr(shrunk, "mipmap") ? "mipmap"
                                                   : "linear",
                        text_has(wrap, "^(clamp|mirror)$") ? wrap : "repeat");
}

static bool add_channels(const Import *import, Tab *tab) {
    Arena *arena = import->arena;
    GString *declarations = arena_text(arena);
    // The comments are still there, since an address holds //.
    MatchList lines =
        text_matches(arena, import->file->text,
                     LINE_START "(iChannel\\d)\\b(?!::)\\h*(?:[\"'](?:file://)?([^\"'\n]+)[\"'])?");
    const char *const *code = (const char *const *)arena_own(
        arena, g_strsplit(import->code, "\n", -1), (GDestroyNotify)g_strfreev);
    EACH (line, lines) {
        const char *name = line->groups[1], *source = line->groups[2];
        Location where = {import->file, line->line, 0};
        if (!strchr(code[line->line - 1], '#'))
            continue;
        if (strstr(declarations->str, name))
            return log_error(import->log, where, "%s is given twice", name);
        if (!*source)
            return log_error(import->log, where, "write #%s \"file\" or #%s \"self\"", name, name);
        bool is_cube = g_str_equal(option(import, name, "Type"), "cubemap");
        g_string_append_printf(declarations, "uniform sampler%s %s;\n", is_cube ? "Cube" : "2D",
                               name);
        import_add_channel(import, tab,
                           (Channel){name, channel_value(import, name, source), where});
    }
    import_add_text(import, tab, declarations->str);
    return true;
}

bool import_vscode(const Import *import) {
    static const struct {
        const char *pattern, *with;
    } REWRITES[] = {
        {LINE_START "(iChannel\\d|iKeyboard|StrictCompatibility).*", ""},
        {"(" LINE_START "iUniform\\b.*?)\\h*(\\bstep\\b.*|//.*)$", "\\1"},
        {"(" LINE_START "iUniform\\b.*)\\bin\\h*\\{(.*)\\}", "\\1[\\2]"},
        {LINE_START "iUniform\\h+color3\\h+(\\w+)(\\h*=\\h*)(?:color3)?", "#iUniform vec3 \\1\\2"},
        {LINE_START "iUniform\\h+(\\w+\\h+\\w+)\\h*(=.*)?.*", "uniform \\1; // \\2"},
    };
    Tab *tab = import_add_tab(import, nullptr);
    if (!add_channels(import, tab))
        return false;
    const TextFile *file = import->file;
    for (size_t i = 0; i < G_N_ELEMENTS(REWRITES); i++)
        file = import_replace(import, file, REWRITES[i].pattern, REWRITES[i].with);

    if (text_has(import->code, LINE_START "iKeyboard")) {
        log_note(import->log, IN_FILE(file->path), "the keyboard reads as idle");
        file = import_replace(import, file, "\\bKey_\\w+", "0");
        import_add_asset(import, tab, "keyboard.glsl");
    }
    import_add_part(import, tab, file);
    return true;
}
