#include "base/file.h"

#include <string.h>

#include "base/limits.h"
#include "host/host.h"

const TextFile *file_from_text(Arena *arena, const char *path, const char *bytes, size_t size,
                               Log *log) {
    if (size > LIMIT_SOURCE_BYTES) {
        log_error(log, IN_FILE(path), "the file is larger than the limit of %d KiB",
                  LIMIT_SOURCE_BYTES >> 10);
        return nullptr;
    }
    if (memchr(bytes, 0, size)) {
        log_error(log, IN_FILE(path), "this is binary or UTF-16, not text; save it as UTF-8");
        return nullptr;
    }

    char *text = arena_take(arena, g_utf8_make_valid(bytes, (gssize)size));
    if (g_str_has_prefix(text, "\uFEFF"))
        text += strlen("\uFEFF");

    // Text copied from a web page often has no-break spaces.
    char *end = text;
    for (const char *c = text; *c; c++) {
        if (c[0] == '\xc2' && c[1] == '\xa0') {
            *end++ = ' ';
            c++;
        } else if (*c != '\r' || c[1] != '\n') {
            *end++ = (char)(*c == '\r' ? '\n' : *c);
        }
    }
    *end = '\0';

    TextFile *file = NEW(arena, TextFile);
    *file = (TextFile){arena_format(arena, "%s", path), text};
    return file;
}

// Reads one byte past the limit and no more, since the path may be a pipe without end.
const TextFile *file_read_text(Arena *arena, const char *path, Location asked_at, Log *log) {
    g_autoptr(Arena) scratch = arena_new();
    Bytes bytes = {};
    Failure failure = host_read(scratch, path, 0, LIMIT_SOURCE_BYTES + 1, &bytes);
    if (!failure)
        return file_from_text(arena, path, bytes.data, bytes.size, log);
    if (asked_at.file)
        log_error(log, asked_at, "cannot read %s: %s", path, failure);
    else
        log_error(log, IN_FILE(path), "cannot read the file: %s", failure);
    return nullptr;
}
