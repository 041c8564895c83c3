// A file that is written beside its place, and moved in only when it is whole.
#pragma once

#include <stdio.h>

#include "base/log.h"

typedef struct {
    const char *path;      // as the user gave it
    const char *place;     // with links followed
    const char *temporary; // nullptr when writing straight to a device, a pipe or standard output
    FILE *stream;
} Draft;

// "-" is standard output. A draft that is not committed is removed with the arena.
Draft *draft_open(Arena *arena, const char *path, Log *log);
bool draft_write(Draft *draft, const void *data, size_t size, Log *log);
bool draft_commit(Draft *draft, Log *log);
