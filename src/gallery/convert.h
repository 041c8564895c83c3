// One photo or video to the files of its rendition.
#pragma once

#include "gallery/ledger.h"

// Gives the photo its stem, by the digest of its picture.
typedef void Namer(void *context, Photo *photo, const char *picture);

typedef struct {
    const Ledger *ledger;
    Namer *name;
    void *context;
    Log *log;
} Converter;

// False if files cannot be written. A photo that cannot be read gets its failure instead.
// `picture` gets the digest. The arena holds both, and must be this thread's own.
bool convert_photo(Arena *arena, const Converter *converter, Photo *photo, const char **picture);

// The digest of a photo's largest image.
const char *picture_digest(Arena *arena, Bytes image);
