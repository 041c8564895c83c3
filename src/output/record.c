#include "output/record.h"

#include <string.h>

#include "base/path.h"
#include "host/host.h"
#include "output/draft.h"

#define HEADING "# What scrim wrote here, and so may replace. Keep this file with them.\n"

constexpr int OWNER_DIGITS = 12;
constexpr int CHUNK_BYTES = 4 << 20;

const char *digest_of_bytes(Arena *arena, const void *data, size_t size) {
    return arena_take(arena, g_compute_checksum_for_data(G_CHECKSUM_SHA256, data, size));
}

const char *digest_of_file(Arena *arena, const char *path) {
    g_autoptr(GChecksum) checksum = g_checksum_new(G_CHECKSUM_SHA256);
    for (uint64_t offset = 0;; offset += CHUNK_BYTES) {
        g_autoptr(Arena) scratch = arena_new();
        Bytes chunk = {};
        if (host_read(scratch, path, offset, CHUNK_BYTES, &chunk))
            return nullptr;
        g_checksum_update(checksum, (const guchar *)chunk.data, (gssize)chunk.size);
        if (chunk.size < CHUNK_BYTES)
            return arena_format(arena, "%s", g_checksum_get_string(checksum));
    }
}

const char *record_owners(Arena *arena, const char *folder, const char *const *sources,
                          const char *name) {
    GString *owners = arena_text(arena);
    for (const char *const *source = sources; source && *source; source++) {
        // A built-in effect is the same from anywhere.
        const char *path = host_status(*source).kind ? path_from(arena, folder, *source) : *source;
        const char *key = arena_format(arena, "%s\n%s", name ? name : "", path);
        g_string_append_printf(owners, "%s%.*s", owners->len ? "," : "", OWNER_DIGITS,
                               digest_of_bytes(arena, key, strlen(key)));
    }
    return owners->str;
}

bool entry_shares_owner(const Entry *entry, const char *owners) {
    g_auto(GStrv) each = g_strsplit(owners, ",", -1);
    for (char **owner = each; *owner; owner++) {
        if (strstr(entry->owners, *owner))
            return true;
    }
    return false;
}

static void remember(Record *record, const char *digest, const char *owners, const char *path) {
    Arena *arena = record->arena;
    Entry *entry = NEW(arena, Entry);
    *entry = (Entry){.digest = arena_format(arena, "%s", digest),
                     .owners = arena_format(arena, "%s", owners),
                     .path = arena_format(arena, "%s", path),
                     .earlier = g_hash_table_lookup(record->latest, path)};
    g_hash_table_insert(record->latest, (char *)entry->path, entry);
}

static char **read_lines(Arena *arena, const char *path) {
    Bytes text = {};
    bool is_read = !host_read(arena, path, 0, SIZE_MAX, &text);
    return g_strsplit_set(is_read ? text.data : "", "\r\n", -1);
}

Record *record_read(Arena *arena, const char *folder) {
    Record *record = NEW(arena, Record);
    *record = (Record){.arena = arena,
                       .path = path_join(arena, folder, ".scrim.sum"),
                       .latest = arena_string_table(arena),
                       .unsaved = arena_text(arena)};
    g_auto(GStrv) lines = read_lines(arena, record->path);
    for (char **line = lines; *line; line++) {
        g_auto(GStrv) fields = g_strsplit(*line, " ", -1);
        g_autofree char *path =
            g_strv_length(fields) == 3 ? g_uri_unescape_string(fields[2], nullptr) : nullptr;
        if (path)
            remember(record, fields[0], fields[1], path);
    }
    return record;
}

static char *spell(Arena *arena, const Entry *entry) {
    g_autofree char *path = g_uri_escape_string(entry->path, "/", true);
    return arena_format(arena, "%s %s %s", entry->digest, entry->owners, path);
}

void record_add(Record *record, const char *digest, const char *owners, const char *path) {
    remember(record, digest, owners, path);
    g_string_append_printf(record->unsaved, "%s\n",
                           spell(record->arena, g_hash_table_lookup(record->latest, path)));
}

bool record_save(Record *record, Log *log) {
    if (!record->unsaved->len)
        return true;
    // A full disk may have cut the last line short.
    uint64_t size = host_status(record->path).size;
    Bytes last = {};
    if (!size)
        g_string_prepend(record->unsaved, HEADING);
    else if (!host_read(record->arena, record->path, size - 1, 1, &last) && *last.data != '\n')
        g_string_prepend_c(record->unsaved, '\n');

    int file = -1;
    Failure failure = host_open(record->path, &file);
    if (!failure) {
        Failure unwritten = host_write(file, record->unsaved->str, record->unsaved->len);
        Failure unclosed = host_close(file);
        failure = unwritten ? unwritten : unclosed;
    }
    g_string_truncate(record->unsaved, 0);
    return !failure || log_error(log, IN_FILE(record->path), "cannot write the file: %s", failure);
}

void record_drop(Record *record, Entry *entry) {
    entry->is_dropped = record->has_dropped = true;
}

// The file is read again, for the lines that other commands have added meanwhile.
bool record_tidy(Record *record, Log *log) {
    if (!record->has_dropped)
        return true;
    g_autoptr(Arena) arena = arena_new();
    GHashTable *dropped = arena_string_table(arena);
    GHashTableIter paths;
    g_hash_table_iter_init(&paths, record->latest);
    for (void *latest; g_hash_table_iter_next(&paths, nullptr, &latest);) {
        for (const Entry *entry = latest; entry; entry = entry->earlier) {
            if (entry->is_dropped)
                g_hash_table_add(dropped, spell(arena, entry));
        }
    }

    Draft *draft = draft_open(arena, record->path, log);
    GString *text = arena_text(arena);
    g_auto(GStrv) lines = read_lines(arena, record->path);
    for (char **line = lines; *line; line++) {
        if (**line && g_hash_table_add(dropped, arena_format(arena, "%s", *line)))
            g_string_append_printf(text, "%s\n", *line);
    }
    return draft && draft_write(draft, text->str, text->len, log) && draft_close(draft, log) &&
           drafts_commit(&draft, 1, log);
}
