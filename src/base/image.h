// Pictures in memory, and the file formats around them.
#pragma once

#include "base/log.h"
#include "host/host.h"

Image image_new(Arena *arena, int width, int height);

// Upright, in sRGB, with straight alpha, and scaled down if a side is over `max_side`.
bool image_load(Arena *arena, const char *path, int max_side, Image *image, Log *log);

// The file has alpha only if the picture needs it. The arena owns the bytes.
GBytes *image_encode(Arena *arena, Image straight, Encoding encoding, Log *log);

// From the premultiplied alpha that shaders draw to the straight alpha that files hold.
void image_unpremultiply(Image image);
