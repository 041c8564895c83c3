#include "read/read.h"

#include "ir/passes.h"

static Program *read_language(Arena *arena, const Source *source, bool is_library, Log *log) {
    return source->is_wgsl ? read_wgsl(arena, source, is_library, log)
                           : read_glsl(arena, source, log);
}

Program *read_program(Arena *arena, const Source *source, Log *log) {
    Program *program = read_language(arena, source, false, log);
    if (!program || !ir_check_limits(program, log))
        return nullptr;
    const char *problem = ir_verify(program);
    if (problem) {
        log_error(log, IN_FILE(source->file->path),
                  "scrim misread this shader, which is a fault in scrim: %s", problem);
        return nullptr;
    }
    program->notice = source_notice(arena, source);
    ir_simplify(program);
    ir_prune(program);
    ir_drop_unused_inputs(program);
    program->is_opaque |= ir_is_opaque(program);
    return program;
}

const Program *read_library(Arena *arena, const char *asset) {
    g_autoptr(Log) log = scrim_log_new();
    const Source *source = source_open(arena, arena_format(arena, "scrim:%s", asset), nullptr, log);
    Program *library = source ? read_language(arena, source, true, log) : nullptr;
    if (!library)
        g_error("%s:%d: %s", asset, log_first_error(log)->line, log_first_error(log)->text);
    ir_simplify(library);
    return library;
}
