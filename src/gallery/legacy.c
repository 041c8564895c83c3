#include "gallery/legacy.h"

#include <string.h>

#include "base/path.h"
#include "gallery/convert.h"
#include "gallery/names.h"
#include "gallery/page.h"
#include "output/record.h"

// The SHA-256 of each of its text files, less its cards and the parts that VARIABLE matches.
static const char *const SKELETONS[] = {
    "a3a570d25917306c0defc24f1ebcc05942f84b4f0b09b75dded88d5da176686a", // gallery.js
    "1a6c99056b299757c95306d5dd9e6d5631f932271ae12027dd11876f18f8cac4", // gallery.css
    "2dcd0dcf18c3c65de6b0f000e70f66da58b6c81ca838db82b4c933cac1ceb978", // disk.js
    "a48eabd3ce7a92ec469d90a16d1eeb42927463c309c9cd53b9811f3b9464648d", // index.html
    "57f6587c3b4eccc6d8cd928dd71b844b443d806a309d431a8e64ff0baf82a43a", // embed.html
    "f36b982c47a823a3d051b6d658e8299cc1c5e77e70b9168b542fad7967da47ff", // a Hugo partial
    "44dd333fce56c17bba77bf20b2d45facd7d3673937ba155bf2b12ce6ce659236", // the Hugo shortcode
    nullptr,
};

// A page's title, an embed's address, and the folder of a site's partials.
#define VARIABLE                                                                   \
    "(?<=<title>)([^<]*)(?=</title>(?s:.*)>\\1</h1>)|(?<=<h1 dir=\"auto\">)[^<]*|" \
    "(?<=href=\"|src=\")[^\"]*/(?=gallery\\.|gallery-images/)|(?<=readDir )\"[^\"]*\""

// A card, and the groups of its pattern.
enum { LINK = 1, ALT, STEM, TITLE };
#define CARD                                                                                      \
    "    <li><a href=\"([^\"]*)\"><figure>\n      <img loading=\"lazy\" decoding=\"async\" "      \
    "width=\"\\d+\" height=\"\\d+\" sizes=\"\\d+vh\" alt=\"([^\"]*)\"\n {11}srcset=\"[^\"]*\"\n " \
    "{11}src=\"[^\"]*/([^\"/]*)-\\d+\\.\\w+\">\n      <figcaption dir=\"auto\">([^<]*)"           \
    "</figcaption>\n    </figure></a></li>\n"

typedef struct {
    Ledger *ledger;
    GHashTable *photos; // from a listing to the photo that it was made from, if that is still there
    int cards;          // read so far in one page
} Upgrade;

static int old_sizes(const Listing *listing, Size sizes[MOST_SIZES]) {
    static const Bound BOUNDS[MOST_SIZES] = {{1440, 4320}, {960, 2880}, {480, 1440}};
    return sizes_within(listing->rendition.size, BOUNDS, sizes);
}

static void complete(const Ledger *ledger, Listing *listing) {
    Arena *arena = ledger->arena;
    const Rendition *rendition = &listing->rendition;
    Size sizes[MOST_SIZES];
    for (int i = 0, count = old_sizes(listing, sizes); i < count; i++)
        PUSH(arena, listing->files, rendition_image(arena, rendition, sizes[i]));
    if (ledger->is_standalone)
        PUSH(arena, listing->files, rendition_file(arena, rendition, ".js"));
    listing->picture = strrchr(rendition->stem, '-') + 1;
}

static bool gives_same_picture(const Photo *photo, const Listing *listing) {
    g_autoptr(Arena) arena = arena_new();
    Size sizes[MOST_SIZES];
    Bytes largest = {};
    old_sizes(listing, sizes);
    return !photo->is_video && !host_convert_photo(arena, photo->path, sizes, 1, &largest) &&
           g_str_equal(picture_digest(arena, largest), listing->picture);
}

// Pairs listings with photos, by stamp or else by name. Returns whether the ledger is theirs: it
// knows one of these very files, or at least half of a sample of its pictures are here.
static bool pair(Upgrade *upgrade, Photos photos) {
    constexpr int SAMPLE = 8;
    Ledger *ledger = upgrade->ledger;
    Arena *arena = ledger->arena;
    GHashTable *by_key = arena_string_table(arena);
    EACH (photo, photos) {
        g_hash_table_insert(by_key, (char *)ledger_describe(ledger, photo, "-")->stamp, photo);
        g_hash_table_insert(by_key, (char *)name_file(arena, photo->name), photo);
    }
    bool knows_file = false;
    EACH (each, ledger->listings) {
        Listing *listing = *each;
        const char *stem = listing->rendition.stem;
        Photo *photo = g_hash_table_lookup(by_key, listing->stamp);
        knows_file = knows_file || photo;
        if (!photo)
            photo =
                g_hash_table_lookup(by_key, arena_string(arena, stem, listing->picture - 1 - stem));
        if (photo)
            listing->name = ledger_describe(ledger, photo, "-")->name;
        g_hash_table_insert(upgrade->photos, listing, photo);
    }

    int trials = knows_file ? 0 : MIN(ledger->listings.count, SAMPLE), found = 0;
    for (int i = 0; i < trials; i++) {
        const Listing *listing = ledger->listings.items[i * ledger->listings.count / trials];
        const Photo *photo = g_hash_table_lookup(upgrade->photos, listing);
        found += photo && gives_same_picture(photo, listing);
    }
    return 2 * found >= trials;
}

// The largest image's name ends in its digest. The others were written with it, before the ledger.
static void adopt_images(const Ledger *ledger, const Listing *listing) {
    constexpr int64_t COPYING_MICROSECONDS = 100'000;
    g_autoptr(Arena) arena = arena_new();
    const char *place = ledger_place(arena, ledger, listing->files.items[0]);
    int64_t latest = MAX(host_status(ledger_place(arena, ledger, LEDGER_FILE)).modified,
                         host_status(place).modified + COPYING_MICROSECONDS);
    Bytes largest = {};
    if (host_read(arena, place, 0, SIZE_MAX, &largest) ||
        !g_str_equal(picture_digest(arena, largest), listing->picture))
        return;
    EACH (file, listing->files) {
        if (host_status(ledger_place(arena, ledger, *file)).modified <= latest)
            destination_adopt(ledger->destination, ledger_path(arena, ledger, *file));
    }
}

// Whether a card's text is what its photo's name or caption gives.
static bool is_explained(Arena *arena, const Photo *photo, char **card) {
    const char *stem = name_stem(arena, photo->name), *rest = name_after_number(stem);
    const char *titles[] = {photo->title, name_title(arena, stem),
                            name_title(arena, rest ? rest : stem)};
    bool has_title = false;
    for (size_t i = 0; i < G_N_ELEMENTS(titles); i++)
        has_title = has_title || g_str_equal(card[TITLE], page_text(arena, titles[i]));
    return has_title &&
           (!*card[ALT] || (photo->alt && g_str_equal(card[ALT], page_text(arena, photo->alt)))) &&
           (strstr(card[LINK], IMAGES_FOLDER) ||
            (photo->link && g_str_equal(card[LINK], page_text(arena, photo->link))));
}

// Takes out a card that is in its place and unedited, and leaves any other.
static gboolean take_card(const GMatchInfo *match, GString *rest, void *context) {
    Upgrade *upgrade = context;
    const Ledger *ledger = upgrade->ledger;
    g_auto(GStrv) card = g_match_info_fetch_all(match);
    const Listing *listing = upgrade->cards < ledger->listings.count
                                 ? ledger->listings.items[upgrade->cards++]
                                 : nullptr;
    const Photo *photo = g_hash_table_lookup(upgrade->photos, listing);
    if (!listing || !g_str_equal(card[STEM], listing->rendition.stem) ||
        (photo && !is_explained(ledger->arena, photo, card)))
        g_string_append(rest, card[0]);
    return false;
}

static bool is_unedited(Upgrade *upgrade, const char *path) {
    g_autoptr(Arena) arena = arena_new();
    const char *place = path_join(arena, upgrade->ledger->root, path);
    Bytes text = {};
    if (host_status(place).kind != FILE_REGULAR || host_read(arena, place, 0, SIZE_MAX, &text))
        return false;
    g_autoptr(GRegex) card = g_regex_new(CARD, G_REGEX_RAW, 0, nullptr);
    g_autoptr(GRegex) variable = g_regex_new(VARIABLE, G_REGEX_RAW, 0, nullptr);
    upgrade->cards = 0;
    g_autofree char *frame =
        g_regex_replace_eval(card, text.data, -1, 0, 0, take_card, upgrade, nullptr);
    if (!frame || (upgrade->cards && upgrade->cards < upgrade->ledger->listings.count))
        return false;
    g_autofree char *skeleton = g_regex_replace_literal(variable, frame, -1, 0, "", 0, nullptr);
    return skeleton &&
           g_strv_contains(SKELETONS, digest_of_bytes(arena, skeleton, strlen(skeleton)));
}

void legacy_adopt(Ledger *ledger, Photos photos, const Output *pages) {
    Upgrade upgrade = {.ledger = ledger, .photos = arena_pointer_table(ledger->arena)};
    EACH (listing, ledger->listings) {
        if (ledger->is_legacy)
            complete(ledger, *listing);
    }
    bool is_theirs = ledger->is_legacy && pair(&upgrade, photos);
    // A site's script may be that release's though this gallery is new.
    EACH (page, pages->files) {
        if ((is_theirs || page->is_shared) && is_unedited(&upgrade, page->path))
            destination_adopt(ledger->destination, page->path);
    }
    if (!is_theirs)
        return;
    destination_adopt(ledger->destination, ledger_path(ledger->arena, ledger, LEDGER_FILE));
    EACH (listing, ledger->listings)
        adopt_images(ledger, *listing);
}
