// A file that is written beside its place, and moved in only when it is whole.
#pragma once

#include "base/log.h"

typedef struct {
    const char *path;      // as the user gave it
    const char *place;     // with links followed
    const char *temporary; // nullptr when writing straight to a device, a pipe or standard output
    int file;              // or -1 once closed
} Draft;

// "-" is standard output. A draft that is not committed is removed with the arena.
Draft *draft_open(Arena *arena, const char *path, Log *log);
bool draft_write(Draft *draft, const void *data, size_t size, Log *log);
bool draft_close(Draft *draft, Log *log);

// Moves closed drafts into their places. Only a Destination may, since it knows whose they are.
bool drafts_commit(Draft *const *drafts, int count, Log *log);
