#include "output/draft.h"

#include "host/host.h"

static bool check(Failure failure, const Draft *draft, Log *log) {
    return !failure || log_error(log, IN_FILE(draft->path), "cannot write the file: %s", failure);
}

static Failure close_file(Draft *draft) {
    int file = draft->file;
    draft->file = -1;
    return file < 0 || file == HOST_STANDARD_OUTPUT ? nullptr : host_close(file);
}

static void abandon(void *object) {
    Draft *draft = object;
    close_file(draft);
    if (draft->temporary)
        host_remove(draft->temporary);
}

static Failure open_file(Arena *arena, Draft *draft) {
    if (g_str_equal(draft->path, "-")) {
        draft->file = HOST_STANDARD_OUTPUT;
        return nullptr;
    }
    FileKind kind = host_status(draft->path).kind;
    if (kind == FILE_SPECIAL || kind == FILE_FOLDER)
        return host_open(draft->path, &draft->file);

    const char *real = kind == FILE_REGULAR ? host_real_path(arena, draft->path) : nullptr;
    draft->place = real ? real : draft->path;
    g_autofree char *folder = g_path_get_dirname(draft->place);
    Failure failure = host_make_temporary(arena, folder, &draft->temporary);
    return failure ? failure : host_open(draft->temporary, &draft->file);
}

Draft *draft_open(Arena *arena, const char *path, Log *log) {
    Draft *draft = NEW(arena, Draft);
    *draft = (Draft){.path = path, .file = -1};
    Failure failure = open_file(arena, draft);
    arena_own(arena, draft, abandon);
    return check(failure, draft, log) ? draft : nullptr;
}

bool draft_write(Draft *draft, const void *data, size_t size, Log *log) {
    return check(host_write(draft->file, data, size), draft, log);
}

bool draft_close(Draft *draft, Log *log) {
    return check(close_file(draft), draft, log);
}

bool drafts_commit(Draft *const *drafts, int count, Log *log) {
    g_autofree const char **from = g_new(const char *, count), **to = g_new(const char *, count);
    for (int i = 0; i < count; i++) {
        from[i] = drafts[i]->temporary;
        to[i] = drafts[i]->place;
    }
    int done = 0;
    Failure failure = host_rename(from, to, count, &done);
    for (int i = 0; i < done; i++)
        drafts[i]->temporary = nullptr;
    return !failure || check(failure, drafts[done], log);
}
