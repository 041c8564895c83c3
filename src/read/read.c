#include "read/read.h"

#include "base/limits.h"
#include "ir/passes.h"
#include "read/adapt.h"
#include "read/bind.h"

void read_tidy(Program *program) {
    ir_simplify(program);
    ir_prune(program);
    ir_drop_unused_inputs(program);
    program->is_opaque |= ir_is_opaque(program);
}

Program *read_raw(Arena *arena, const Source *source, Alpha *alpha, Log *log) {
    Program *program = source->is_wgsl ? read_wgsl(arena, source, false, log)
                                       : read_glsl(arena, source, alpha, log);
    if (!program || !ir_check_limits(program, log))
        return nullptr;
    bind_texture_sizes(program);
    const char *problem = ir_verify(program);
    if (problem) {
        log_error(log, IN_FILE(source->file->path),
                  "scrim misread this shader, which is a fault in scrim: %s", problem);
        return nullptr;
    }
    program->notice = source_notice(arena, source->file, source->is_wgsl);
    read_tidy(program);
    if (program->textures.count <= LIMIT_TEXTURES)
        return program;
    log_error(log, program->textures.items[LIMIT_TEXTURES]->where,
              "the shader uses more than the limit of %d textures", LIMIT_TEXTURES);
    return nullptr;
}

Program *read_program(Arena *arena, const Source *source, Log *log) {
    Alpha alpha = ALPHA_PREMULTIPLIED;
    Program *program = read_raw(arena, source, &alpha, log);
    if (program)
        adapt_alpha(program, alpha);
    return program;
}

const Program *read_library(Arena *arena, const char *asset) {
    g_autoptr(Log) log = scrim_log_new();
    const Source *source = source_open(arena, arena_format(arena, "scrim:%s", asset), nullptr, log);
    Program *library = source ? read_wgsl(arena, source, true, log) : nullptr;
    if (!library) {
        const ScrimMessage *error = log_first_error(log);
        library = ir_program(arena, ORIGIN_TOP_LEFT);
        library->fault = arena_format(arena, "%s:%d: %s", asset, error->line, error->text);
        return library;
    }
    ir_simplify(library);
    return library;
}
