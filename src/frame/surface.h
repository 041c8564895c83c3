// The texels of a target, as the CPU executor holds them.
#pragma once

#include "frame/graph.h"

// Zeroed, it is empty.
typedef struct {
    TexelFormat format;
    int width, height;
    Rect held;
    void *texels; // bytes, or floats for the other formats
    size_t capacity;
} Surface;

static inline bool rect_is_empty(Rect rect) {
    return rect.width <= 0 || rect.height <= 0;
}

static inline bool rect_equal(Rect a, Rect b) {
    return a.x == b.x && a.y == b.y && a.width == b.width && a.height == b.height;
}

static inline Rect rect_between(int left, int top, int right, int bottom) {
    return (Rect){left, top, right - left, bottom - top};
}

Rect rect_overlap(Rect a, Rect b);
Rect rect_union(Rect a, Rect b);

static inline size_t format_texel_bytes(TexelFormat format) {
    return format == FORMAT_BYTES ? 4 : 4 * sizeof(float);
}

// Makes room for `held` of a target of that size. The texels are left undefined.
void surface_hold(Surface *surface, TexelFormat format, int width, int height, Rect held);
void surface_zero(Surface *surface);
void surface_free(Surface *surface);

static inline void surface_swap(Surface *a, Surface *b) {
    Surface held = *a;
    *a = *b;
    *b = held;
}

// Copies the texels in `part` that both hold.
void surface_copy(Surface *to, const Surface *from, Rect part);

// Rounds its floats as a GPU does when it stores them in 16 bits.
void surface_round_to_halves(Surface *surface);

// Fills a window of a picture of `width` by `height`, over which the surface's bytes are stretched.
void surface_stretch(const Surface *surface, int width, int height, Rect window, uint8_t *rgba);

Bitmap surface_bitmap(const Surface *surface);
