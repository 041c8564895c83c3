#include "base/draft.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/stat.h>

static bool fail(const char *path, Log *log) {
    return log_error(log, IN_FILE(path), "cannot write the file: %s", g_strerror(errno));
}

static bool close_stream(Draft *draft) {
    FILE *stream = draft->stream;
    draft->stream = nullptr;
    return !stream || (stream == stdout ? fflush(stream) : fclose(stream)) == 0;
}

static void abandon(void *object) {
    Draft *draft = object;
    close_stream(draft);
    if (draft->temporary)
        remove(draft->temporary);
}

static FILE *open_beside(Arena *arena, Draft *draft) {
    const char *resolved = arena_own(arena, realpath(draft->path, nullptr), free);
    draft->place = resolved ? resolved : draft->path;
    char *temporary = arena_format(arena, "%s/.scrim-XXXXXX",
                                   arena_take(arena, g_path_get_dirname(draft->place)));
    int descriptor = g_mkstemp_full(temporary, O_WRONLY | O_CLOEXEC, 0666);
    if (descriptor < 0)
        return nullptr;
    draft->temporary = temporary;
    return fdopen(descriptor, "wb");
}

Draft *draft_open(Arena *arena, const char *path, Log *log) {
    Draft *draft = NEW(arena, Draft);
    draft->path = path;
    struct stat status;
    if (g_str_equal(path, "-"))
        draft->stream = stdout;
    else if (stat(path, &status) == 0 && !S_ISREG(status.st_mode))
        draft->stream = fopen(path, "wb");
    else
        draft->stream = open_beside(arena, draft);

    bool is_open = draft->stream || fail(path, log);
    arena_own(arena, draft, abandon);
    return is_open ? draft : nullptr;
}

bool draft_write(Draft *draft, const void *data, size_t size, Log *log) {
    return (fwrite(data, 1, size, draft->stream) == size && fflush(draft->stream) == 0) ||
           fail(draft->path, log);
}

bool draft_commit(Draft *draft, Log *log) {
    if (!close_stream(draft) || (draft->temporary && rename(draft->temporary, draft->place) != 0))
        return fail(draft->path, log);
    draft->temporary = nullptr;
    return true;
}
