// Reading textures as OpenGL does: wrapping, bilinear filtering, and blending between mipmaps.
//
// A lookup is one long chain of dependent steps. So each stage runs over all the batch's vectors
// before the next begins, which lets the processor overlap them.
#pragma once

#include "cpu/kernels/routines.h"
#include "cpu/kernels/texels.h"

#include "cpu/kernels/formulas.h"

constexpr int BATCH_VECTORS = BATCH_GROUPS * PARTS;

// Vector `index` of a slot, counting through the active groups.
INLINE Vector *vector_in(const char *slots, Slot slot, const ActiveList *active, int index) {
    return (Vector *)slot_in(slots, slot, active->frames[index / PARTS]) + index % PARTS;
}

INLINE Uints offset_along(Axis axis, Ints index) {
    Vector held = min_int(max_int((Vector)index, bits(axis.first)), bits(axis.last));
    return ((Uints)held - (uint32_t)axis.first) * (uint32_t)axis.stride;
}

// From 0 to 1, with NaN as 0.
INLINE Vector wrap_coordinate(Wrap wrap, Vector at) {
    if (wrap == WRAP_REPEAT)
        at -= round_down(at);
    else if (wrap == WRAP_MIRROR)
        at = magnitude(at - 2 * round_even(at * 0.5F));
    return lesser(greater(at, number(0)), number(1));
}

// Along one axis, the offsets of the texels on either side of a coordinate.
typedef struct {
    Uints near, far;
    Vector share; // of the far one
} Straddle;

INLINE Straddle straddle(Axis axis, Wrap wrap, Vector at) {
    // A coordinate that misses a texel's centre only by rounding reads that texel alone, as on a
    // GPU.
    Vector size = number((float)axis.size), slack = size * 0x1p-22F;
    Vector texel = at * size - 0.5F, whole = round_down(texel + slack);
    Vector share = texel - whole;
    Ints near = (Ints)to_int(whole), far = near + 1;
    if (wrap == WRAP_REPEAT) {
        near += (near < 0) & axis.size;
        far &= far != MAX(axis.size, axis.last + 1);
    }
    return (Straddle){offset_along(axis, near), offset_along(axis, far),
                      bit_and(share, less(slack, share))};
}

// One vector of a lookup.
typedef struct {
    Vector u, v, level;
    Vector *texel;   // where its first channel goes
    uint32_t levels; // a bit for each that some lane needs
} Request;

// Returns whether any texels are to be blended.
INLINE bool find_taps(const Sampler *sampler, Level level, const Request *request, Taps *taps) {
    if (sampler->filter == FILTER_NEAREST) {
        taps->corners[0] = offset_along(level.x, (Ints)to_int(request->u * (float)level.x.size)) +
                           offset_along(level.y, (Ints)to_int(request->v * (float)level.y.size)) +
                           level.start;
        return false;
    }
    Straddle x = straddle(level.x, sampler->wrap, request->u);
    Straddle y = straddle(level.y, sampler->wrap, request->v);
    EACH_CHANNEL (i)
        taps->corners[i] = (i % 2 ? x.far : x.near) + (i / 2 ? y.far : y.near) + level.start;
    taps->across = x.share;
    taps->down = y.share;
    return IS_ANY(less(number(0), x.share + y.share));
}

INLINE Color read_texels(const Sampler *sampler, const char *texels, const Uints *offsets) {
    return sampler->has_floats ? read_floats(texels, offsets) : read_bytes(texels, offsets);
}

// A level is read for all of a request's lanes, and weighed by how near it is to each one's own.
INLINE void add_level(const Request *request, int index, Color color) {
    if (request->levels != 1U << index) {
        bool is_first = __builtin_ctz(request->levels) == index;
        Vector weight = 1 - magnitude(request->level - (float)index);
        EACH_CHANNEL (i)
            color.channels[i] = bit_and(color.channels[i] * weight, less(number(0), weight)) +
                                (is_first ? number(0) : request->texel[i * PARTS]);
    }
    EACH_CHANNEL (i)
        request->texel[i * PARTS] = color.channels[i];
}

static void filter_level(const Sampler *sampler, int index, const Request *requests, int count,
                         int channels) {
    const Level level = sampler->levels[index];
    Taps taps[BATCH_VECTORS];
    bool blends[BATCH_VECTORS];
    for (int i = 0; i < count; i++)
        blends[i] =
            requests[i].levels >> index & 1 && find_taps(sampler, level, &requests[i], &taps[i]);
    for (int i = 0; i < count; i++)
        if (requests[i].levels >> index & 1)
            add_level(&requests[i], index,
                      !blends[i]            ? read_texels(sampler, level.texels, taps[i].corners)
                      : sampler->has_floats ? blend_floats(level.texels, &taps[i])
                                            : blend_bytes(level.texels, &taps[i], channels));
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

INLINE uint32_t union_of(Uints sets) {
    uint32_t all = 0;
    for (int lane = 0; lane < VECTOR_LANES; lane++)
        all |= sets[lane];
    return all;
}

INLINE void choose_levels(Request *request, Vector level, int level_count) {
    if (!IS_ANY(less(number(0), level)))
        return;
    request->level = lesser(greater(level, number(0)), number((float)(level_count - 1)));
    request->levels = union_of((Uints)shift_left(bits(1), to_int(request->level)) |
                               (Uints)shift_left(bits(1), to_int(round_up(request->level))));
}

static void run_sample(const Machine *machine, const Instruction *instruction,
                       const ActiveList *active) {
    const Instruction own = *instruction;
    const Sampler *sampler = &machine->samplers[own.lookup.texture];
    const char *slots = machine->slots;
    Request requests[BATCH_VECTORS];
    int count = active->count * PARTS;
    uint32_t levels = 0;
    for (int i = 0; i < count; i++) {
        Request *request = &requests[i];
        Vector u = *vector_in(slots, own.args[0], active, i);
        Vector v = *vector_in(slots, own.args[1], active, i);
        request->u = wrap_coordinate(sampler->wrap, u);
        request->v = wrap_coordinate(sampler->wrap, v);
        request->texel = vector_in(slots, own.result, active, i);
        request->levels = 1;
        if (sampler->level_count > 1) {
            Vector level = *vector_in(slots, own.args[2], active, i);
            if (own.lookup.implies_level)
                level += implied_level(sampler->levels, own.lookup.origin, u, v);
            choose_levels(request, level, sampler->level_count);
        }
        levels |= request->levels;
    }
    for (; levels; levels &= levels - 1)
        filter_level(sampler, __builtin_ctz(levels), requests, count, own.lookup.channels);
}

// Zero outside the texture.
static void run_fetch(const Machine *machine, const Instruction *instruction,
                      const ActiveList *active) {
    const Instruction own = *instruction;
    const Sampler *sampler = &machine->samplers[own.lookup.texture];
    const char *slots = machine->slots;
    int count = active->count * PARTS;
    Ints is_deeper = (Ints)bits(UINT32_MAX);
    for (int index = 0; index < sampler->level_count && IS_ANY((Vector)is_deeper); index++) {
        const Level level = sampler->levels[index];
        Uints offsets[BATCH_VECTORS];
        Ints is_here[BATCH_VECTORS];
        is_deeper = (Ints){};
        for (int i = 0; i < count; i++) {
            Ints x = (Ints)*vector_in(slots, own.args[0], active, i);
            Ints y = (Ints)*vector_in(slots, own.args[1], active, i);
            Ints wanted = (Ints)*vector_in(slots, own.args[2], active, i);
            offsets[i] = offset_along(level.x, x) + offset_along(level.y, y) + level.start;
            is_here[i] = (wanted == index) & ((Uints)x < (uint32_t)level.x.size) &
                         ((Uints)y < (uint32_t)level.y.size);
            is_deeper |= wanted > index;
        }
        for (int i = 0; i < count; i++) {
            Vector *texel = vector_in(slots, own.result, active, i);
            Color color = read_texels(sampler, level.texels, &offsets[i]);
            EACH_CHANNEL (j)
                texel[j * PARTS] = choose(index ? texel[j * PARTS] : number(0), color.channels[j],
                                          (Vector)is_here[i]);
        }
    }
}
