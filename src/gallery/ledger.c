#include "gallery/ledger.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "output/output.h"

#define LEDGER_FILE ".scrim-ledger"
#define HEADING "Made by scrim: the images here that a rebuild may keep or delete.\n"

typedef LIST(const char *) Paths;

bool ledger_is_in(const char *folder) {
    g_autofree char *path = g_build_filename(folder, LEDGER_FILE, nullptr);
    return g_file_test(path, G_FILE_TEST_EXISTS);
}

static char *format_entry(const Photo *photo) {
    const Rendition *made = &photo->rendition;
    return g_strdup_printf("%s %s %dx%d %s\n", photo->stamp, made->stem, made->size.width,
                           made->size.height, made->has_alpha ? "clear" : "opaque");
}

// The pattern admits no name that could lead out of the folder. Other lines are passed over.
static void read_entries(Ledger *ledger, const char *text) {
    g_autoptr(GRegex) entry =
        g_regex_new("^(\\w+) ([a-z0-9-]{1,63}) ([1-9]\\d{0,7})x([1-9]\\d{0,7}) (clear|opaque)\\r?$",
                    G_REGEX_MULTILINE | G_REGEX_RAW, 0, nullptr);
    g_autoptr(GMatchInfo) match = nullptr;
    for (g_regex_match(entry, text, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, nullptr)) {
        g_auto(GStrv) fields = g_match_info_fetch_all(match);
        Rendition *made = NEW(ledger->arena, Rendition);
        g_strlcpy(made->stem, fields[2], sizeof made->stem);
        made->size =
            (Size){(int)strtol(fields[3], nullptr, 10), (int)strtol(fields[4], nullptr, 10)};
        made->has_alpha = g_str_equal(fields[5], "clear");
        PUSH(ledger->arena, ledger->earlier, made);
        g_hash_table_insert(ledger->by_stamp, arena_format(ledger->arena, "%s", fields[1]), made);
    }
}

static bool write_whole(const Ledger *ledger, const char *text, Log *log) {
    Output output = {.arena = ledger->arena};
    output_add_text(&output, LEDGER_FILE, text);
    return output_write(&output, (Claim){.folder = ledger->folder, .force = true}, log);
}

static bool fail(const Ledger *ledger, Log *log) {
    return log_error(log, IN_FILE(ledger->path), "cannot write the file: %s", g_strerror(errno));
}

static void close_stream(void *stream) {
    fclose(stream);
}

Ledger *ledger_open(Arena *arena, const char *folder, bool has_disk_copies, Log *log) {
    Ledger *ledger = NEW(arena, Ledger);
    *ledger = (Ledger){.arena = arena,
                       .folder = folder,
                       .path = arena_format(arena, "%s/" LEDGER_FILE, folder),
                       .has_disk_copies = has_disk_copies,
                       .by_stamp = arena_string_table(arena)};
    g_autofree char *text = nullptr;
    if (g_file_get_contents(ledger->path, &text, nullptr, nullptr))
        read_entries(ledger, text);
    else if (!write_whole(ledger, HEADING, log))
        return nullptr;
    ledger->stream = arena_own(arena, fopen(ledger->path, "a"), close_stream);
    return ledger->stream || fail(ledger, log) ? ledger : nullptr;
}

static Paths files_of(const Ledger *ledger, const Rendition *made) {
    Arena *arena = ledger->arena;
    Paths paths = {};
    Size sizes[MOST_SIZES];
    for (int i = 0, count = rendition_sizes(made, sizes); i < count; i++)
        PUSH(arena, paths, rendition_image(arena, made, sizes[i]));
    if (ledger->has_disk_copies)
        PUSH(arena, paths, rendition_disk_copy(arena, made));
    EACH (path, paths)
        *path = arena_format(arena, "%s/%s", ledger->folder, *path);
    return paths;
}

bool ledger_recall(const Ledger *ledger, Photo *photo) {
    const Rendition *made = g_hash_table_lookup(ledger->by_stamp, photo->stamp);
    if (!made)
        return false;
    Paths paths = files_of(ledger, made);
    EACH (path, paths) {
        if (!g_file_test(*path, G_FILE_TEST_IS_REGULAR))
            return false;
    }
    photo->rendition = *made;
    return true;
}

bool ledger_add(Ledger *ledger, const Photo *photo, Log *log) {
    g_autofree char *entry = format_entry(photo);
    return (fputs(entry, ledger->stream) >= 0 && fflush(ledger->stream) == 0) || fail(ledger, log);
}

bool ledger_prune(Ledger *ledger, Photos photos, Log *log) {
    GHashTable *used = arena_string_table(ledger->arena);
    GString *text = g_string_append(arena_text(ledger->arena), HEADING);
    EACH (photo, photos) {
        g_hash_table_add(used, photo->rendition.stem);
        g_string_append(text, arena_take(ledger->arena, format_entry(photo)));
    }
    EACH (made, ledger->earlier) {
        if (g_hash_table_contains(used, (*made)->stem))
            continue;
        Paths paths = files_of(ledger, *made);
        EACH (path, paths) {
            if (remove(*path) != 0 && errno != ENOENT)
                return log_error(log, IN_FILE(*path), "cannot delete the file: %s",
                                 g_strerror(errno));
        }
    }
    return write_whole(ledger, text->str, log);
}
