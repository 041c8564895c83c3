// What the tests of the GLSL reader share.
#pragma once

#include "ir/passes.h"
#include "support/reading.h"

// `declarations` from line 1, then on the next line `statements` that can use `o` and `p`.
static inline const char *shadertoy(Arena *arena, const char *declarations,
                                    const char *statements) {
    return arena_format(arena, "%s\nvoid mainImage(out vec4 o, vec2 p) { %s }\n", declarations,
                        statements);
}

static inline Program *must_read(Arena *arena, const char *text) {
    return must_read_text(arena, "test.frag", text);
}

static inline void assert_refused(Arena *arena, const char *text, int line, const char *message) {
    g_autoptr(Log) log = scrim_log_new();
    if (read_text(arena, "test.frag", text, log))
        fail_msg("expected \"%s\" for:\n%.500s", message, text);
    assert_error(log, line, message);
}
