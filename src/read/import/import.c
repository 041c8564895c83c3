#include "read/import/import.h"

#include "read/cube.h"

Tab *import_add_tab(const Import *import, const char *name) {
    TabList *tabs = import->tabs;
    PUSH(import->arena, *tabs,
         (Tab){.name = name ? name : source_stem(import->arena, import->file->path),
               .file = import->file});
    return &tabs->items[tabs->count - 1];
}

void import_add_part(const Import *import, Tab *tab, const TextFile *part) {
    PUSH(import->arena, tab->parts, part);
}

void import_add_text(const Import *import, Tab *tab, const char *text) {
    TextFile part = {arena_format(import->arena, "%s (inputs)", import->file->path), text};
    import_add_part(import, tab, arena_copy(import->arena, &part, sizeof part));
}

void import_add_asset(const Import *import, Tab *tab, const char *name) {
    const char *path = arena_format(import->arena, "scrim:src/read/import/%s", name);
    import_add_part(import, tab, source_read(import->arena, path, NOWHERE, import->log));
}

void import_add_channel(const Import *import, Tab *tab, Channel channel) {
    PUSH(import->arena, tab->channels, channel);
}

const TextFile *import_replace(const Import *import, const TextFile *file, const char *pattern,
                               const char *with) {
    TextFile copy = {file->path, text_replace(import->arena, file->text, pattern, with)};
    return arena_copy(import->arena, &copy, sizeof copy);
}

const char *import_words(const Import *import, const json_t *object, const char *key) {
    const char *text = json_string_value(json_object_get(object, key));
    return text_replace(import->arena, text ? text : "", "[\\x01-\\x1f]|\u2028|\u2029|\\xc2\\x85",
                        " ");
}

void import_as_cube(const Import *import, Tab *tab) {
    import_add_asset(import, tab, "cube.glsl");
    tab->kind = TEXTURE_CUBE;
    tab->bits = 16;
    tab->width = tab->height = formula_number(import->arena, CUBE_SIDE);
}

bool tabs_read(Arena *arena, const TextFile *file, TabList *tabs, Log *log) {
    Import import = {arena, log, file, source_blank_comments(arena, file->text, false), tabs};
    if (is_shadertoy_export(&import))
        return import_shadertoy(&import);
    if (is_isf(&import))
        return import_isf(&import);
    bool is_read = has_vscode_lines(&import) ? import_vscode(&import)
                   : is_twigl(&import)       ? import_twigl(&import)
                                             : import_plain(&import);
    return is_read && tab_read_pass_line(arena, &tabs->items[tabs->count - 1], log);
}
