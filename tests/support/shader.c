#include "support/shader.h"

#include "read/read.h"
#include "support/unit.h"

Program *program_of(Arena *arena, const char *text, Log *log) {
    const Source *source = source_open(arena, "test.frag", text, log);
    return source ? read_program(arena, source, log) : NULL;
}

Program *program_with_body(Arena *arena, const char *declarations, const char *body) {
    g_autoptr(Log) log = scrim_log_new();
    const char *text = arena_format(
        arena, "%s\n@fragment fn main(@builtin(position) p: vec4f) -> @location(0) vec4f {\n%s\n}",
        declarations, body);
    Program *program = program_of(arena, text, log);
    assert_no_error(log);
    return program;
}
