// glslang, at arm's length. A refusal's bytes are glslang's own log.
#pragma once

#include "read/glsl/isolate.h"

// The text with its macros expanded, line for line.
Reply glslang_expand(Arena *arena, const char *text);

// Unoptimised SPIR-V with names and lines, from a fragment shader in GLSL 4.
Reply glslang_compile(Arena *arena, const char *text);
