// A shader's text with its includes in place, and the way back to the user's own lines.
#pragma once

#include "base/list.h"
#include "base/log.h"

typedef struct {
    const TextFile *file; // the one that holds the author's code
    const char *text;     // ends with a newline
    LIST(Location) lines; // where each line of `text` came from
    bool is_wgsl;
} Source;

typedef LIST(const TextFile *) TextList;

// Where includes are looked for, and every file that has been looked at.
typedef struct {
    Arena *arena;
    const char *const *folders; // after the including file's own; ended by nullptr, or nullptr
    LIST(const char *) files;
} Search;

// Adds a path, unless it is nullptr, to the search's files. Returns it.
const char *source_note(Search *search, const char *path);

// `path` is a file, or an asset when it starts with "scrim:". If `text` is given, it is read
// instead.
const TextFile *source_file(Arena *arena, const char *path, const char *text, Log *log);

// The parts one after another. `file` is the author's own among them.
const Source *source_join(Arena *arena, const TextFile *file, TextList parts, Search *search,
                          Log *log);

// Both of those, for one file on its own.
const Source *source_open(Arena *arena, const char *path, const char *text, Log *log);

// A line of `text`, from 1. One that is out of range gives the nearest.
Location source_locate(const Source *source, int line, int column);

// The text with every comment blanked out, so that offsets and lines stay the same.
char *source_blank_comments(Arena *arena, const char *text, bool is_wgsl);
char *source_without_comments(Arena *arena, const Source *source);

// The leading comment without its markers, or nullptr.
const char *source_notice(Arena *arena, const TextFile *file, bool is_wgsl);

// Files that a source names, which may be assets too: the path of `name` beside `file`, whether
// there is such a file, and its text.
const char *source_beside(Arena *arena, const TextFile *file, const char *name);
bool source_exists(const char *path);
const TextFile *source_read(Arena *arena, const char *path, Location asked_at, Log *log);

// The file's name without its folder or extension.
const char *source_stem(Arena *arena, const char *path);

// Lower case, digits and hyphens, from any text.
const char *source_slug(Arena *arena, const char *text);

// The path of the built-in effect, or nullptr if there is none of that name.
const char *source_effect(Arena *arena, const char *name);
bool source_is_built_in(const char *path);

// A file at `path` wins over the effect `name`; a folder, which is often that effect's output,
// does not.
const char *source_file_or_effect(Arena *arena, const char *name, const char *path);
