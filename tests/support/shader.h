// Shaders written inside tests.
#pragma once

#include "ir/scene.h"

// Reads the text as "test.frag", or as WGSL if it has a fragment stage. NULL after an error.
Program *program_of(Arena *arena, const char *text, Log *log);

// Reads the body of a WGSL fragment function that has the pixel's position in `p`, after
// `declarations`. It must be valid.
Program *program_with_body(Arena *arena, const char *declarations, const char *body);
