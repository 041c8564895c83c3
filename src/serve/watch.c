// Reading the text again costs little, and unlike file events it sees every way
// that editors save, on every file system.
#include "serve/watch.h"

#include <inttypes.h>

#include "host/host.h"

const char *watch_revision(Arena *arena, const Watch *watch) {
    g_autoptr(Log) log = scrim_log_new();
    const Source *source = source_open(arena, watch->path, nullptr, log);
    const ScrimMessage *error = log_first_error(log);
    GString *state = arena_text(arena);
    if (source)
        g_string_append(state, source->text);
    else
        g_string_append_printf(state, "%d: %s", error->line, error->text);

    for (guint i = 0; i < watch->images->len; i++) {
        g_string_append_printf(state, " %" PRId64, host_status(watch->images->pdata[i]).modified);
    }
    return arena_take(arena, g_compute_checksum_for_string(G_CHECKSUM_MD5, state->str, -1));
}

static void note(Watch *watch, const char *path) {
    if (path && !g_str_equal(path, watch->path) &&
        !g_ptr_array_find_with_equal_func(watch->images, path, g_str_equal, nullptr))
        g_ptr_array_add(watch->images, g_strdup(path));
}

void watch_note_images(Watch *watch, const ScrimShader *shader, const Log *log) {
    if (!shader) {
        note(watch, log_first_error(log)->file);
        return;
    }
    EACH (node, shader->program->textures)
        note(watch, (*node)->texture->source);
}
