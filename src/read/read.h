// From source text to the program form.
#pragma once

#include "ir/ir.h"
#include "read/source.h"

// Reads either language, checks the limits, verifies, simplifies and prunes. nullptr after an
// error.
Program *read_program(Arena *arena, const Source *source, Log *log);

// A shader file of scrim's own, such as "src/page/finish.wgsl", for ir_import. It needs no entry.
const Program *read_library(Arena *arena, const char *asset);

// The readers behind those. With `is_library` the program has no entry and keeps every function.
Program *read_glsl(Arena *arena, const Source *source, Log *log);
Program *read_wgsl(Arena *arena, const Source *source, bool is_library, Log *log);
