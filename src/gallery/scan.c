#include "gallery/scan.h"

#include <string.h>

#include "base/path.h"
#include "gallery/ledger.h"
#include "gallery/names.h"

#define FORMATS "JPEG, PNG, WebP, GIF, AVIF, HEIC, TIFF, MP4, MOV or WebM"

// Files that are left out for one reason.
typedef struct {
    const char *first;
    int count;
} Skipped;

typedef struct {
    Arena *arena;
    Log *log;
    Scan *scan;
    GHashTable *entered; // folders, by their real paths: links may lead in circles
    const char *output;  // its real path, or nullptr
    bool is_in_output;
    bool seeks_captions;
    Skipped others, in_output, live;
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

static void skip(Skipped *skipped, const char *path) {
    if (!skipped->count++ || strcmp(path, skipped->first) < 0)
        skipped->first = path;
}

static void report(const Scanner *scanner, Skipped skipped, const char *reason) {
    if (skipped.count)
        log_note(scanner->log, IN_FILE(skipped.first), "left out%s: %s",
                 skipped.count > 1
                     ? arena_format(scanner->arena, ", with %d more", skipped.count - 1)
                     : "",
                 reason);
}

static bool scan_within(Scanner *scanner, const char *folder, const char *prefix);

static bool scan_entry(Scanner *scanner, const char *folder, const char *prefix, const char *base) {
    Arena *arena = scanner->arena;
    const char *path = path_join(arena, folder, base);
    const char *name =
        arena_format(arena, "%s%s", prefix, arena_take(arena, g_utf8_make_valid(base, -1)));
    FileStatus status = host_status(path);
    if (status.kind == FILE_FOLDER)
        return ledger_is_in(path) || scan_within(scanner, path, arena_format(arena, "%s/", name));

    if (scanner->is_in_output) {
        if (name_is_photo(base))
            skip(&scanner->in_output, path);
    } else if (name_is_photo(base)) {
        bool is_video = name_is_video(base) && status.kind == FILE_REGULAR;
        PUSH(arena, scanner->scan->photos,
             (Photo){.path = path, .name = name, .status = status, .is_video = is_video});
    } else if (scanner->seeks_captions && matches("^captions(\\.csv|\\.tsv|\\.txt)+$", name)) {
        if (scanner->scan->captions)
            return log_error(scanner->log, IN_FILE(path),
                             "there is also %s; choose one with --captions",
                             scanner->scan->captions);
        scanner->scan->captions = path;
    } else if (matches("\\.(bmp|svg|jxl|psd|dng|cr[23]|nef|arw|raf|orf|rw2|avi|mts|wmv)$", base)) {
        skip(&scanner->others, path);
    }
    return true;
}

// The photos' own folder may be the output too.
static bool scan_within(Scanner *scanner, const char *folder, const char *prefix) {
    const char *real = host_real_path(scanner->arena, folder);
    if (real && !g_hash_table_add(scanner->entered, (char *)real))
        return true;
    const char **names = nullptr;
    Failure failure = host_list(scanner->arena, folder, &names);
    if (failure)
        return log_error(scanner->log, IN_FILE(folder), "cannot read the folder: %s", failure);

    bool was_in_output = scanner->is_in_output, is_read = true;
    scanner->is_in_output = was_in_output || (*prefix && g_strcmp0(real, scanner->output) == 0);
    for (; *names && is_read; names++)
        is_read = is_litter(*names) || scan_entry(scanner, folder, prefix, *names);
    scanner->is_in_output = was_in_output;
    return is_read;
}

static char *without_extension(Arena *arena, const Photo *photo) {
    return arena_string(arena, photo->name, strrchr(photo->name, '.') - photo->name);
}

// A phone's Live Photo is a photo with a video of the same name.
static void drop_live_videos(Scanner *scanner) {
    Arena *arena = scanner->arena;
    Photos all = scanner->scan->photos, *kept = &scanner->scan->photos;
    GHashTable *stills = arena_string_table(arena);
    EACH (photo, all) {
        if (!photo->is_video)
            g_hash_table_add(stills, without_extension(arena, photo));
    }
    kept->count = 0;
    EACH (photo, all) {
        if (photo->is_video && g_hash_table_contains(stills, without_extension(arena, photo)))
            skip(&scanner->live, photo->path);
        else
            kept->items[kept->count++] = *photo;
    }
}

bool scan_folder(Arena *arena, const char *folder, const char *output, Scan *scan, Log *log) {
    Scanner scanner = {.arena = arena,
                       .log = log,
                       .scan = scan,
                       .entered = arena_string_table(arena),
                       .output = host_real_path(arena, output),
                       .seeks_captions = !scan->captions};
    if (ledger_is_in(folder))
        return log_error(log, IN_FILE(folder), "scrim made these images; give it the originals");
    if (!scan_within(&scanner, folder, ""))
        return false;
    drop_live_videos(&scanner);
    report(&scanner, scanner.others, "not " FORMATS);
    report(&scanner, scanner.in_output, "inside the output folder; choose another with -o");
    report(&scanner, scanner.live, "a video with a photo's name is taken for part of a Live Photo");
    return scan->photos.count ||
           log_error(log, IN_FILE(folder), "there are no photos here in " FORMATS);
}
