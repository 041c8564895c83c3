// What a build's preview puts inside the element, and what its lines to paste do.
#pragma once

#include "compile/shader.h"

// The markup for the element's content in the lines to paste.
const char *sample_to_paste(Arena *arena, const ScrimShader *shader);

// Children that give the effect its stand-ins; "" if it has none, and nullptr after an error.
const char *sample_children(Arena *arena, const ScrimShader *shader, const char *name, Log *log);
