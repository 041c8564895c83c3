// What the tests of the WGSL reader share.
#pragma once

#include "ir/run.h"
#include "read/read.h"
#include "support/unit.h"

static inline Program *read_text(Arena *arena, const char *path, const char *text, Log *log) {
    const Source *source = source_open(arena, path, text, log);
    return source ? read_program(arena, source, log) : NULL;
}

// A module of `declarations`, then a fragment stage of `statements` that can read `at`.
static inline const char *wgsl_module(Arena *arena, const char *declarations,
                                      const char *statements) {
    return arena_format(arena,
                        "%s\n@fragment fn main(@builtin(position) at: vec4f) -> @location(0) vec4f "
                        "{\n%s\n}\n",
                        declarations, statements);
}

// The colour at (2, 3) of a canvas 8 by 4, five seconds in.
static inline void assert_color(Arena *arena, const char *text, const double expected[4]) {
    g_autoptr(Log) log = scrim_log_new();
    Program *program = read_text(arena, "test.wgsl", text, log);
    if (!program)
        fail_msg("line %d: %s\n%s", log_first_error(log)->line, log_first_error(log)->text, text);
    Scene scene = {.width = 8, .height = 4, .time = 5};
    const double *color =
        ir_run(arena, program, program->entry, (RunInputs){.scene = &scene, .position = {2, 3}});
    assert_non_null(color);
    for (int i = 0; i < 4; i++)
        if (!G_APPROX_VALUE(color[i], expected[i], 1e-5 * (1 + ABS(expected[i]))))
            fail_msg("%s\nlane %d is %.9g, not %.9g", text, i, color[i], expected[i]);
}
