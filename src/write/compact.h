// Takes out of the printer's text all that only a reader needs.
#pragma once

#include "base/arena.h"

// Without comments, needless spaces and needless zeros. The text must have no directives.
const char *compact_text(Arena *arena, const char *text);
