// Files and folders, from the JavaScript host.
#include "host/wasm/bridge.h"

static json_t *path_alone(const char *path) {
    return json_pack("[o]", js_text(path));
}

FileStatus host_status(const char *path) {
    g_autoptr(Arena) arena = arena_new();
    json_t *status = nullptr;
    if (js_call(arena, "status", path_alone(path), &status) || !json_is_object(status))
        return (FileStatus){};
    const char *kind = json_string_value(json_object_get(status, "kind"));
    FileKind other = g_str_equal(kind, "folder") ? FILE_FOLDER : FILE_SPECIAL;
    return (FileStatus){.kind = g_str_equal(kind, "file") ? FILE_REGULAR : other,
                        .size = js_integer(status, "size"),
                        .device = js_integer(status, "device"),
                        .inode = js_integer(status, "inode"),
                        .modified = js_integer(status, "modified"),
                        .changed = js_integer(status, "changed")};
}

Failure host_read(Arena *arena, const char *path, uint64_t offset, size_t limit, Bytes *bytes) {
    json_t *read = nullptr;
    Failure failure = js_call(
        arena, "read", json_pack("[o, I, I]", js_text(path), (json_int_t)offset, (json_int_t)limit),
        &read);
    *bytes = js_take_bytes(arena, read);
    return failure;
}

Failure host_list(Arena *arena, const char *folder, const char ***names) {
    json_t *found = nullptr;
    Failure failure = js_call(arena, "list", path_alone(folder), &found);
    *names = NEW_ARRAY(arena, const char *, json_array_size(found) + 1);
    for (size_t i = 0; i < json_array_size(found); i++)
        (*names)[i] = json_string_value(json_array_get(found, i));
    return failure;
}

static Failure ask_path(Arena *arena, const char *method, const char *path, const char **answer) {
    json_t *result = nullptr;
    Failure failure = js_call(arena, method, path_alone(path), &result);
    *answer = json_string_value(result);
    return failure;
}

const char *host_absolute_path(Arena *arena, const char *path) {
    ask_path(arena, "absolutePath", path, &path);
    return path;
}

const char *host_real_path(Arena *arena, const char *path) {
    ask_path(arena, "realPath", path, &path);
    return path;
}

Failure host_open(const char *path, int *file) {
    g_autoptr(Arena) arena = arena_new();
    json_t *opened = nullptr;
    Failure failure = js_call(arena, "open", path_alone(path), &opened);
    *file = failure ? -1 : (int)json_integer_value(opened);
    return g_intern_string(failure);
}

Failure host_write(int file, const void *data, size_t size) {
    return js_do("write", json_pack("[i, o]", file, js_bytes(data, size)));
}

Failure host_close(int file) {
    return js_do("close", json_pack("[i]", file));
}

Failure host_make_temporary(Arena *arena, const char *folder, const char **path) {
    return ask_path(arena, "makeTemporary", folder, path);
}

Failure host_make_folders(const char *path) {
    return js_do("makeFolders", path_alone(path));
}

Failure host_remove(const char *path) {
    return js_do("remove", path_alone(path));
}

Failure host_rename(const char *const *from, const char *const *to, int count, int *done) {
    json_t *moves = json_array();
    for (int i = 0; i < count; i++)
        json_array_append_new(moves, json_pack("[o, o]", js_text(from[i]), js_text(to[i])));
    Failure failure = js_do("rename", json_pack("[o]", moves));
    *done = failure ? 0 : count;
    while (*done < count - 1 && host_status(from[*done]).kind == FILE_MISSING)
        ++*done;
    return failure;
}
