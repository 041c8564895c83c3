// A shader's text with its includes in place, and the way back to the user's own lines.
#pragma once

#include "base/list.h"
#include "base/log.h"

typedef struct {
    const TextFile *file; // the one that the user named
    const char *text;     // ends with a newline
    LIST(Location) lines; // where each line of `text` came from
    bool is_wgsl;
} Source;

// `path` is a file, or an asset when it starts with "scrim:". If `text` is given, it is read
// instead.
const Source *source_open(Arena *arena, const char *path, const char *text, Log *log);

// A line of `text`, from 1. One that is out of range gives the nearest.
Location source_locate(const Source *source, int line, int column);

// The text with every comment blanked out, so that offsets and lines stay the same.
char *source_without_comments(Arena *arena, const Source *source);

// The leading comment without its markers, or nullptr.
const char *source_notice(Arena *arena, const Source *source);

// Files that a source names, which may be assets too: the path of `name` beside `file`, whether
// there is such a file, and its text.
const char *source_beside(Arena *arena, const TextFile *file, const char *name);
bool source_exists(const char *path);
const TextFile *source_read(Arena *arena, const char *path, Location asked_at, Log *log);
