// One photo to its web images: upright, in sRGB, and with no metadata.
#pragma once

#include "gallery/photo.h"

typedef struct {
    GBytes *images[MOST_SIZES]; // one for each of the rendition's sizes; the arena owns them
    Rendition rendition;
} Converted;

// About how many bytes converting the photo takes at once.
size_t convert_memory(const Photo *photo);

// False, with the cause in libvips' error buffer, if the photo is damaged. A strict reading also
// refuses what decoders only warn of.
bool convert_photo(Arena *arena, const Photo *photo, bool is_strict, Converted *converted);
