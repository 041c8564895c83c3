// Scales down the commonest kind of picture about twice as fast as libvips 8.14 does alone.
#pragma once

#include "host/native/vips.h"
#include "host/photo.h"

// Whether the image has three channels of 8 bits.
bool shrink_suits(VipsImage *image);

// Lanczos 3, keeping the metadata. The arena owns the result, which is nullptr if decoding fails.
VipsImage *shrink(Arena *arena, VipsImage *image, Size size);
