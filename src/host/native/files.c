// Files and folders, on POSIX.
#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/list.h"
#include "host/host.h"
#include "host/native/interruption.h"

#ifdef __APPLE__
#define st_mtim st_mtimespec
#define st_ctim st_ctimespec
#endif

static Failure unless(bool has_worked) {
    return has_worked ? nullptr : g_strerror(errno);
}

static int64_t microseconds(struct timespec time) {
    return (int64_t)time.tv_sec * G_USEC_PER_SEC + time.tv_nsec / 1000;
}

FileStatus host_status(const char *path) {
    struct stat status;
    if (stat(path, &status) != 0)
        return (FileStatus){};
    FileKind other = S_ISDIR(status.st_mode) ? FILE_FOLDER : FILE_SPECIAL;
    return (FileStatus){.kind = S_ISREG(status.st_mode) ? FILE_REGULAR : other,
                        .size = status.st_size,
                        .device = status.st_dev,
                        .inode = status.st_ino,
                        .modified = microseconds(status.st_mtim),
                        .changed = microseconds(status.st_ctim)};
}

Failure host_read(Arena *arena, const char *path, uint64_t offset, size_t limit, Bytes *bytes) {
    FILE *stream = fopen(path, "rbe");
    if (!stream)
        return g_strerror(errno);
    GString *all = arena_text(arena);
    char chunk[1 << 16];
    bool is_placed = !offset || fseeko(stream, (off_t)offset, SEEK_SET) == 0;
    while (is_placed && all->len < limit && !feof(stream) && !ferror(stream)) {
        size_t size = fread(chunk, 1, MIN(sizeof chunk, limit - all->len), stream);
        g_string_append_len(all, chunk, (gssize)size);
    }
    Failure failure = unless(is_placed && !ferror(stream));
    fclose(stream);
    *bytes = (Bytes){all->str, all->len};
    return failure;
}

Failure host_list(Arena *arena, const char *folder, const char ***names) {
    DIR *entries = opendir(folder);
    if (!entries)
        return g_strerror(errno);
    LIST(const char *) found = {};
    for (const struct dirent *entry; errno = 0, entry = readdir(entries);) {
        if (!g_str_equal(entry->d_name, ".") && !g_str_equal(entry->d_name, ".."))
            PUSH(arena, found, arena_format(arena, "%s", entry->d_name));
    }
    Failure failure = unless(errno == 0);
    closedir(entries);
    PUSH(arena, found, nullptr);
    *names = found.items;
    return failure;
}

const char *host_absolute_path(Arena *arena, const char *path) {
    return arena_take(arena, g_canonicalize_filename(path, nullptr));
}

const char *host_real_path(Arena *arena, const char *path) {
    return arena_own(arena, realpath(path, nullptr), free);
}

Failure host_open(const char *path, int *file) {
    *file = open(path, O_WRONLY | O_APPEND | O_CREAT | O_CLOEXEC, 0666);
    return unless(*file >= 0);
}

Failure host_write(int file, const void *data, size_t size) {
    for (size_t done = 0; done < size;) {
        ssize_t written = write(file, (const char *)data + done, size - done);
        if (written < 0 && errno != EINTR)
            return g_strerror(errno);
        done += MAX(written, 0);
    }
    return nullptr;
}

Failure host_close(int file) {
    return unless(close(file) == 0);
}

Failure host_make_temporary(Arena *arena, const char *folder, const char **path) {
    char *name = arena_format(arena, "%s/.scrim-XXXXXX", folder);
    Litter *litter = interruption_hold();
    int file = g_mkstemp_full(name, O_WRONLY | O_CLOEXEC, 0666);
    Failure failure = unless(file >= 0 && close(file) == 0);
    if (file >= 0)
        g_hash_table_add(litter->files, g_strdup(*path = name));
    interruption_allow();
    return failure;
}

Failure host_make_folders(const char *path) {
    return unless(g_mkdir_with_parents(path, 0777) == 0);
}

Failure host_remove(const char *path) {
    Litter *litter = interruption_hold();
    Failure failure = unless(unlink(path) == 0);
    g_hash_table_remove(litter->files, path);
    interruption_allow();
    return failure;
}

Failure host_rename(const char *const *from, const char *const *to, int count, int *done) {
    Litter *litter = interruption_hold();
    for (*done = 0; *done < count && rename(from[*done], to[*done]) == 0; ++*done)
        g_hash_table_remove(litter->files, from[*done]);
    Failure failure = unless(*done == count);
    interruption_allow();
    return failure;
}
