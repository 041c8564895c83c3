// What the gallery asks of an image library. It reads JPEG, PNG, WebP, GIF, AVIF, HEIC and TIFF,
// whatever a file's name says, and nothing else. Any thread may call these.
#pragma once

#include "host/host.h"

typedef struct {
    int width, height;
} Size;

typedef struct {
    Size size;             // upright, and of one frame
    bool is_animated;      // a GIF or WebP of several frames
    size_t memory;         // about how many bytes converting it takes at once
    Bytes exif, xmp, iptc; // as the file holds them, or empty
} PhotoHeader;

Failure host_inspect_photo(Arena *arena, const char *path, PhotoHeader *header);

// Makes an image of each size, given largest first: upright, in sRGB, and with no metadata.
// They are JPEG of quality 82, or WebP of quality 85 if the photo is translucent or animated.
// A picture that is cut short or corrupt is a failure.
Failure host_convert_photo(Arena *arena, const char *path, const Size *sizes, int count,
                           Bytes *images);
