// A shader as it stands. glslCanvas and glslViewer draw it once more for each of its buffers, with
// a macro that says which, and take a texture's file from a bare comment.
#include <stdlib.h>

#include "base/limits.h"
#include "read/import/import.h"

static void find_channels(const Import *import, Tab *tab) {
    Arena *arena = import->arena;
    const TextFile *file = import->file;
    GHashTable *seen = arena_string_table(arena);
    MatchList buffers =
        text_matches(arena, import->code,
                     "\\b(?:(u_backbuffer|back[bB]uffer)|u_(?:buffer|doubleBuffer)\\d\\d?)\\b");
    EACH (buffer, buffers) {
        const char *name = buffer->groups[0];
        const char *value = *buffer->groups[1] ? "self" : arena_format(arena, "(%s)", name);
        if (g_hash_table_add(seen, (char *)name))
            import_add_channel(import, tab, (Channel){name, value, {file, buffer->line, 0}});
    }

    MatchList images = text_matches(
        arena, file->text, "\\bsampler2D\\h+(\\w+)\\h*;\\h*//\\h*(\\S+\\.(?:jpe?g|png))\\h*$");
    EACH (image, images) {
        const char *path = image->groups[2];
        if (source_exists(source_beside(arena, file, path)))
            import_add_channel(import, tab,
                               (Channel){image->groups[1], path, {file, image->line, 0}});
    }
}

static void add_buffers(const Import *import, const char *texture, const char *macro, Tab picture) {
    Arena *arena = import->arena;
    bool is_tested[LIMIT_PASSES] = {};
    MatchList tests =
        text_matches(arena, import->code, arena_format(arena, "\\b%s(\\d\\d?)\\b", macro));
    EACH (test, tests)
        is_tested[MIN(strtol(test->groups[1], nullptr, 10), LIMIT_PASSES - 1)] = true;
    for (int i = 0; i < LIMIT_PASSES; i++) {
        if (!is_tested[i])
            continue;
        Tab *tab = import_add_tab(import, arena_format(arena, "%s%d", texture, i));
        tab->channels = picture.channels;
        import_add_text(import, tab, arena_format(arena, "#define %s%d", macro, i));
        import_add_part(import, tab, import->file);
    }
}

bool import_plain(const Import *import) {
    Tab picture = {};
    find_channels(import, &picture);
    add_buffers(import, "u_buffer", "BUFFER_", picture);
    add_buffers(import, "u_doubleBuffer", "DOUBLE_BUFFER_", picture);

    Tab *tab = import_add_tab(import, nullptr);
    tab->channels = picture.channels;
    import_add_part(import, tab, import->file);
    if (text_has(import->code, "\\bmainCubemap\\b") &&
        !text_has(import->code, "\\bmain(Image)?\\b"))
        import_as_cube(import, tab);
    return true;
}
