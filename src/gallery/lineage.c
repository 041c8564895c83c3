#include "gallery/lineage.h"

#include <stdlib.h>
#include <string.h>

#include "gallery/names.h"

struct Lineage {
    Arena *arena;
    Ledger *ledger;
    Photos photos;
    GHashTable *by_key;  // earlier listings, by each way of knowing one
    GHashTable *earlier; // from a photo to the listing that it takes after
    GHashTable *latest;  // from a photo to its listing in this build
};

constexpr int KEYS = 3;

// The same picture under the same name, or in the same file, or anywhere.
static void list_keys(Arena *arena, const Listing *listing, const char *keys[KEYS]) {
    keys[0] = arena_format(arena, "%s name %s", listing->picture, listing->name);
    keys[1] = arena_format(arena, "%s inode %s", listing->picture, listing->inode);
    keys[2] = listing->picture;
}

static void claim(Lineage *lineage, Photo *photo, const char *key) {
    Listing *listing = g_hash_table_lookup(lineage->by_key, key);
    if (!listing || listing->heir || g_hash_table_contains(lineage->earlier, photo))
        return;
    listing->heir = photo;
    g_hash_table_insert(lineage->earlier, photo, listing);
}

Lineage *lineage_open(Ledger *ledger, Photos photos) {
    Arena *arena = ledger->arena;
    Lineage *lineage = NEW(arena, Lineage);
    *lineage = (Lineage){arena,
                         ledger,
                         photos,
                         arena_string_table(arena),
                         arena_pointer_table(arena),
                         arena_pointer_table(arena)};
    EACH (listing, ledger->listings) {
        const char *keys[KEYS];
        list_keys(arena, *listing, keys);
        for (int i = 0; i < KEYS; i++)
            g_hash_table_insert(lineage->by_key, (char *)keys[i], *listing);
        g_hash_table_insert(lineage->by_key, (char *)(*listing)->stamp, *listing);
    }
    EACH (photo, photos)
        claim(lineage, photo, ledger_describe(ledger, photo, "-")->stamp);
    return lineage;
}

static bool keep(const Lineage *lineage, const char *file) {
    const Ledger *ledger = lineage->ledger;
    return destination_keep(ledger->destination, ledger_path(lineage->arena, ledger, file));
}

bool lineage_recall(Lineage *lineage, Photo *photo) {
    const Listing *earlier = g_hash_table_lookup(lineage->earlier, photo);
    if (!earlier)
        return false;
    Photo recalled = *photo;
    recalled.rendition = earlier->rendition;
    Listing *listing = ledger_describe(lineage->ledger, &recalled, earlier->picture);
    if (!g_str_equal(listing->recipe, earlier->recipe))
        return false;
    EACH (file, listing->files) {
        if (!keep(lineage, *file))
            return false;
    }
    *photo = recalled;
    g_hash_table_insert(lineage->latest, photo, listing);
    return true;
}

void lineage_name(Lineage *lineage, Photo *photo, const char *picture) {
    Arena *arena = lineage->arena;
    const char *keys[KEYS];
    list_keys(arena, ledger_describe(lineage->ledger, photo, picture), keys);
    for (int i = 0; i < KEYS; i++)
        claim(lineage, photo, keys[i]);
    const Listing *earlier = g_hash_table_lookup(lineage->earlier, photo);
    const char *stem = earlier
                           ? earlier->rendition.stem
                           : arena_format(arena, "%s-%s", name_file(arena, photo->name), picture);
    g_strlcpy(photo->rendition.stem, stem, sizeof photo->rendition.stem);
}

void lineage_add(Lineage *lineage, Photo *photo, const char *picture) {
    Listing *listing =
        ledger_describe(lineage->ledger, photo, arena_format(lineage->arena, "%s", picture));
    listing->heir = photo;
    g_hash_table_insert(lineage->latest, photo, listing);
    PUSH(lineage->arena, lineage->ledger->listings, listing);
}

// What follows the stem: "-960.jpg", "-clip.mp4" or ".js". The digest is longer than any of those.
static const char *ending_of(const char *file) {
    const char *dot = strrchr(file, '.'), *hyphen = strrchr(file, '-');
    return dot - hyphen > DIGEST_LENGTH ? dot : hyphen;
}

// As disk.js works it out.
static const char *stem_hash(Arena *arena, const char *file) {
    return arena_format(arena, "%u", g_str_hash(arena_string(arena, file, ending_of(file) - file)));
}

// The rendition's file that can stand in for an earlier one: the narrowest image that is as wide.
static const char *counterpart(Arena *arena, const Rendition *rendition, const char *file) {
    long width = strtol(ending_of(file) + 1, nullptr, 10);
    if (!width)
        return rendition_file(arena, rendition, ending_of(file));
    Size sizes[MOST_SIZES];
    int i = rendition_sizes(rendition, sizes) - 1;
    while (i > 0 && sizes[i].width < width)
        i--;
    return rendition_image(arena, rendition, sizes[i]);
}

// The picture from before an edit must go, so its file gets the new one.
static bool overwrite(const Lineage *lineage, const Listing *heir, const char *file, Log *log) {
    g_autoptr(Arena) arena = arena_new();
    const Ledger *ledger = lineage->ledger;
    const char *model = ledger_place(arena, ledger, counterpart(arena, &heir->rendition, file));
    Bytes bytes = {};
    Output output = {.arena = arena};
    if (!host_read(arena, model, 0, SIZE_MAX, &bytes))
        output_add(&output, ledger_path(arena, ledger, file), bytes.data, bytes.size)->is_optional =
            true;
    return destination_write(ledger->destination, &output, log);
}

// An earlier listing that no photo claimed is that of an edit, if its name is still in use for
// something other than a renamed photo.
static Listing *find_heir(const Lineage *lineage, GHashTable *by_name, const Listing *listing) {
    Photo *photo = listing->heir ? listing->heir : g_hash_table_lookup(by_name, listing->name);
    const Listing *claimed = g_hash_table_lookup(lineage->earlier, photo);
    return listing->heir || !claimed || g_str_equal(claimed->name, listing->name)
               ? g_hash_table_lookup(lineage->latest, photo)
               : nullptr;
}

// Keeps one of each hash that no file has any more.
static Names still_removed(const Ledger *ledger, Names hashes) {
    Arena *arena = ledger->arena;
    GHashTable *seen = arena_string_table(arena);
    EACH (listing, ledger->listings) {
        EACH (file, (*listing)->files)
            g_hash_table_add(seen, (char *)stem_hash(arena, *file));
    }
    Names removed = {};
    EACH (hash, hashes) {
        if (g_hash_table_add(seen, (char *)*hash))
            PUSH(arena, removed, *hash);
    }
    return removed;
}

bool lineage_close(Lineage *lineage, Log *log) {
    Arena *arena = lineage->arena;
    Ledger *ledger = lineage->ledger;
    Listings before = ledger->listings;
    ledger->listings = (Listings){};
    GHashTable *by_name = arena_string_table(arena), *in_use = arena_string_table(arena);
    EACH (photo, lineage->photos) {
        Listing *listing = g_hash_table_lookup(lineage->latest, photo);
        if (!listing)
            continue;
        PUSH(arena, ledger->listings, listing);
        g_hash_table_insert(by_name, (char *)listing->name, photo);
        EACH (file, listing->files)
            g_hash_table_add(in_use, (char *)*file);
    }
    if (!ledger->is_standalone)
        return true;

    EACH (listing, before) {
        Listing *heir = find_heir(lineage, by_name, *listing);
        bool is_edited = heir && !g_str_equal(heir->rendition.stem, (*listing)->rendition.stem);
        Names files = (*listing)->files;
        EACH (file, files) {
            if (!heir)
                PUSH(arena, ledger->removed, stem_hash(arena, *file));
            if (!heir || !g_hash_table_add(in_use, (char *)*file))
                continue;
            PUSH(arena, heir->files, *file);
            if (!is_edited)
                keep(lineage, *file);
            else if (!overwrite(lineage, heir, *file, log))
                return false;
        }
    }
    ledger->removed = still_removed(ledger, ledger->removed);
    return true;
}
