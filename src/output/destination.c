// Decides whose each file is, and replaces or deletes only the claim's own.
#include <string.h>

#include "base/path.h"
#include "host/host.h"
#include "output/output.h"
#include "output/record.h"

struct Destination {
    Arena *arena; // its own, since the caller's may be in use on another thread
    Claim claim;
    const char *owners;
    GMutex lock; // guards the arena and the rest
    Record *record;
    GHashTable *current; // the paths that were written or kept
};

static void release(void *object) {
    Destination *destination = object;
    g_mutex_clear(&destination->lock);
    arena_free(destination->arena);
}

Destination *destination_open(Arena *arena, Claim claim) {
    Arena *own = arena_new();
    Destination *destination = NEW(arena, Destination);
    *destination = (Destination){
        .arena = own,
        .claim = claim,
        .owners = record_owners(own, claim.folder, claim.sources, claim.name),
        .record = record_read(own, claim.folder),
        .current = arena_string_table(own),
    };
    g_mutex_init(&destination->lock);
    return arena_own(arena, destination, release);
}

static Entry *latest_entry(const Destination *destination, const char *path) {
    return g_hash_table_lookup(destination->record->latest, path);
}

static bool is_claimed(const Destination *destination, const Entry *entry) {
    return !entry->is_dropped && entry_shares_owner(entry, destination->owners);
}

// From the least proof to the most.
typedef enum { ORIGIN_UNKNOWN, ORIGIN_EDITED, ORIGIN_OTHER_SOURCE, ORIGIN_CLAIM } Origin;

static Origin find_origin(const Destination *destination, const char *path, const char *digest) {
    Origin origin = ORIGIN_UNKNOWN;
    for (const Entry *entry = latest_entry(destination, path); entry; entry = entry->earlier) {
        Origin unedited = is_claimed(destination, entry) ? ORIGIN_CLAIM : ORIGIN_OTHER_SOURCE;
        origin = MAX(origin, g_strcmp0(entry->digest, digest) == 0 ? unedited : ORIGIN_EDITED);
    }
    return origin;
}

// A file on its way to its place.
typedef struct {
    OutputFile *file;
    const char *place;
    const char *digest; // nullptr while the bytes are not known
    bool is_there;      // with those very bytes
} Delivery;

typedef LIST(Delivery) Deliveries;

// Why the place may not be taken, or nullptr.
static const char *obstacle(Destination *destination, Arena *arena, Delivery *delivery) {
    static const char *const REASONS[] = {
        [ORIGIN_UNKNOWN] = "scrim did not make this file, or has no record of it",
        [ORIGIN_EDITED] = "this file has been edited since scrim made it",
        [ORIGIN_OTHER_SOURCE] = "scrim made this file from another source",
        [ORIGIN_CLAIM] = nullptr,
    };
    FileStatus status = host_status(delivery->place);
    if (status.kind != FILE_REGULAR || !status.size)
        return nullptr;
    const char *digest = digest_of_file(arena, delivery->place);
    delivery->is_there = digest && g_strcmp0(digest, delivery->digest) == 0;
    if (delivery->is_there || destination->claim.force)
        return nullptr;

    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&destination->lock);
    Origin origin = find_origin(destination, delivery->file->path, digest);
    return origin == ORIGIN_OTHER_SOURCE && delivery->file->is_shared ? nullptr : REASONS[origin];
}

static Delivery address(const Destination *destination, Arena *arena, OutputFile *file) {
    Delivery delivery = {.file = file,
                         .place = path_join(arena, destination->claim.folder, file->path)};
    if (file->draft)
        delivery.digest = digest_of_file(arena, file->draft->temporary);
    else if (file->data)
        delivery.digest = digest_of_bytes(arena, file->data, file->size);
    return delivery;
}

// Names every file that is in the way, so that the user sees all that --force would replace.
static bool plan(Destination *destination, Arena *arena, const Output *output,
                 Deliveries *deliveries, Log *log) {
    const char *way_out = destination->claim.way_out;
    bool is_clear = true;
    EACH (file, output->files) {
        Delivery delivery = address(destination, arena, file);
        const char *reason = obstacle(destination, arena, &delivery);
        file->is_left_out = reason != nullptr;
        if (!reason)
            PUSH(arena, *deliveries, delivery);
        else if (file->is_optional)
            log_note(log, IN_FILE(delivery.place), "kept as it is, since %s; --force replaces it",
                     reason);
        else
            is_clear =
                log_error(log, IN_FILE(delivery.place), "%s, so it stays; %s, or give --force",
                          reason, way_out ? way_out : "write elsewhere");
    }
    return is_clear;
}

bool destination_check(Destination *destination, const Output *output, Log *log) {
    g_autoptr(Arena) arena = arena_new();
    Output required = {.arena = arena};
    EACH (file, output->files) {
        if (!file->is_optional)
            PUSH(arena, required.files, *file);
    }
    return plan(destination, arena, &required, &(Deliveries){}, log);
}

static Draft *write_draft(Arena *arena, const Delivery *delivery, Log *log) {
    const OutputFile *file = delivery->file;
    if (file->draft)
        return draft_close(file->draft, log) ? file->draft : nullptr;

    g_autofree char *folder = g_path_get_dirname(delivery->place);
    Failure failure = host_make_folders(folder);
    if (failure) {
        log_error(log, IN_FILE(folder), "cannot make the folder: %s", failure);
        return nullptr;
    }
    Draft *draft = draft_open(arena, delivery->place, log);
    bool is_written = draft && draft_write(draft, file->data, file->size, log);
    return is_written && draft_close(draft, log) ? draft : nullptr;
}

static void keep(Destination *destination, const char *path) {
    g_hash_table_add(destination->current, arena_format(destination->arena, "%s", path));
}

static void enter(Destination *destination, const char *path, const char *digest) {
    for (const Entry *entry = latest_entry(destination, path); entry; entry = entry->earlier) {
        if (g_str_equal(entry->digest, digest) && g_str_equal(entry->owners, destination->owners))
            return;
    }
    record_add(destination->record, digest, destination->owners, path);
}

// What was recorded of a path's other contents can never be true again.
static void forget_others(Destination *destination, const char *path, const char *digest) {
    for (Entry *entry = latest_entry(destination, path); entry; entry = entry->earlier) {
        bool is_outdated =
            is_claimed(destination, entry) && !g_str_equal(entry->owners, destination->owners);
        if (is_outdated || !g_str_equal(entry->digest, digest))
            record_drop(destination->record, entry);
    }
}

bool destination_write(Destination *destination, Output *output, Log *log) {
    g_autoptr(Arena) arena = arena_new();
    Deliveries deliveries = {};
    if (!plan(destination, arena, output, &deliveries, log))
        return false;
    LIST(Draft *) drafts = {};
    EACH (delivery, deliveries) {
        Draft *draft = delivery->is_there ? nullptr : write_draft(arena, delivery, log);
        if (!draft && !delivery->is_there)
            return false;
        if (draft && draft->temporary)
            PUSH(arena, drafts, draft);
    }

    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&destination->lock);
    EACH (file, output->files)
        keep(destination, file->path);
    EACH (delivery, deliveries) {
        if (*destination->owners && delivery->digest)
            enter(destination, delivery->file->path, delivery->digest);
    }
    if (!record_save(destination->record, log) || !drafts_commit(drafts.items, drafts.count, log))
        return false;
    EACH (delivery, deliveries) {
        if (delivery->digest)
            forget_others(destination, delivery->file->path, delivery->digest);
    }
    return true;
}

static bool has_claimed(const Destination *destination, const char *path) {
    for (const Entry *entry = latest_entry(destination, path); entry; entry = entry->earlier) {
        if (is_claimed(destination, entry))
            return true;
    }
    return false;
}

// Keeping a file loses nothing, so it is not read.
bool destination_keep(Destination *destination, const char *path) {
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&destination->lock);
    const char *place = path_join(destination->arena, destination->claim.folder, path);
    if (!has_claimed(destination, path) || host_status(place).kind != FILE_REGULAR)
        return false;
    keep(destination, path);
    return true;
}

void destination_adopt(Destination *destination, const char *path) {
    g_autoptr(Arena) arena = arena_new();
    const char *digest = digest_of_file(arena, path_join(arena, destination->claim.folder, path));
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&destination->lock);
    if (!digest)
        return;
    for (Entry *entry = latest_entry(destination, path); entry; entry = entry->earlier) {
        if (!is_claimed(destination, entry))
            record_drop(destination->record, entry);
    }
    enter(destination, path, digest);
}

// A record may have come from anyone, so it leads nowhere but into its folder.
static bool stays_inside(const char *path) {
    g_auto(GStrv) steps = g_strsplit_set(path, "/\\", -1);
    return !path_is_absolute(path) && !g_strv_contains((const char *const *)steps, "..");
}

static bool sweep_file(Destination *destination, const char *path, Log *log) {
    g_autoptr(Arena) arena = arena_new();
    const char *place = path_join(arena, destination->claim.folder, path);
    bool exists = stays_inside(path) && host_status(place).kind == FILE_REGULAR;
    const char *digest = exists ? digest_of_file(arena, place) : nullptr;
    bool is_unedited = find_origin(destination, path, digest) == ORIGIN_CLAIM;

    for (Entry *entry = latest_entry(destination, path); entry; entry = entry->earlier) {
        if (is_claimed(destination, entry))
            record_drop(destination->record, entry);
        else if (!entry->is_dropped && g_strcmp0(entry->digest, digest) == 0)
            exists = false; // another source has it too
    }
    if (exists && !is_unedited)
        log_note(log, IN_FILE(place), "no longer needed, but kept, since it has been edited");
    Failure failure = exists && is_unedited ? host_remove(place) : nullptr;
    return !failure || log_error(log, IN_FILE(place), "cannot delete the file: %s", failure);
}

bool destination_sweep(Destination *destination, Log *log) {
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&destination->lock);
    GHashTableIter paths;
    g_hash_table_iter_init(&paths, destination->record->latest);
    for (void *path; g_hash_table_iter_next(&paths, &path, nullptr);) {
        if (!g_hash_table_contains(destination->current, path) && has_claimed(destination, path) &&
            !sweep_file(destination, path, log))
            return false;
    }
    return record_save(destination->record, log) && record_tidy(destination->record, log);
}
