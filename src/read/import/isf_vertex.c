// An ISF shader may have a vertex shader, NAME.vs. Each pixel runs it for the four corners of the
// picture and blends what it gives.
#include <stdlib.h>
#include <string.h>

#include "read/import/import.h"

// The type, the name and any number of items.
static const char VARYING[] = "^\\h*(?:varying|in|out)\\h+(?:\\w+p\\h+)?(\\w+)\\h+(\\w+)\\h*(?:\\["
                              "\\h*(\\d\\d?)\\h*\\])?\\h*;";

constexpr int MOST_VARYINGS = 128; // declarations, of which most shaders write each twice

typedef struct {
    GString *declare, *add, *keep;
} Blend;

static void blend_varying(Arena *arena, const Match *varying, Blend *blend) {
    const char *type = varying->groups[1], *name = varying->groups[2], *items = varying->groups[3];
    const char *size = *items ? arena_format(arena, "[%s]", items) : "";
    g_string_append_printf(blend->declare, "%s %s%s, isf_sum_%s%s;\n", type, name, size, name,
                           size);
    g_string_append_printf(blend->keep, "%s = isf_sum_%s; ", name, name);
    for (long i = 0; i < MAX(strtol(items, nullptr, 10), 1); i++) {
        const char *item = *items ? arena_format(arena, "%s[%ld]", name, i) : name;
        g_string_append_printf(blend->add, "isf_sum_%s += isf_weight * %s; ", item, item);
    }
}

// The two stages may each have a global of one name, so the vertex shader's are renamed.
static void add_renamed(const Import *import, Tab *tab, const TextFile *vertex) {
    Arena *arena = import->arena;
    const char *code = source_blank_comments(arena, vertex->text, false);
    code =
        text_replace(arena, code, "^\\h*#.*|\\{(?:[^{}]++|(?R))*\\}|\\((?:[^()]++|(?R))*\\)", ";");
    MatchList globals = text_matches(arena, code, "\\b(?!precision|\\w+p )\\w+\\s+(\\w+)\\s*[=;[]");
    GString *before = arena_text(arena), *after = arena_text(arena);
    EACH (global, globals) {
        const char *name = global->groups[1];
        g_string_append_printf(before, "#define %s isf_vertex_%s\n", name, name);
        g_string_append_printf(after, "#undef %s\n", name);
    }
    import_add_text(import, tab, before->str);
    import_add_part(import, tab, vertex);
    import_add_text(import, tab, after->str);
}

bool isf_add_stages(const Import *import, Tab *tab) {
    Arena *arena = import->arena;
    const char *name = arena_format(arena, "%s.vs", source_stem(arena, import->file->path));
    const char *path = source_beside(arena, import->file, name);
    if (!source_exists(path)) {
        import_add_part(import, tab, import->file);
        return true;
    }
    const TextFile *vertex = source_read(arena, path, NOWHERE, import->log);
    if (!vertex)
        return false;
    const char *code = source_blank_comments(arena, vertex->text, false);
    MatchList moves = text_matches(arena, code, "\\bgl_Position\\b");
    if (moves.count)
        return log_error(import->log, (Location){vertex, moves.items[0].line, 0},
                         "scrim does not support a vertex shader that moves the picture's corners");

    Blend blend = {arena_text(arena), arena_text(arena), arena_text(arena)};
    GHashTable *seen = arena_string_table(arena);
    MatchList varyings = text_matches(arena, code, VARYING);
    if (varyings.count > MOST_VARYINGS)
        return log_error(import->log, (Location){vertex, varyings.items[MOST_VARYINGS].line, 0},
                         "the shader declares more than the limit of %d varyings", MOST_VARYINGS);
    const TextFile *fragment = import->file;
    EACH (varying, varyings) {
        const char *own = varying->groups[2];
        if (!g_hash_table_add(seen, (char *)own))
            continue;
        blend_varying(arena, varying, &blend);
        fragment =
            import_replace(import, fragment,
                           arena_format(arena, "^\\h*(varying|in)\\b.*\\b%s\\b[^;\n]*;", own), "");
    }
    import_add_text(import, tab, blend.declare->str);
    add_renamed(import, tab, import_replace(import, vertex, VARYING, ""));
    import_add_text(import, tab,
                    arena_format(arena,
                                 "#define ISF_ADD(isf_weight) %s\n#define ISF_KEEP %s\n"
                                 "#define main isf_fragment_main",
                                 blend.add->str, blend.keep->str));
    import_add_part(import, tab, fragment);
    import_add_asset(import, tab, "isf_vertex.glsl");
    return true;
}
