// Programs from text, for any C test.
#pragma once

#include "ir/run.h"
#include "read/read.h"
#include "support/unit.h"

// The path gives the language and the place of includes. Without text, its file is read.
static inline Program *read_text(Arena *arena, const char *path, const char *text, Log *log) {
    const Source *source = source_open(arena, path, text, log);
    return source ? read_program(arena, source, log) : nullptr;
}

static inline Program *must_read_text(Arena *arena, const char *path, const char *text) {
    g_autoptr(Log) log = scrim_log_new();
    Program *program = read_text(arena, path, text, log);
    if (!program)
        fail_msg("line %d: %s\n%s", log_first_error(log)->line, log_first_error(log)->text,
                 text ? text : path);
    return program;
}
