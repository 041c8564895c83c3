// From source text to the program form.
#pragma once

#include "ir/ir.h"
#include "read/source.h"

// What the alpha of a shader's colour means.
typedef enum { ALPHA_PREMULTIPLIED, ALPHA_IGNORED, ALPHA_STRAIGHT } Alpha;

// Reads either language, checks the limits, verifies and tidies. nullptr after an error.
// The colour stays as it was written; `alpha` is set if the dialect ignores that.
Program *read_raw(Arena *arena, const Source *source, Alpha *alpha, Log *log);

// The same for a shader that is a picture on its own, whose colour is premultiplied.
Program *read_program(Arena *arena, const Source *source, Log *log);

// Simplifies, prunes, and drops the inputs that are then unused.
void read_tidy(Program *program);

// A shader file of scrim's own, such as "src/page/finish.wgsl", for ir_import. It needs no entry.
const Program *read_library(Arena *arena, const char *asset);

// The readers behind those. With `is_library` the program has no entry and keeps every function.
Program *read_glsl(Arena *arena, const Source *source, Alpha *alpha, Log *log);
Program *read_wgsl(Arena *arena, const Source *source, bool is_library, Log *log);
