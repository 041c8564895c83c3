// Reading the user's text files.
#pragma once

#include "base/log.h"

// Reads at most LIMIT_SOURCE_BYTES of UTF-8, without its byte-order mark and with \n line ends.
// Bytes that are not UTF-8 become U+FFFD, which is harmless in a comment.
// Failure to open it is blamed on `asked_at`, or on the file itself when that is NOWHERE.
const TextFile *file_read_text(Arena *arena, const char *path, Location asked_at, Log *log);

// The same for text that is already in memory.
const TextFile *file_from_text(Arena *arena, const char *path, const char *bytes, size_t size,
                               Log *log);
