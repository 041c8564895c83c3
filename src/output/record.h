// A folder's record of what scrim wrote there: the file .scrim.sum, with a line for each file.
//
//     SHA-256 OWNER[,OWNER...] PATH
//
// An owner is a digest of a source's path from the folder, so the record can be published, and
// still holds when the project is moved or cloned. PATH is escaped as in a URL.
//
// Lines are added before the files that they describe, and dropped after. So a command that is cut
// short leaves nothing unaccounted for, and commands can write to one folder side by side.
#pragma once

#include "base/log.h"

typedef struct Entry {
    const char *digest, *owners, *path;
    bool is_dropped;
    struct Entry *earlier; // for the same path
} Entry;

typedef struct {
    Arena *arena;
    const char *path;
    GHashTable *latest; // the last Entry of each path
    GString *unsaved;   // lines
    bool has_dropped;
} Record;

// A record that is missing or damaged proves nothing, and that is all.
Record *record_read(Arena *arena, const char *folder);

// The owners that these sources make, which nullptr ends.
const char *record_owners(Arena *arena, const char *folder, const char *const *sources,
                          const char *name);
bool entry_shares_owner(const Entry *entry, const char *owners);

// record_save puts these in the file.
void record_add(Record *record, const char *digest, const char *owners, const char *path);
bool record_save(Record *record, Log *log);

// record_tidy takes these out of it.
void record_drop(Record *record, Entry *entry);
bool record_tidy(Record *record, Log *log);

// A digest is nullptr for a file that cannot be read.
const char *digest_of_file(Arena *arena, const char *path);
const char *digest_of_bytes(Arena *arena, const void *data, size_t size);
