#include "output/output.h"

#include <errno.h>
#include <string.h>

#include "base/draft.h"

constexpr int MARK_WITHIN = 500;

OutputFile *output_add(Output *output, const char *path, const void *data, size_t size) {
    PUSH(output->arena, output->files, (OutputFile){.path = path, .data = data, .size = size});
    return &output->files.items[output->files.count - 1];
}

OutputFile *output_add_text(Output *output, const char *path, const char *text) {
    return output_add(output, path, text, strlen(text));
}

const OutputFile *output_find(const Output *output, const char *path) {
    EACH (file, output->files) {
        if (g_str_equal(file->path, path))
            return file;
    }
    return nullptr;
}

bool output_is_ours(const char *text, size_t size) {
    return g_strstr_len(text, (gssize)MIN(size, MARK_WITHIN), "Made by scrim") != nullptr;
}

static bool would_replace_users(const OutputFile *file) {
    FILE *there = output_is_ours(file->data, file->size) ? fopen(file->path, "rb") : nullptr;
    if (!there)
        return false;
    char start[MARK_WITHIN];
    size_t size = fread(start, 1, sizeof start, there);
    fclose(there);
    return size > 0 && !output_is_ours(start, size);
}

static Draft *write_draft(Arena *arena, const OutputFile *file, Log *log) {
    g_autofree char *folder = g_path_get_dirname(file->path);
    if (g_mkdir_with_parents(folder, 0777) != 0) {
        log_error(log, IN_FILE(folder), "cannot make the folder: %s", g_strerror(errno));
        return nullptr;
    }
    Draft *draft = draft_open(arena, file->path, log);
    return draft && draft_write(draft, file->data, file->size, log) ? draft : nullptr;
}

bool output_write(const Output *output, const char *folder, Log *log) {
    g_autoptr(Arena) arena = arena_new();
    LIST(OutputFile) files = {};
    EACH (file, output->files) {
        OutputFile placed = *file;
        placed.path = arena_take(arena, g_build_filename(folder, file->path, nullptr));
        if (!would_replace_users(&placed))
            PUSH(arena, files, placed);
        else if (file->is_optional)
            log_note(log, IN_FILE(placed.path), "kept as it is, since scrim did not make it");
        else
            return log_error(log, IN_FILE(placed.path),
                             "scrim did not make this file, and will not replace it; move it, or "
                             "write elsewhere");
    }

    Draft **drafts = NEW_ARRAY(arena, Draft *, files.count);
    for (int i = 0; i < files.count; i++) {
        if (!(drafts[i] = write_draft(arena, &files.items[i], log)))
            return false;
    }
    for (int i = 0; i < files.count; i++) {
        if (!draft_commit(drafts[i], log))
            return false;
    }
    return true;
}
