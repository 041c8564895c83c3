// Errors and notes, tied to the user's own files and lines.
#pragma once

#include "base/arena.h"
#include "scrim/log.h"

typedef ScrimLog Log;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Log, scrim_log_free)

typedef struct {
    const char *path;
    const char *text; // UTF-8 with \n line ends, or nullptr when there is no line to show
} TextFile;

typedef struct {
    const TextFile *file;
    int line, column; // from 1, or 0 when unknown; columns count characters
} Location;

#define NOWHERE ((Location){})
#define IN_FILE(file_path) ((Location){.file = &(TextFile){.path = (file_path)}})

// The text of that line, or nullptr.
const char *location_line(Arena *arena, Location where);

// Any thread may call these. log_error returns false, so that a caller can return it.
bool log_error(Log *log, Location where, const char *format, ...) G_GNUC_PRINTF(3, 4);
void log_note(Log *log, Location where, const char *format, ...) G_GNUC_PRINTF(3, 4);
void log_progress(Log *log, size_t done, size_t total);

// The first error, or nullptr.
const ScrimMessage *log_first_error(const Log *log);
