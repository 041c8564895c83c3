// Reading textures as OpenGL does, a vector of lanes at a time: wrapping, bilinear filtering, and
// blending between mipmaps.
#pragma once

#include "cpu/kernels/routines.h"

#include "cpu/kernels/formulas.h"

typedef struct {
    Vector channels[4];
} Color;

constexpr float BYTE_SCALE = 1.0F / 255;

#define EACH_CHANNEL(i) UNROLLED for (int i = 0; i < 4; i++)

// The bytes from a level's texels to each lane's. They are read back one by one, since plain loads
// are quicker than the processors' own gathers.
typedef union {
    Uints vector;
    volatile uint32_t lanes[VECTOR_LANES];
} Offsets;

typedef float Quad __attribute__((vector_size(16), aligned(4), may_alias));
typedef uint32_t Word __attribute__((aligned(1), may_alias));
typedef uint64_t WordPair __attribute__((aligned(1), may_alias));
typedef uint64_t WordPairs __attribute__((vector_size(VECTOR_BYTES)));

// For each quad, the four floats of one of its lanes.
INLINE Vector gather_floats(const char *texels, const Offsets *offsets, int lane) {
#define AT(first) (*(const Quad *)(texels + offsets->lanes[(first) + lane]))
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

INLINE Uints gather_bytes(const char *texels, Uints at) {
    Offsets offsets = {at};
#define WORD(lane) *(const Word *)(texels + offsets.lanes[lane])
#define AT(first, ...) WORD(first), WORD((first) + 1), WORD((first) + 2), WORD((first) + 3)
    return (Uints){EACH_QUAD(AT, )};
#undef AT
#undef WORD
}

// Each lane's texel and the one after it, with half the loads.
INLINE void gather_byte_pairs(const char *texels, Uints at, Uints pair[2]) {
    Offsets offsets = {at};
#define WORDS(lane) *(const WordPair *)(texels + offsets.lanes[lane])
#define AT(first, lane) WORDS((first) + (lane)), WORDS((first) + (lane) + 1)
    Uints low = (Uints)(WordPairs){EACH_QUAD(AT, 0)}, high = (Uints)(WordPairs){EACH_QUAD(AT, 2)};
#undef AT
#undef WORDS
    pair[0] = QUAD_MERGE(low, high, 0, 2, 4, 6);
    pair[1] = QUAD_MERGE(low, high, 1, 3, 5, 7);
}

INLINE Vector byte_of(Uints texels, int channel) {
    return to_float((Vector)(texels >> 8 * channel & 255));
}

INLINE Vector blend(Vector a, Vector b, Vector share) {
    return mul_add(b - a, share, a);
}

INLINE Uints offset_along(const Axis *axis, Ints index) {
    Vector held = min_int(max_int((Vector)index, bits(axis->first)), bits(axis->last));
    return ((Uints)held - (uint32_t)axis->first) * (uint32_t)axis->stride;
}

INLINE Color read_texels(const Sampler *sampler, const Level *level, Uints at) {
    Color color;
    if (sampler->has_floats) {
        Offsets offsets = {at};
        EACH_CHANNEL (lane)
            color.channels[lane] = gather_floats(level->texels, &offsets, lane);
        transpose(color.channels);
    } else {
        Uints texels = gather_bytes(level->texels, at);
        EACH_CHANNEL (i)
            color.channels[i] = byte_of(texels, i) * BYTE_SCALE;
    }
    return color;
}

// Along one axis, the texels on either side of each lane's coordinate.
typedef struct {
    Uints near, far; // as offsets
    Vector share;    // of the far one
} Taps;

// The texels are blended whole, so that they are taken apart into channels only once.
INLINE Color blend_floats(const Level *level, Taps x, Taps y) {
    Offsets corners[4] = {{y.near + x.near}, {y.near + x.far}, {y.far + x.near}, {y.far + x.far}};
    Vector across[4] = {x.share, x.share, x.share, x.share};
    Vector down[4] = {y.share, y.share, y.share, y.share};
    transpose(across);
    transpose(down);
    Color color;
    EACH_CHANNEL (lane) {
        Vector texels[4];
        EACH_CHANNEL (corner)
            texels[corner] = gather_floats(level->texels, &corners[corner], lane);
        color.channels[lane] = blend(blend(texels[0], texels[1], across[lane]),
                                     blend(texels[2], texels[3], across[lane]), down[lane]);
    }
    transpose(color.channels);
    return color;
}

INLINE Color blend_bytes(const Level *level, Taps x, Taps y, int channels) {
    Uints rows[2] = {y.near, y.far}, texels[2][2];
    bool are_adjacent = !IS_ANY((Vector)(x.far - x.near != 4));
    UNROLLED for (int i = 0; i < 2; i++) {
        if (are_adjacent) {
            gather_byte_pairs(level->texels, rows[i] + x.near, texels[i]);
        } else {
            texels[i][0] = gather_bytes(level->texels, rows[i] + x.near);
            texels[i][1] = gather_bytes(level->texels, rows[i] + x.far);
        }
    }
    Color color = {};
    EACH_CHANNEL (i) {
        if (!(channels >> i & 1))
            continue;
        Vector near = blend(byte_of(texels[0][0], i), byte_of(texels[0][1], i), x.share);
        Vector far = blend(byte_of(texels[1][0], i), byte_of(texels[1][1], i), x.share);
        color.channels[i] = blend(near, far, y.share) * BYTE_SCALE;
    }
    return color;
}

// From 0 to 1, with NaN as 0.
INLINE Vector wrap_coordinate(Wrap wrap, Vector at) {
    if (wrap == WRAP_REPEAT)
        at -= round_down(at);
    else if (wrap == WRAP_MIRROR)
        at = magnitude(at - 2 * round_even(at * 0.5F));
    return lesser(greater(at, number(0)), number(1));
}

INLINE Taps taps_along(const Sampler *sampler, const Axis *axis, Vector at) {
    float size = (float)axis->size;
    if (sampler->filter == FILTER_NEAREST)
        return (Taps){.near = offset_along(axis, (Ints)to_int(at * size))};

    // A coordinate that misses a texel's centre only by rounding reads that texel alone, as on a
    // GPU.
    Vector texel = at * size - 0.5F, whole = round_down(texel + size * 0x1p-22F);
    Vector share = texel - whole;
    Ints near = (Ints)to_int(whole), far = near + 1;
    if (sampler->wrap == WRAP_REPEAT) {
        near += (near < 0) & axis->size;
        far &= far != axis->size;
    }
    return (Taps){offset_along(axis, near), offset_along(axis, far),
                  bit_and(share, less(number(size * 0x1p-22F), share))};
}

INLINE Color filter_level(const Sampler *sampler, const Level *level, Vector u, Vector v,
                          int channels) {
    Taps x = taps_along(sampler, &level->x, u), y = taps_along(sampler, &level->y, v);
    y.near += level->start;
    y.far += level->start;
    if (!IS_ANY(less(number(0), x.share + y.share)))
        return read_texels(sampler, level, y.near + x.near);
    return sampler->has_floats ? blend_floats(level, x, y) : blend_bytes(level, x, y, channels);
}

INLINE uint32_t union_of(Uints sets) {
    uint32_t all = 0;
    for (int lane = 0; lane < VECTOR_LANES; lane++)
        all |= sets[lane];
    return all;
}

// Each level that some lane needs is read for all of them, and weighed by how near it is to theirs.
INLINE Color filter_levels(const Sampler *sampler, Vector u, Vector v, Vector level, int channels) {
    level = lesser(greater(level, number(0)), number((float)(sampler->level_count - 1)));
    uint32_t needed = union_of((Uints)bits(1) << (Uints)to_int(level) |
                               (Uints)bits(1) << (Uints)to_int(round_up(level)));
    Color sum = {};
    for (; needed; needed &= needed - 1) {
        int index = __builtin_ctz(needed);
        Color color = filter_level(sampler, &sampler->levels[index], u, v, channels);
        Vector weight = 1 - magnitude(level - (float)index);
        EACH_CHANNEL (i)
            sum.channels[i] += bit_and(color.channels[i] * weight, less(number(0), weight));
    }
    return sum;
}

// GPUs choose one level for the whole quad, from its steps at the corner nearest the origin.
INLINE Vector implied_level(const Level *first, Origin origin, Vector u, Vector v) {
    Vector across = {}, down = {};
    UNROLLED for (int i = 0; i < 2; i++) {
        Vector at = i ? v : u, size = number((float)(i ? first->y.size : first->x.size));
        Vector row = origin == ORIGIN_TOP_LEFT ? quad_top(at) : quad_bottom(at);
        Vector step_x = (quad_right(row) - quad_left(row)) * size;
        Vector step_y = (quad_top(quad_left(at)) - quad_bottom(quad_left(at))) * size;
        across += step_x * step_x;
        down += step_y * step_y;
    }
    return logarithm(maximum(across, down)) * 0.5F;
}

INLINE Vector part_of(const uint32_t *lanes, int part) {
    return ((const Vector *)lanes)[part];
}

INLINE void put_color(Call call, int part, Color color) {
    EACH_CHANNEL (i)
        ((Vector *)call.result)[i * PARTS + part] = color.channels[i];
}

INLINE void filter_group(Call call, bool implies_level) {
    Lookup lookup = call.instruction->lookup;
    const Sampler *sampler = &call.machine->samplers[lookup.texture];
    for (int part = 0; part < PARTS; part++) {
        Vector u = part_of(call.a, part), v = part_of(call.b, part), level = {};
        if (sampler->level_count > 1) {
            level = part_of(call.c, part);
            if (implies_level)
                level += implied_level(sampler->levels, lookup.origin, u, v);
        }
        u = wrap_coordinate(sampler->wrap, u);
        v = wrap_coordinate(sampler->wrap, v);
        if (IS_ANY(less(number(0), level)))
            put_color(call, part, filter_levels(sampler, u, v, level, lookup.channels));
        else
            put_color(call, part, filter_level(sampler, sampler->levels, u, v, lookup.channels));
    }
}

INLINE void sample(Call call) {
    filter_group(call, true);
}

INLINE void sample_level(Call call) {
    filter_group(call, false);
}

// Zero outside the texture.
INLINE void fetch(Call call) {
    const Sampler *sampler = &call.machine->samplers[call.instruction->lookup.texture];
    for (int part = 0; part < PARTS; part++) {
        Uints x = (Uints)part_of(call.a, part), y = (Uints)part_of(call.b, part);
        Ints wanted = (Ints)part_of(call.c, part);
        Color sum = {};
        for (int index = 0; index < sampler->level_count && IS_ANY((Vector)(wanted >= index));
             index++) {
            const Level *level = &sampler->levels[index];
            Ints is_here =
                (wanted == index) & (x < (uint32_t)level->x.size) & (y < (uint32_t)level->y.size);
            if (!IS_ANY((Vector)is_here))
                continue;
            Uints at = offset_along(&level->x, (Ints)x) + offset_along(&level->y, (Ints)y);
            Color color = read_texels(sampler, level, at + level->start);
            EACH_CHANNEL (i)
                sum.channels[i] = choose(sum.channels[i], color.channels[i], (Vector)is_here);
        }
        put_color(call, part, sum);
    }
}
