// Pictures in memory, and the file formats around them.
#pragma once

#include <stdint.h>

#include "base/log.h"

// 8-bit sRGB with alpha, rows from the top, tightly packed.
typedef struct {
    int width, height;
    uint8_t *rgba;
} Image;

Image image_new(Arena *arena, int width, int height);

static inline size_t image_bytes(Image image) {
    return (size_t)image.width * image.height * 4;
}

// Starts libvips; anything that calls it directly calls this first.
void image_start();

// Logs libvips' pending error against the file, clears it, and returns false.
bool image_fail(Log *log, const char *path);

// Upright, in sRGB, with straight alpha, and scaled down if a side is over `max_side`.
bool image_load(Arena *arena, const char *path, int max_side, Image *image, Log *log);

// `format` is a suffix with libvips' options, such as ".webp[Q=90]". The arena owns the bytes.
GBytes *image_encode(Arena *arena, Image straight, const char *format, Log *log);

// From the premultiplied alpha that shaders draw to the straight alpha that files hold.
void image_unpremultiply(Image image);
