// What the tests of the GLSL reader share.
#pragma once

#include "ir/passes.h"
#include "ir/run.h"
#include "read/read.h"
#include "support/unit.h"

static inline Program *read_frag(Arena *arena, const char *text, Log *log) {
    const Source *source = source_open(arena, "test.frag", text, log);
    return source ? read_program(arena, source, log) : NULL;
}

// `declarations` from line 1, then on the next line `statements` that can use `o` and `p`.
static inline const char *shadertoy(Arena *arena, const char *declarations,
                                    const char *statements) {
    return arena_format(arena, "%s\nvoid mainImage(out vec4 o, vec2 p) { %s }\n", declarations,
                        statements);
}

static inline Program *must_read(Arena *arena, const char *text) {
    g_autoptr(Log) log = scrim_log_new();
    Program *program = read_frag(arena, text, log);
    if (!program)
        fail_msg("line %d: %s\n%s", log_first_error(log)->line, log_first_error(log)->text, text);
    return program;
}

static inline void assert_refused(Arena *arena, const char *text, int line, const char *message) {
    g_autoptr(Log) log = scrim_log_new();
    if (read_frag(arena, text, log))
        fail_msg("expected \"%s\" for:\n%.500s", message, text);
    assert_error(log, line, message);
}
