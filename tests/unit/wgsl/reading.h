// What the tests of the WGSL reader share.
#pragma once

#include "support/reading.h"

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
    Program *program = must_read_text(arena, "test.wgsl", text);
    Scene scene = {.width = 8, .height = 4, .time = 5};
    const double *color =
        ir_run(arena, program, program->entry, (RunInputs){.scene = &scene, .position = {2, 3}});
    assert_non_null(color);
    for (int i = 0; i < 4; i++)
        if (!G_APPROX_VALUE(color[i], expected[i], 1e-5 * (1 + ABS(expected[i]))))
            fail_msg("%s\nlane %d is %.9g, not %.9g", text, i, color[i], expected[i]);
}
