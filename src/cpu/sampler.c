// Laying out a texture's levels, and making its mipmaps.
#include "cpu/sampler.h"

typedef float Texel __attribute__((vector_size(16), aligned(4)));
typedef int32_t TexelInts __attribute__((vector_size(16)));
typedef uint8_t TexelBytes __attribute__((vector_size(4), aligned(1)));

static int texel_size(const Sampler *sampler) {
    return sampler->has_floats ? sizeof(Texel) : sizeof(TexelBytes);
}

static Level level_of(const Sampler *sampler, int width, int height, Rect held,
                      const void *texels) {
    int pitch = held.width * texel_size(sampler);
    return (Level){
        {width, held.x, held.x + held.width - 1, texel_size(sampler)},
        {height, held.y, held.y + held.height - 1, sampler->is_flipped ? -pitch : pitch},
        texels,
        sampler->is_flipped ? (uint32_t)pitch * (held.height - 1) : 0,
    };
}

// The two texels on either side of the centre of a texel of the next level.
typedef struct {
    ptrdiff_t near, far;
    float share; // of the far one
} Span;

static Span span_at(const Axis *axis, int index) {
    float centre = ((float)index + 0.5F) * (float)axis->size / (float)MAX(axis->size / 2, 1) - 0.5F;
    int near = (int)centre - axis->first, last = MIN(axis->last, axis->size - 1) - axis->first;
    return (Span){(ptrdiff_t)CLAMP(near, 0, last) * axis->stride,
                  (ptrdiff_t)CLAMP(near + 1, 0, last) * axis->stride, centre - (float)(int)centre};
}

static inline Texel texel_at(const char *texel, bool has_floats) {
    if (has_floats)
        return *(const Texel *)texel;
    return __builtin_convertvector(__builtin_convertvector(*(const TexelBytes *)texel, TexelInts),
                                   Texel);
}

static inline Texel blend_row(const char *row, Span span, bool has_floats) {
    Texel near = texel_at(row + span.near, has_floats);
    return near + (texel_at(row + span.far, has_floats) - near) * span.share;
}

// Drivers make each mipmap by drawing the last one at half the size, with bilinear filtering. One
// that repeats has its first column again at the end, so that any two neighbours are side by side.
static Level halve(const Sampler *sampler, const Level *source) {
    int width = MAX(source->x.size / 2, 1), height = MAX(source->y.size / 2, 1);
    bool has_floats = sampler->has_floats;
    Rect held = {0, 0, width + (sampler->wrap == WRAP_REPEAT), height};
    char *texels = arena_alloc(sampler->mipmaps, (size_t)held.width * height * texel_size(sampler));
    Level level = level_of(sampler, width, height, held, texels);
    Span *columns = NEW_ARRAY(sampler->mipmaps, Span, held.width);
    for (int x = 0; x < held.width; x++)
        columns[x] = span_at(&source->x, x % width);

    const char *start = source->texels + source->start;
    for (int y = 0; y < height; y++) {
        Span rows = span_at(&source->y, y);
        void *row = texels + level.start + (ptrdiff_t)y * level.y.stride;
        for (int x = 0; x < held.width; x++) {
            Texel near = blend_row(start + rows.near, columns[x], has_floats);
            Texel far = blend_row(start + rows.far, columns[x], has_floats);
            Texel texel = near + (far - near) * rows.share;
            if (has_floats)
                ((Texel *)row)[x] = texel;
            else
                ((TexelBytes *)row)[x] = __builtin_convertvector(
                    __builtin_convertvector(texel + 0.5F, TexelInts), TexelBytes);
        }
    }
    return level;
}

void sampler_clear(Sampler *sampler) {
    g_clear_pointer(&sampler->mipmaps, arena_free);
}

static Bitmap bitmap_of(const Texture *texture) {
    static const uint8_t BLACK[4] = {0, 0, 0, 255};
    const Image *image = &texture->image;
    if (!image->rgba && !texture->texels)
        return (Bitmap){1, 1, {0, 0, 1, 1}, .bytes = BLACK};
    return (Bitmap){image->width,
                    image->height,
                    {0, 0, image->width, image->height},
                    .bytes = texture->texels ? nullptr : image->rgba,
                    .floats = texture->texels};
}

void sampler_update(Sampler *sampler, const Texture *texture, const Bitmap *bitmap) {
    Bitmap first = bitmap && (bitmap->bytes || bitmap->floats) ? *bitmap : bitmap_of(texture);
    bool is_flipped = texture->bottom_up && !bitmap;
    Level *level = sampler->levels;
    if (first.bytes && (const char *)first.bytes == level->texels && first.width == level->x.size &&
        first.height == level->y.size && texture->filter == sampler->filter &&
        texture->wrap == sampler->wrap && is_flipped == sampler->is_flipped)
        return;

    sampler_clear(sampler);
    sampler->filter = texture->filter;
    sampler->wrap = texture->wrap;
    sampler->has_floats = !first.bytes;
    sampler->is_flipped = is_flipped;
    sampler->mipmaps = texture->filter == FILTER_MIPMAP ? arena_new() : nullptr;
    *level = level_of(sampler, first.width, first.height, first.held,
                      first.bytes ? (const void *)first.bytes : first.floats);
    for (; sampler->mipmaps && MAX(level->x.size, level->y.size) > 1; level++)
        level[1] = halve(sampler, level);
    sampler->level_count = (int)(level - sampler->levels) + 1;
}
