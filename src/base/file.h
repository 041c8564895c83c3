// Reading the user's text files.
#pragma once

#include "base/log.h"

// Reads UTF-8 text of at most LIMIT_SOURCE_BYTES, without its byte-order mark and with \n line
// ends. Failure to open it is blamed on `asked_at`, or on the file itself when that is NOWHERE.
const TextFile *file_read_text(Arena *arena, const char *path, Location asked_at, Log *log);

// The same for text that is already in memory.
const TextFile *file_from_text(Arena *arena, const char *path, const char *bytes, size_t size,
                               Log *log);
