// Reading the files again costs little, and unlike file events it sees every way
// that editors save, on every file system. One too large to be a source goes by its date.
#include "serve/watch.h"

#include <inttypes.h>

#include "base/limits.h"
#include "host/host.h"

static const char *describe_file(Arena *arena, const char *path) {
    FileStatus status = host_status(path);
    Bytes bytes;
    if (status.kind != FILE_REGULAR || status.size > LIMIT_SOURCE_BYTES ||
        host_read(arena, path, 0, LIMIT_SOURCE_BYTES, &bytes))
        return arena_format(arena, "%" PRId64, status.modified);
    return arena_take(
        arena, g_compute_checksum_for_data(G_CHECKSUM_MD5, (const guchar *)bytes.data, bytes.size));
}

const char *watch_revision(Arena *arena, const Watch *watch) {
    GString *state = arena_text(arena);
    GHashTableIter files;
    g_hash_table_iter_init(&files, watch->files);
    for (void *path; g_hash_table_iter_next(&files, &path, nullptr);)
        g_string_append(state, describe_file(arena, path));
    return arena_take(arena, g_compute_checksum_for_string(G_CHECKSUM_MD5, state->str, -1));
}
