#include "base/path.h"

#include "host/host.h"

bool path_is_absolute(const char *path) {
    return path[0] == '/' || (g_ascii_isalpha(path[0]) && g_str_has_prefix(path + 1, ":/"));
}

const char *path_join(Arena *arena, const char *folder, const char *name) {
    if (path_is_absolute(name) || g_str_equal(folder, "."))
        return arena_format(arena, "%s", name);
    return arena_take(arena, g_build_filename(folder, name, nullptr));
}

const char *path_from(Arena *arena, const char *folder, const char *path) {
    g_autofree char *start = g_build_filename(host_absolute_path(arena, folder), "/", nullptr);
    g_autofree char *end = g_build_filename(host_absolute_path(arena, path), "/", nullptr);
    size_t shared = 0;
    for (size_t i = 0; start[i] && start[i] == end[i]; i++) {
        if (start[i] == '/')
            shared = i + 1;
    }
    GString *way = arena_text(arena);
    for (const char *c = start + shared; *c; c++) {
        if (*c == '/')
            g_string_append(way, "../");
    }
    g_string_append(way, end + shared);
    return way->len ? g_string_truncate(way, way->len - 1)->str : ".";
}
