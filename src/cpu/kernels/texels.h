// Bringing texels from memory into vectors, each lane from its own place.
#pragma once

#include "cpu/kernels/primitives.h"

typedef struct {
    Vector channels[4];
} Color;

#define EACH_CHANNEL(i) UNROLLED for (int i = 0; i < 4; i++)

typedef float Quad __attribute__((vector_size(16), aligned(4), may_alias));
typedef uint32_t Word __attribute__((aligned(1), may_alias));
typedef uint64_t WordPair __attribute__((aligned(1), may_alias));
typedef uint64_t WordPairs __attribute__((vector_size(VECTOR_BYTES)));

// Offsets are in bytes. They are read from memory one by one, since plain loads are quicker than
// the processors' own gathers.
INLINE const char *texel_of(const char *texels, const Uints *offsets, int lane) {
    return texels + ((const volatile uint32_t *)offsets)[lane];
}

// For each quad, the four floats of one of its lanes.
INLINE Vector gather_floats(const char *texels, const Uints *offsets, int lane) {
#define AT(first) (*(const Quad *)texel_of(texels, offsets, (first) + lane))
#if VECTOR_BYTES == 64
    Vector low = _mm512_insertf32x4(_mm512_castps128_ps512(AT(0)), AT(4), 1);
    return _mm512_insertf32x4(_mm512_insertf32x4(low, AT(8), 2), AT(12), 3);
#elif VECTOR_BYTES == 32
    return _mm256_set_m128(AT(4), AT(0));
#else
    return AT(0);
#endif
#undef AT
}

INLINE Uints gather_bytes(const char *texels, const Uints *offsets) {
#define WORD(lane) *(const Word *)texel_of(texels, offsets, lane)
#define AT(first, ...) WORD(first), WORD((first) + 1), WORD((first) + 2), WORD((first) + 3)
    return (Uints){EACH_QUAD(AT, )};
#undef AT
#undef WORD
}

// Each lane's texel and the one after it, with half the loads.
INLINE void gather_byte_pairs(const char *texels, const Uints *offsets, Uints pair[2]) {
#define WORDS(lane) *(const WordPair *)texel_of(texels, offsets, lane)
#define AT(first, lane) WORDS((first) + (lane)), WORDS((first) + (lane) + 1)
    Uints low = (Uints)(WordPairs){EACH_QUAD(AT, 0)}, high = (Uints)(WordPairs){EACH_QUAD(AT, 2)};
#undef AT
#undef WORDS
    pair[0] = QUAD_MERGE(low, high, 0, 2, 4, 6);
    pair[1] = QUAD_MERGE(low, high, 1, 3, 5, 7);
}

// A channel of packed bytes, which its `byte_scale` brings to between 0 and 1.
INLINE Vector byte_of(Uints texels, int channel) {
    return to_float((Vector)(texels >> channel / 3 * 24 & 255U << 8 * (channel % 3)));
}

INLINE float byte_scale(int channel) {
    return 1.0F / 255 / (float)(1 << 8 * (channel % 3));
}

INLINE Vector blend(Vector a, Vector b, Vector share) {
    return a + (b - a) * share;
}

// What a bilinear filter reads: the near row's near and far texels, then the far row's.
typedef struct {
    Uints corners[4];
    Vector across, down; // the shares of the far ones
} Taps;

INLINE Color read_floats(const char *texels, const Uints *offsets) {
    Color color;
    EACH_CHANNEL (lane)
        color.channels[lane] = gather_floats(texels, offsets, lane);
    transpose(color.channels);
    return color;
}

INLINE Color read_bytes(const char *texels, const Uints *offsets) {
    Uints packed = gather_bytes(texels, offsets);
    Color color;
    EACH_CHANNEL (i)
        color.channels[i] = byte_of(packed, i) * byte_scale(i);
    return color;
}

// The texels are blended whole, so that they are taken apart into channels only once.
INLINE Color blend_floats(const char *texels, const Taps *taps) {
    Vector across[4] = {taps->across, taps->across, taps->across, taps->across};
    Vector down[4] = {taps->down, taps->down, taps->down, taps->down};
    transpose(across);
    transpose(down);
    Color color;
    EACH_CHANNEL (lane) {
        Vector corners[4];
        EACH_CHANNEL (i)
            corners[i] = gather_floats(texels, &taps->corners[i], lane);
        color.channels[lane] = blend(blend(corners[0], corners[1], across[lane]),
                                     blend(corners[2], corners[3], across[lane]), down[lane]);
    }
    transpose(color.channels);
    return color;
}

// `channels` has a bit for each that is wanted.
INLINE Color blend_bytes(const char *texels, const Taps *taps, int channels) {
    Uints corners[4];
    if (IS_ANY((Vector)(taps->corners[1] - taps->corners[0] != 4))) {
        EACH_CHANNEL (i)
            corners[i] = gather_bytes(texels, &taps->corners[i]);
    } else {
        gather_byte_pairs(texels, &taps->corners[0], &corners[0]);
        gather_byte_pairs(texels, &taps->corners[2], &corners[2]);
    }
    Color color = {};
    EACH_CHANNEL (i) {
        if (!(channels >> i & 1))
            continue;
        Vector near = blend(byte_of(corners[0], i), byte_of(corners[1], i), taps->across);
        Vector far = blend(byte_of(corners[2], i), byte_of(corners[3], i), taps->across);
        color.channels[i] = blend(near, far, taps->down) * byte_scale(i);
    }
    return color;
}
