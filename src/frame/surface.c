#include "frame/surface.h"

#include <math.h>
#include <string.h>

Rect rect_overlap(Rect a, Rect b) {
    return rect_between(MAX(a.x, b.x), MAX(a.y, b.y), MIN(a.x + a.width, b.x + b.width),
                        MIN(a.y + a.height, b.y + b.height));
}

Rect rect_union(Rect a, Rect b) {
    if (rect_is_empty(a) || rect_is_empty(b))
        return rect_is_empty(a) ? b : a;
    return rect_between(MIN(a.x, b.x), MIN(a.y, b.y), MAX(a.x + a.width, b.x + b.width),
                        MAX(a.y + a.height, b.y + b.height));
}

static size_t held_bytes(const Surface *surface) {
    return format_texel_bytes(surface->format) * surface->held.width * surface->held.height;
}

static uint8_t *texel_at(const Surface *surface, int x, int y) {
    size_t index = (size_t)(y - surface->held.y) * surface->held.width + (x - surface->held.x);
    return (uint8_t *)surface->texels + index * format_texel_bytes(surface->format);
}

void surface_hold(Surface *surface, TexelFormat format, int width, int height, Rect held) {
    *surface = (Surface){format, width, height, held, surface->texels, surface->capacity};
    if (held_bytes(surface) > surface->capacity) {
        g_free(surface->texels);
        surface->capacity = held_bytes(surface);
        surface->texels = g_malloc(surface->capacity);
    }
}

void surface_zero(Surface *surface) {
    memset(surface->texels, 0, held_bytes(surface));
}

void surface_free(Surface *surface) {
    g_free(surface->texels);
    *surface = (Surface){};
}

void surface_copy(Surface *to, const Surface *from, Rect part) {
    part = rect_overlap(part, rect_overlap(to->held, from->held));
    for (int y = part.y; !rect_is_empty(part) && y < part.y + part.height; y++)
        memcpy(texel_at(to, part.x, y), texel_at(from, part.x, y),
               part.width * format_texel_bytes(to->format));
}

// A cast to _Float16 would be a library call on most x86 processors.
void surface_round_to_halves(Surface *surface) {
    typedef float Floats [[gnu::vector_size(16), gnu::aligned(4)]];
    typedef uint32_t Bits [[gnu::vector_size(16)]];
    constexpr uint32_t LEAST_NORMAL = 0x38800000;
    constexpr uint32_t DROPPED = (1 << 13) - 1;

    Floats *texels = surface->texels;
    for (size_t i = 0; i < held_bytes(surface) / sizeof *texels; i++) {
        Bits bits = (Bits)texels[i], is_tiny = (Bits)((bits & INT32_MAX) < LEAST_NORMAL);
        Bits normal = (bits + DROPPED / 2 + (bits >> 13 & 1)) & ~DROPPED;
        Bits tiny = (Bits)(texels[i] + 0.75F - 0.75F); // floats near 0.75 are 2^-24 apart too
        texels[i] = (Floats)((tiny & is_tiny) | (normal & ~is_tiny));
    }
}

// The two texels that a pixel lies between, and its share of the second.
typedef struct {
    int near, far;
    float share;
} Between;

static Between between(int pixel, int pixels, int texels) {
    double at = CLAMP((pixel + 0.5) * texels / pixels - 0.5, 0, texels - 1);
    return (Between){(int)at, MIN((int)at + 1, texels - 1), (float)(at - floor(at))};
}

void surface_stretch(const Surface *surface, int width, int height, Rect window, uint8_t *rgba) {
    int channels = 4 * surface->held.width;
    g_autofree float *row = g_new(float, channels);
    g_autofree Between *columns = g_new(Between, window.width);
    for (int x = 0; x < window.width; x++)
        columns[x] = between(window.x + x, width, surface->width);

    for (int y = window.y; y < window.y + window.height; y++) {
        Between rows = between(y, height, surface->height);
        const uint8_t *above = texel_at(surface, surface->held.x, rows.near);
        const uint8_t *below = texel_at(surface, surface->held.x, rows.far);
        for (int i = 0; i < channels; i++)
            row[i] = above[i] + (float)(below[i] - above[i]) * rows.share;
        for (int x = 0; x < window.width; x++) {
            const float *left = &row[4 * (columns[x].near - surface->held.x)];
            const float *right = &row[4 * (columns[x].far - surface->held.x)];
            for (int i = 0; i < 4; i++)
                *rgba++ = (uint8_t)(left[i] + (right[i] - left[i]) * columns[x].share + 0.5F);
        }
    }
}

Bitmap surface_bitmap(const Surface *surface) {
    bool has_bytes = surface->format == FORMAT_BYTES;
    return (Bitmap){surface->width, surface->height, surface->held,
                    has_bytes ? surface->texels : nullptr, has_bytes ? nullptr : surface->texels};
}
