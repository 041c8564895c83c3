// Texture filtering and mipmaps.
#include "cpu/sampler.h"

#include <math.h>

typedef uint8_t TexelBytes __attribute__((vector_size(4), aligned(1)));
typedef int32_t TexelInts __attribute__((vector_size(16)));

static inline Texel texel_at(const Level *level, int x, int row) {
    const Rect *held = &level->held;
    x = CLAMP(x - held->x, 0, held->width - 1);
    row = CLAMP(row - held->y, 0, held->height - 1);
    size_t at = ((size_t)row * held->width + x) * 4;
    if (!level->bytes)
        return *(const Texel *)(level->floats + at);
    TexelInts bytes = __builtin_convertvector(*(const TexelBytes *)(level->bytes + at), TexelInts);
    return __builtin_convertvector(bytes, Texel) / 255;
}

static inline int wrap_index(Wrap wrap, int index, int size) {
    if (index >= 0 && index < size)
        return index;
    if (wrap == WRAP_CLAMP)
        return index < 0 ? 0 : size - 1;
    int period = wrap == WRAP_MIRROR ? 2 * size : size;
    index %= period;
    index += index < 0 ? period : 0;
    return index < size ? index : period - 1 - index;
}

static inline int row_at(const Texture *texture, const Level *level, int y) {
    y = wrap_index(texture->wrap, y, level->height);
    return texture->bottom_up ? level->height - 1 - y : y;
}

// The texel that a coordinate falls in, and how far into it. NaN and huge ones fall in the first.
static inline int split(float coordinate, float *fraction) {
    coordinate = fabsf(coordinate) < 1e9F ? coordinate : coordinate > 0 ? 1e9F : 0;
    int whole = (int)coordinate;
    whole -= (float)whole > coordinate;
    *fraction = coordinate - (float)whole;
    return whole;
}

static inline Texel blend(Texel a, Texel b, float share) {
    return share == 0 ? a : a + (b - a) * share;
}

static Texel filter_level(const Texture *texture, const Level *level, float u, float v) {
    float centre = texture->filter == FILTER_NEAREST ? 0 : 0.5F, across, down;
    int x = split(u * (float)level->width - centre, &across);
    int y = split(v * (float)level->height - centre, &down);
    int left = wrap_index(texture->wrap, x, level->width), top = row_at(texture, level, y);
    if (texture->filter == FILTER_NEAREST)
        return texel_at(level, left, top);
    int right = wrap_index(texture->wrap, x + 1, level->width);
    int bottom = row_at(texture, level, y + 1);
    return blend(blend(texel_at(level, left, top), texel_at(level, right, top), across),
                 blend(texel_at(level, left, bottom), texel_at(level, right, bottom), across),
                 down);
}

Texel sampler_sample(const Sampler *sampler, float u, float v, float level) {
    float last = (float)(sampler->level_count - 1), share;
    int finer = split(level > 0 ? MIN(level, last) : 0, &share);
    Texel texel = filter_level(&sampler->texture, &sampler->levels[finer], u, v);
    if (share == 0)
        return texel;
    return blend(texel, filter_level(&sampler->texture, &sampler->levels[finer + 1], u, v), share);
}

Texel sampler_fetch(const Sampler *sampler, int x, int y, int level) {
    if (level < 0 || level >= sampler->level_count)
        return (Texel){};
    const Level *chosen = &sampler->levels[level];
    if (x < 0 || x >= chosen->width || y < 0 || y >= chosen->height)
        return (Texel){};
    return texel_at(chosen, x, row_at(&sampler->texture, chosen, y));
}

// Drivers make each mipmap by drawing the last one at half the size, with bilinear filtering.
static Level halve(Arena *arena, const Level *source) {
    static const Texture HOW = {.filter = FILTER_LINEAR, .wrap = WRAP_CLAMP};
    int width = MAX(source->width / 2, 1), height = MAX(source->height / 2, 1);
    TexelBytes *bytes = source->bytes ? NEW_ARRAY(arena, TexelBytes, width * height) : nullptr;
    Texel *floats = source->bytes ? nullptr : NEW_ARRAY(arena, Texel, width * height);
    for (int y = 0; y < height; y++) {
        for (int x = 0; x < width; x++) {
            Texel texel = filter_level(&HOW, source, (x + 0.5F) / width, (y + 0.5F) / height);
            if (floats)
                floats[y * width + x] = texel;
            else
                bytes[y * width + x] = __builtin_convertvector(
                    __builtin_convertvector(texel * 255 + 0.5F, TexelInts), TexelBytes);
        }
    }
    return (Level){
        width, height, {0, 0, width, height}, (const uint8_t *)bytes, (const float *)floats};
}

void sampler_clear(Sampler *sampler) {
    g_clear_pointer(&sampler->mipmaps, arena_free);
}

void sampler_update(Sampler *sampler, const Texture *texture, const Bitmap *bitmap) {
    static const uint8_t BLACK[4] = {0, 0, 0, 255};
    const Image *image = &texture->image;
    Level first = {image->width,
                   image->height,
                   {0, 0, image->width, image->height},
                   texture->texels ? nullptr : image->rgba,
                   texture->texels};
    first = bitmap ? *bitmap : first;
    if (!first.bytes && !first.floats)
        first = (Level){1, 1, {0, 0, 1, 1}, BLACK, nullptr};

    const Level *old = &sampler->levels[0];
    bool is_same = first.bytes && first.bytes == old->bytes && first.width == old->width &&
                   first.height == old->height && texture->filter == sampler->texture.filter;
    sampler->texture = *texture;
    sampler->texture.bottom_up &= !bitmap;
    if (is_same)
        return;

    sampler_clear(sampler);
    sampler->mipmaps = texture->filter == FILTER_MIPMAP ? arena_new() : nullptr;
    Level *level = sampler->levels;
    for (*level = first; sampler->mipmaps && MAX(level->width, level->height) > 1; level++)
        level[1] = halve(sampler->mipmaps, level);
    sampler->level_count = (int)(level - sampler->levels) + 1;
}
