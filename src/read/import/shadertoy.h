// A Shadertoy export as files to edit.
#pragma once

#include "read/source.h"

// NAME.frag, then a file for each other tab.
bool shadertoy_split(Arena *arena, const TextFile *export, const char *name, TextList *files,
                     Log *log);
