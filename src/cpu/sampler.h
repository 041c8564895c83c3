// A texture as the kernels read it: its levels, and how to filter and wrap them.
#pragma once

#include "base/limits.h"
#include "ir/scene.h"

// One direction of a level. Only the texels from `first` to `last` are in memory.
typedef struct {
    int size, first, last;
    int stride; // in bytes
} Axis;

typedef struct {
    Axis x, y;
    const char *texels; // RGBA
    uint32_t start;     // the offset of the texel that is first on both axes
} Level;

constexpr int MOST_LEVELS = 16;
static_assert(LIMIT_PICTURE_SIDE < 1 << MOST_LEVELS);

typedef struct {
    Filter filter;
    Wrap wrap;
    bool has_floats; // or else bytes
    bool is_flipped; // v = 0 is the last row in memory
    int level_count;
    Level levels[MOST_LEVELS];
    Arena *mipmaps;
} Sampler;

// Brings a sampler, zeroed at first, up to date with its texture, or with a bitmap in its place.
void sampler_update(Sampler *sampler, const Texture *texture, const Bitmap *bitmap);
void sampler_clear(Sampler *sampler);
