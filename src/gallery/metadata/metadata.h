// What a photo says of itself, in XMP, IPTC and EXIF.
#pragma once

#include "host/photo.h"

typedef enum {
    FIELD_TITLE,
    FIELD_HEADLINE,
    FIELD_DESCRIPTION,
    FIELD_ALT,
    FIELD_CREATOR,
    FIELD_COPYRIGHT,
    FIELD_TAKEN, // a date and time, from the year down, in any notation
    FIELDS,
} Field;

typedef struct {
    Arena *arena;
    const char *fields[FIELDS]; // one line of UTF-8 each, or nullptr
} Metadata;

// Each fills the fields that are still empty, and passes over whatever is damaged.
void xmp_read(Metadata *metadata, Bytes xmp);
void iptc_read(Metadata *metadata, Bytes iptc);
void exif_read(Metadata *metadata, Bytes exif);

// Fills the field, unless it is full, or the text is blank or what a camera writes unasked.
void metadata_offer(Metadata *metadata, Field field, const char *text, size_t size);

// XMP with the creator and copyright and nothing else, or nullptr if there is neither.
const char *rights_packet(Arena *arena, const Metadata *metadata);

// The JPEG, or the WebP of the extended kind, with that XMP in it.
Bytes rights_embed(Arena *arena, Bytes image, const char *packet);

bool is_webp(Bytes image);
