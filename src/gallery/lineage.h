// Follows each photo from one build to the next, so that a page which names its images goes on
// showing it. A renamed photo keeps its images' names, and an edited one answers to the old too.
#pragma once

#include "gallery/ledger.h"

// One thread at a time may use it.
typedef struct Lineage Lineage;
Lineage *lineage_open(Ledger *ledger, Photos photos);

// Gives the photo its rendition, if it is unchanged and all its files are still there.
bool lineage_recall(Lineage *lineage, Photo *photo);

// Gives the photo its stem, by the digest of its picture.
void lineage_name(Lineage *lineage, Photo *photo, const char *picture);

// Adds the photo to the ledger, once its files are written.
void lineage_add(Lineage *lineage, Photo *photo, const char *picture);

// Leaves only the photos that were recalled or added in the ledger, with their earlier names. False
// if files cannot be written.
bool lineage_close(Lineage *lineage, Log *log);
