// What stands in for the chunks that a three.js shader includes.
#pragma once

#include "base/arena.h"

// The path of the stand-in for `#include <name>`, or nullptr.
const char *three_chunk(Arena *arena, const char *name);
