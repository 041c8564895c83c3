// Reading textures as OpenGL does: wrapping, bilinear filtering, and blending between mipmaps.
#pragma once

#include "ir/scene.h"

typedef float Texel __attribute__((vector_size(16), aligned(4)));

typedef Bitmap Level;

typedef struct {
    Texture texture; // as it was when the levels were made
    Level levels[32];
    int level_count;
    Arena *mipmaps;
} Sampler;

// Brings a sampler, zeroed at first, up to date with its texture, or with a bitmap in its place.
void sampler_update(Sampler *sampler, const Texture *texture, const Bitmap *bitmap);
void sampler_clear(Sampler *sampler);

Texel sampler_sample(const Sampler *sampler, float u, float v, float level);

// Zero outside the texture.
Texel sampler_fetch(const Sampler *sampler, int x, int y, int level);
