#include <string.h>

#include "read/import/import.h"
#include "read/import/shadertoy.h"

typedef struct {
    Arena *arena;
    const char *stem; // of the files, without their folder
    TabList tabs;
} Split;

// A tab's parts are its declarations, Common if there is one, and its own code.
static const TextFile *common_of(const Tab *tab) {
    return tab->parts.items[1] == tab->file ? nullptr : tab->parts.items[1];
}

static const char *file_name(const Split *split, const char *stem, const char *tab) {
    return g_str_equal(tab, "Image")
               ? arena_format(split->arena, "%s.frag", stem)
               : arena_format(split->arena, "%s-%s.frag", stem, source_slug(split->arena, tab));
}

static void print_channels(const Split *split, const Tab *tab, GString *text) {
    Arena *arena = split->arena;
    MatchList declarations = text_matches(arena, tab->parts.items[0]->text, "^.+");
    for (int i = 0; i < tab->channels.count; i++) {
        const Channel *channel = &tab->channels.items[i];
        const TextFile *common = common_of(tab);
        if (g_str_equal(channel->value, "black") && !strstr(tab->file->text, channel->texture) &&
            !(common && strstr(common->text, channel->texture)))
            continue;
        const char *drawn = text_find(arena, channel->value, "^\\((.*)\\)", 1);
        g_string_append_printf(text, "%s // = %s%s\n", declarations.items[i].groups[0],
                               drawn ? file_name(split, split->stem, drawn) : "",
                               drawn ? strchr(channel->value, ')') + 1 : channel->value);
    }
}

static const char *print_tab(const Split *split, const Tab *tab) {
    Arena *arena = split->arena;
    GString *text = arena_text(arena);
    if (tab->notice)
        g_string_append_printf(text, "%s\n\n",
                               text_replace(arena, tab->notice, "^(.*?)[\\\\ ]*$", "// \\1"));
    if (tab->notice && split->tabs.count > 2) {
        for (int i = 0; i < split->tabs.count - 1; i++)
            g_string_append_printf(text, "%s%s", i ? ", " : "// passes: ",
                                   file_name(split, split->stem, split->tabs.items[i].name));
        g_string_append_c(text, '\n');
    }
    const TextFile *common = common_of(tab);
    if (tab->keeps_discarded &&
        (strstr(tab->file->text, "discard") || (common && strstr(common->text, "discard"))))
        g_string_append(text, "// pass: keep\n");
    print_channels(split, tab, text);
    if (common)
        g_string_append_printf(text, "#include \"%s-common.glsl\"\n", split->stem);
    g_string_append_printf(text, "%s%s\n", text->len ? "\n" : "", tab->file->text);
    return text->str;
}

static void add_file(Arena *arena, TextList *files, const char *path, const char *text) {
    PUSH(arena, *files, arena_copy(arena, &(TextFile){path, text}, sizeof(TextFile)));
}

bool shadertoy_split(Arena *arena, const TextFile *export, const char *name, TextList *files,
                     Log *log) {
    Split split = {arena, arena_take(arena, g_path_get_basename(name)), {}};
    if (!import_shadertoy(&(Import){arena, log, export, export->text, &split.tabs}))
        return false;
    for (int i = split.tabs.count - 1; i >= 0; i--) {
        const Tab *tab = &split.tabs.items[i];
        add_file(arena, files, file_name(&split, name, tab->name), print_tab(&split, tab));
    }
    const TextFile *common = common_of(split.tabs.items);
    if (common)
        add_file(arena, files, arena_format(arena, "%s-common.glsl", name), common->text);
    return true;
}
