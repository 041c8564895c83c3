#include "gallery/scan.h"

#include <gio/gio.h>
#include <stdlib.h>
#include <string.h>

#include "gallery/ledger.h"
#include "gallery/names.h"

#define ATTRIBUTES "standard::name,standard::type,standard::size,id::file,time::*"
#define FORMATS "JPEG, PNG, WebP, AVIF, HEIC or TIFF"

typedef struct {
    Arena *arena;
    Log *log;
    Scan *scan;
    GHashTable *closed; // folders not to enter, by identity: links may lead in circles
    bool seeks_captions;
    const char *first_other;
    int others; // pictures in formats that are not read
} Scanner;

static bool matches(const char *pattern, const char *name) {
    return g_regex_match_simple(pattern, name, G_REGEX_CASELESS | G_REGEX_RAW, 0);
}

static bool is_litter(const char *name) {
    static const char *const NAMES[] = {
        "__MACOSX",     "@eaDir",     "#recycle",     "#snapshot",
        "$RECYCLE.BIN", "lost+found", "node_modules", "System Volume Information",
        nullptr};
    return *name == '.' || g_strv_contains(NAMES, name);
}

// Whether the folder was open until now.
static bool close_folder(Scanner *scanner, const char *path) {
    g_autoptr(GFile) file = g_file_new_for_path(path);
    g_autoptr(GFileInfo) info =
        g_file_query_info(file, G_FILE_ATTRIBUTE_ID_FILE, 0, nullptr, nullptr);
    const char *id =
        info ? g_file_info_get_attribute_string(info, G_FILE_ATTRIBUTE_ID_FILE) : nullptr;
    return !id || g_hash_table_add(scanner->closed, arena_format(scanner->arena, "%s", id));
}

// A digest, since the ledger may be published and the file's name and dates are private.
static const char *stamp_of(Arena *arena, const char *name, GFileInfo *info) {
    static const char *const FACTS[] = {"id::file",       "standard::size",
                                        "time::modified", "time::modified-usec",
                                        "time::changed",  "time::changed-usec"};
    GString *facts = g_string_append(g_string_append(arena_text(arena), SCRIM_VERSION "/"), name);
    for (size_t i = 0; i < G_N_ELEMENTS(FACTS); i++) {
        g_autofree char *fact = g_file_info_get_attribute_as_string(info, FACTS[i]);
        g_string_append_printf(facts, "/%s", fact ? fact : "");
    }
    return arena_take(arena, g_compute_checksum_for_string(G_CHECKSUM_MD5, facts->str, -1));
}

static bool scan_within(Scanner *scanner, const char *folder, const char *prefix);

static bool scan_entry(Scanner *scanner, const char *folder, const char *prefix, GFileInfo *info) {
    Arena *arena = scanner->arena;
    const char *base = g_file_info_get_name(info);
    if (is_litter(base))
        return true;
    const char *path = arena_take(arena, g_build_filename(folder, base, nullptr));
    const char *name =
        arena_format(arena, "%s%s", prefix, arena_take(arena, g_utf8_make_valid(base, -1)));

    if (g_file_info_get_file_type(info) == G_FILE_TYPE_DIRECTORY)
        return ledger_is_in(path) || !close_folder(scanner, path) ||
               scan_within(scanner, path, arena_format(arena, "%s/", name));
    if (name_is_photo(base)) {
        PUSH(arena, scanner->scan->photos,
             (Photo){.path = path,
                     .name = name,
                     .stamp = stamp_of(arena, name, info),
                     .order = name_order(arena, name)});
    } else if (scanner->seeks_captions && matches("^captions(\\.csv|\\.tsv|\\.txt)+$", name)) {
        if (scanner->scan->captions)
            return log_error(scanner->log, IN_FILE(path),
                             "there is also %s; choose one with --captions",
                             scanner->scan->captions);
        scanner->scan->captions = path;
    } else if (matches("\\.(gif|bmp|svg|jxl|psd|dng|cr[23]|nef|arw|raf|orf|rw2)$", base)) {
        if (!scanner->others++ || strcmp(path, scanner->first_other) < 0)
            scanner->first_other = path;
    }
    return true;
}

static bool scan_within(Scanner *scanner, const char *folder, const char *prefix) {
    g_autoptr(GError) error = nullptr;
    g_autoptr(GFile) file = g_file_new_for_path(folder);
    g_autoptr(GFileEnumerator) entries =
        g_file_enumerate_children(file, ATTRIBUTES, 0, nullptr, &error);
    GFileInfo *info = nullptr;
    while (entries && g_file_enumerator_iterate(entries, &info, nullptr, nullptr, &error) && info) {
        if (!scan_entry(scanner, folder, prefix, info))
            return false;
    }
    if (!error)
        return true;
    const char *cause = strrchr(error->message, ':');
    return log_error(scanner->log, IN_FILE(folder), "cannot read the folder%s", cause ? cause : "");
}

static int compare_photos(const void *first, const void *second) {
    const Photo *a = first, *b = second;
    int order = strcmp(a->order, b->order);
    return order ? order : strcmp(a->path, b->path);
}

// Leading numbers are dropped only if every name has one, since "10 Downing Street" needs its own.
static void title_photos(Arena *arena, Photos photos) {
    bool are_numbered = photos.count > 1;
    EACH (photo, photos) {
        photo->title = name_stem(arena, photo->name);
        are_numbered = are_numbered && name_after_number(photo->title);
    }
    EACH (photo, photos)
        photo->title =
            name_title(arena, are_numbered ? name_after_number(photo->title) : photo->title);
}

bool scan_folder(Arena *arena, const char *folder, const char *output, Scan *scan, Log *log) {
    Scanner scanner = {.arena = arena,
                       .log = log,
                       .scan = scan,
                       .closed = arena_string_table(arena),
                       .seeks_captions = !scan->captions};
    close_folder(&scanner, folder);
    close_folder(&scanner, output);
    if (ledger_is_in(folder))
        return log_error(log, IN_FILE(folder), "scrim made these images; give it the originals");
    if (!scan_within(&scanner, folder, ""))
        return false;
    if (scanner.others)
        log_note(log, IN_FILE(scanner.first_other), "left out%s: not " FORMATS,
                 scanner.others > 1 ? arena_format(arena, ", with %d more", scanner.others - 1)
                                    : "");
    if (!scan->photos.count)
        return log_error(log, IN_FILE(folder), "there are no photos here in " FORMATS);

    qsort(scan->photos.items, scan->photos.count, sizeof(Photo), compare_photos);
    title_photos(arena, scan->photos);
    return true;
}
