// A set of files that is written whole or not at all.
#pragma once

#include "base/list.h"
#include "base/log.h"

typedef struct {
    const char *path; // relative, with / between folders
    const void *data;
    size_t size;
    bool is_optional; // left out, with a note, if the user has a file of that name
} OutputFile;

typedef struct {
    Arena *arena;
    LIST(OutputFile) files;
} Output;

// The data is not copied. The result is good until the next file is added.
OutputFile *output_add(Output *output, const char *path, const void *data, size_t size);
OutputFile *output_add_text(Output *output, const char *path, const char *text);
const OutputFile *output_find(const Output *output, const char *path);

// Writes every file beside its place under `folder`, then moves them all in; a failure leaves the
// folder as it was. A text file says "Made by scrim" in its first 500 bytes. Where one is already
// there without those words it is the user's, and the write is refused.
bool output_write(const Output *output, const char *folder, Log *log);

// Whether the text begins as scrim's own files do.
bool output_is_ours(const char *text, size_t size);
