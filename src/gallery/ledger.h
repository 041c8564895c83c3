// The record of the images that scrim made in a folder. It tells a rebuild what it can skip, and
// which files are scrim's to delete.
#pragma once

#include <stdio.h>

#include "gallery/photo.h"

typedef struct {
    Arena *arena;
    const char *folder, *path;
    bool has_disk_copies;
    FILE *stream;
    LIST(Rendition *) earlier;
    GHashTable *by_stamp;
} Ledger;

bool ledger_is_in(const char *folder);

// Makes the folder and the record if need be. `has_disk_copies` says what each photo should have.
Ledger *ledger_open(Arena *arena, const char *folder, bool has_disk_copies, Log *log);

// Gives the photo its rendition, if it is unchanged and all its files are still there.
bool ledger_recall(const Ledger *ledger, Photo *photo);

// Records the photo's rendition at once, so that an interrupted build leaves nothing unaccounted
// for. Any thread may call it.
bool ledger_add(Ledger *ledger, const Photo *photo, Log *log);

// Deletes the recorded files that none of these photos uses, and forgets them.
bool ledger_prune(Ledger *ledger, Photos photos, Log *log);
