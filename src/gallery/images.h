// Brings a folder of web images up to date with the photos, on all cores and in bounded memory.
#pragma once

#include "gallery/ledger.h"

typedef struct {
    int made, kept, damaged;
} Tally;

// Gives each photo its rendition, and drops the damaged ones from the list with an error each.
// The ledger then lists those that are left. False if files cannot be written.
bool images_update(Photos *photos, Ledger *ledger, Tally *tally, Log *log);
