#include "serve/folder.h"

#include <string.h>

#include "output/template.h"

// This takes in ".." too.
static bool is_hidden(const char *path) {
    return path[0] == '.' || strstr(path, "/.");
}

// The real path of what `path` names in the folder, or nullptr when it is missing, hidden or
// outside.
static const char *resolve(Arena *arena, const char *folder, const char *path) {
    const char *root = host_real_path(arena, folder);
    const char *real = host_real_path(arena, arena_format(arena, "%s/%s", folder, path));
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
    FileKind kind = real ? host_status(real).kind : FILE_MISSING;
    if (kind == FILE_REGULAR)
        return reply_file(path, real);
    if (kind != FILE_FOLDER)
        return reply_not_found();

    // The links in a folder's page count from the slash.
    g_autofree char *name = g_path_get_basename(path);
    return reply_redirect(arena_format(arena, "./%s/", escape_url(arena, name)));
}
