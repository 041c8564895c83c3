#include "serve/folder.h"

#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "output/template.h"

// This takes in ".." too.
static bool is_hidden(const char *path) {
    return path[0] == '.' || strstr(path, "/.");
}

// The real path of what `path` names in the folder, or nullptr when it is missing, hidden or
// outside.
static const char *resolve(Arena *arena, const char *folder, const char *path) {
    const char *root = arena_own(arena, realpath(folder, nullptr), free);
    const char *real =
        arena_own(arena, realpath(arena_format(arena, "%s/%s", folder, path), nullptr), free);
    if (!root || !real || is_hidden(path))
        return nullptr;
    const char *prefix = arena_take(arena, g_build_filename(root, "/", nullptr));
    return g_str_has_prefix(real, prefix) && !is_hidden(real + strlen(prefix)) ? real : nullptr;
}

Reply folder_reply(const char *folder, const char *path, const Request *request) {
    Arena *arena = request->arena;
    if (!*path || g_str_has_suffix(path, "/"))
        path = arena_format(arena, "%sindex.html", path);
    const char *real = resolve(arena, folder, path);
    // Opening a named pipe would otherwise wait for a writer.
    int file = real ? open(real, O_RDONLY | O_NONBLOCK | O_CLOEXEC) : -1;
    if (file < 0)
        return reply_not_found();

    struct stat status = {};
    if (fstat(file, &status) == 0 && S_ISREG(status.st_mode))
        return reply_file(path, file, (size_t)status.st_size);
    close(file);
    if (!S_ISDIR(status.st_mode))
        return reply_not_found();

    // The links in a folder's page count from the slash.
    g_autofree char *name = g_path_get_basename(path);
    return reply_redirect(arena_format(arena, "./%s/", escape_url(arena, name)));
}
