// Writes what a command makes, under one rule: scrim replaces or deletes only what it can prove
// that it wrote, byte for byte, for the same source. The proof is the folder's record (record.h).
#pragma once

#include "base/list.h"
#include "base/log.h"
#include "output/draft.h"

typedef struct {
    const char *path; // relative, with / between folders
    const void *data;
    size_t size;
    Draft *draft;     // in place of data, for a file that is too large to hold
    bool is_optional; // left out, with a note, when its place is taken
    bool is_shared;   // every source writes it alike, as with a site's shortcode
    bool is_left_out; // set by writing
} OutputFile;

// A set of files that is written whole or not at all.
typedef struct {
    Arena *arena;
    LIST(OutputFile) files;
} Output;

// The data is not copied. The result is good until the next file is added.
OutputFile *output_add(Output *output, const char *path, const void *data, size_t size);
OutputFile *output_add_text(Output *output, const char *path, const char *text);
const OutputFile *output_find(const Output *output, const char *path);

// Whose the files are.
typedef struct {
    const char *folder;
    // Paths of shaders or photo folders, ended by nullptr. Two claims are the same if they have
    // the same name and share a source. With no sources the files are the user's, and unrecorded.
    const char *const *sources;
    const char *name;    // tells apart what one source writes to one folder
    bool force;          // replace whatever is in the way
    const char *way_out; // offered beside --force, such as "choose another --name"
} Claim;

// Writes the files, then deletes the claim's earlier ones that are not among them.
bool output_write(Output *output, Claim claim, Log *log);

// The same in steps, for a command that writes as it goes. Any thread may take a step.
typedef struct Destination Destination;
Destination *destination_open(Arena *arena, Claim claim);

// Whether writing would be allowed, so that long work is refused before it starts.
bool destination_check(Destination *destination, const Output *output, Log *log);
bool destination_write(Destination *destination, Output *output, Log *log);

// Spares an earlier file from the sweep. False if it is gone or was never the claim's.
bool destination_keep(Destination *destination, const char *path);

// Counts a file as the claim's alone, as it now is. The caller has a proof of its own.
void destination_adopt(Destination *destination, const char *path);

// Deletes the claim's files that were neither written nor kept. An edited one stays, with a note.
bool destination_sweep(Destination *destination, Log *log);

// Whether the text begins as scrim's own files do. This is a hint for readers, and no proof.
bool output_is_ours(const char *text, size_t size);
