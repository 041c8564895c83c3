// A shader as it stands. glslCanvas and glslViewer draw it once more for each of its buffers, with
// a macro that says which, and take a texture's file from a bare comment.
#include <stdlib.h>

#include "base/limits.h"
#include "read/import/import.h"

static void find_channels(const Import *import, Tab *tab) {
    Arena *arena = import->arena;
    const TextFile *file = import->file;
    MatchList textures = text_matches(arena, file->text,
                                      "(?:\\bsampler2D|,)\\s*\\b(\\w+)\\s*(?=[,;])(?:;[ \t]*//[ "
                                      "\t]*(\\S+\\.(?:jpe?g|png))[ \t]*$)?");
    EACH (texture, textures) {
        Channel channel = {texture->groups[1], nullptr, {file, texture->line, 0}};
        const char *image = texture->groups[2];
        if (text_has(channel.texture, "^(u_backbuffer|back[bB]uffer)$"))
            channel.value = "self";
        else if (text_has(channel.texture, "^u_(buffer|doubleBuffer)\\d+$"))
            channel.value = arena_format(arena, "(%s)", channel.texture);
        else if (*image && source_exists(source_beside(arena, file, image)))
            channel.value = image;
        if (channel.value)
            import_add_channel(import, tab, channel);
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
