#include "gallery/ledger.h"

#include <inttypes.h>
#include <stdlib.h>

#include "base/path.h"

#define HEADING "Made by scrim: this gallery's settings, and what became of each photo.\n"

static const char *const KINDS[] = {
    [KIND_JPEG] = "opaque", [KIND_WEBP] = "clear", [KIND_VIDEO] = "video"};

bool ledger_is_in(const char *folder) {
    g_autoptr(Arena) arena = arena_new();
    return host_status(path_join(arena, folder, LEDGER_FILE)).kind != FILE_MISSING;
}

const char *ledger_path(Arena *arena, const Ledger *ledger, const char *file) {
    return path_join(arena, ledger->folder, file);
}

const char *ledger_place(Arena *arena, const Ledger *ledger, const char *file) {
    return path_join(arena, ledger->root, ledger_path(arena, ledger, file));
}

static void read_listing(Ledger *ledger, const char *line) {
    enum { STAMP, STEM, SIZE, KIND, NAME, INODE, PICTURE, RECIPE, FILES };
    Arena *arena = ledger->arena;
    g_auto(GStrv) split = g_strsplit(line, " ", -1);
    Names words = {};
    for (char **word = split; *word; word++)
        PUSH(arena, words, arena_format(arena, "%s", *word));
    ledger->is_legacy = words.count == NAME;
    while (words.count < FILES)
        PUSH(arena, words, "-");

    const char **word = words.items;
    Listing *listing = NEW(arena, Listing);
    *listing = (Listing){.stamp = word[STAMP],
                         .name = word[NAME],
                         .inode = word[INODE],
                         .picture = word[PICTURE],
                         .recipe = word[RECIPE]};
    Rendition *rendition = &listing->rendition;
    g_strlcpy(rendition->stem, word[STEM], sizeof rendition->stem);
    char *height = nullptr;
    rendition->size.width = (int)strtol(word[SIZE], &height, 10);
    rendition->size.height = (int)strtol(height + 1, nullptr, 10);
    while (!g_str_equal(word[KIND], KINDS[rendition->kind]))
        rendition->kind++;
    for (int i = FILES; i < words.count; i++)
        PUSH(arena, listing->files, word[i]);
    PUSH(arena, ledger->listings, listing);
}

// The pattern admits no name that could lead out of the folder. Other lines are passed over.
#define STEM_PATTERN "[a-z0-9-]{1,52}-[0-9a-f]{10}"
#define LINE_PATTERN                                                                        \
    "^(?:set (.*?)|removed (\\d{1,10})|(\\w+ " STEM_PATTERN " [1-9]\\d{0,7}x[1-9]\\d{0,7} " \
    "(?:opaque|clear|video)(?:(?: [\\w-]+){4}(?: " STEM_PATTERN "(?:-\\w+)?\\.\\w+)*)?))\\r?$"

void ledger_read(Ledger *ledger) {
    Arena *arena = ledger->arena;
    Bytes text = {};
    if (host_read(arena, ledger_place(arena, ledger, LEDGER_FILE), 0, SIZE_MAX, &text))
        return;
    g_autoptr(Log) unheard = scrim_log_new();
    g_autoptr(GRegex) line = g_regex_new(LINE_PATTERN, G_REGEX_MULTILINE | G_REGEX_RAW, 0, nullptr);
    g_autoptr(GMatchInfo) match = nullptr;
    for (g_regex_match(line, text.data, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, nullptr)) {
        int group = g_match_info_get_match_count(match) - 1;
        const char *value = arena_take(arena, g_match_info_fetch(match, group));
        if (group == 1)
            settings_apply(arena, &ledger->settings, value, unheard);
        else if (group == 2)
            PUSH(arena, ledger->removed, value);
        else
            read_listing(ledger, value);
    }
}

void ledger_add_to(const Ledger *ledger, Output *output) {
    GString *text = g_string_append(arena_text(output->arena), HEADING);
    EACH (setting, ledger->settings)
        g_string_append_printf(text, "set %s=%s\n", setting->name, setting->value);
    EACH (hash, ledger->removed)
        g_string_append_printf(text, "removed %s\n", *hash);
    EACH (each, ledger->listings) {
        const Listing *listing = *each;
        const Rendition *made = &listing->rendition;
        g_string_append_printf(text, "%s %s %dx%d %s %s %s %s %s", listing->stamp, made->stem,
                               made->size.width, made->size.height, KINDS[made->kind],
                               listing->name, listing->inode, listing->picture, listing->recipe);
        EACH (file, listing->files)
            g_string_append(g_string_append_c(text, ' '), *file);
        g_string_append_c(text, '\n');
    }
    output_add_text(output, ledger_path(output->arena, ledger, LEDGER_FILE), text->str);
}

static const char *digest(Arena *arena, const char *text, int length) {
    g_autofree char *whole = g_compute_checksum_for_string(G_CHECKSUM_MD5, text, -1);
    return arena_format(arena, "%.*s", length, whole);
}

// The stamp's text is fixed, since ledgers of every release hold it.
Listing *ledger_describe(const Ledger *ledger, const Photo *photo, const char *picture) {
    constexpr int STAMP_LENGTH = 32;
    Arena *arena = ledger->arena;
    FileStatus file = photo->status;
    const char *inode = arena_format(arena, "l%" PRIu64 ":%" PRIu64, file.device, file.inode);
    const char *facts = arena_format(
        arena, "0.1.0/%s/%s/%" PRIu64 "/%" PRId64 "/%" PRId64 "/%" PRId64 "/%" PRId64, photo->name,
        inode, file.size, file.modified / G_USEC_PER_SEC, file.modified % G_USEC_PER_SEC,
        file.changed / G_USEC_PER_SEC, file.changed % G_USEC_PER_SEC);
    const char *recipe = arena_format(arena, "%s%s", photo->is_animated ? "animated" : "",
                                      photo->rights ? photo->rights : "");
    Listing *listing = NEW(arena, Listing);
    *listing = (Listing){.stamp = digest(arena, facts, STAMP_LENGTH),
                         .name = digest(arena, photo->name, DIGEST_LENGTH),
                         .inode = digest(arena, inode, DIGEST_LENGTH),
                         .picture = picture,
                         .recipe = *recipe ? digest(arena, recipe, DIGEST_LENGTH) : "-",
                         .rendition = photo->rendition};
    if (*photo->rendition.stem)
        listing->files = rendition_files(arena, &photo->rendition, ledger->is_standalone);
    return listing;
}
