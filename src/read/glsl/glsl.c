// The GLSL reader's steps, in order.
#include "read/glsl/order.h"
#include "read/glsl/reader.h"
#include "read/read.h"

static bool read_spirv(Reader *reader, GlslangReply spirv) {
    if (setjmp(reader->on_error))
        return false;
    read_module(reader, spirv);
    survey_variables(reader);
    bind_interface(reader);
    read_functions(reader);
    read_variables_late(reader->program);
    return true;
}

Program *read_glsl(Arena *arena, const Source *source, Alpha *alpha, Log *log) {
    Unit unit = {.arena = arena, .source = source, .log = log};
    if (!unit_read(&unit))
        return nullptr;
    GlslangReply spirv = unit_compile(&unit);
    if (spirv.outcome != OUTCOME_DONE) {
        explain_compilation(&unit, spirv);
        return nullptr;
    }

    Program *program = ir_program(arena, ORIGIN_BOTTOM_LEFT);
    if (unit.is_shadertoy)
        *alpha = ALPHA_IGNORED;
    Reader reader = {.unit = &unit, .arena = arena, .program = program};
    reader.builder.where = token_locate(&unit, NO_TOKEN);
    return read_spirv(&reader, spirv) ? program : nullptr;
}
