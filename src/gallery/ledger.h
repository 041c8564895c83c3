// What a gallery remembers between builds, in the file .scrim-ledger among its images:
//
//     set KEY=VALUE
//     removed HASH
//     STAMP STEM WIDTHxHEIGHT KIND NAME INODE PICTURE RECIPE FILE...
//
// It may be published, so it holds only digests of the originals' names and dates.
#pragma once

#include "gallery/photo.h"
#include "gallery/settings.h"
#include "output/output.h"

#define LEDGER_FILE ".scrim-ledger"

// The files that were made from one photo. A digest that is not known is "-".
typedef struct {
    const char *stamp;                  // changes whenever the original does
    const char *name, *inode, *picture; // by which it is known again if it has changed
    const char *recipe;                 // of what else went into its images
    Rendition rendition;
    Names files; // the rendition's, and those that earlier builds gave it
    Photo *heir; // what the photo is in this build, once that is known
} Listing;

typedef LIST(Listing *) Listings;

typedef struct {
    Arena *arena;
    Destination *destination;
    const char *root, *folder; // the destination's folder, and the images' from there
    bool is_standalone;        // not in a Hugo site: it is opened from disk, and pasted into pages
    bool is_legacy;            // its listings end at KIND
    Attributes settings;
    Names removed; // hashes of stems that pasted pages may still name
    Listings listings;
} Ledger;

bool ledger_is_in(const char *folder);

// A file among the images: from the destination's folder, and from the current one.
const char *ledger_path(Arena *arena, const Ledger *ledger, const char *file);
const char *ledger_place(Arena *arena, const Ledger *ledger, const char *file);

// Fills in the rest of a ledger that has its folders, from its file if there is one.
void ledger_read(Ledger *ledger);
void ledger_add_to(const Ledger *ledger, Output *output);

// The photo as it is now, with the files of its rendition if it has one.
Listing *ledger_describe(const Ledger *ledger, const Photo *photo, const char *picture);
