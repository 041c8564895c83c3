#include "measure/check/colors.h"

#include <math.h>
#include <string.h>

#include "base/color.h"

// More than rounding or dither: beyond 1, and between two colours.
constexpr float BLOWN_OUT = 1.02f;
constexpr int FLAT = 2;

constexpr int WIDEST_PATCH = 16;
constexpr int MOST_MOVES = 8;

typedef struct {
    const Frame *frame;
    Lattice lattice;
    float (*samples)[4];
    int count;
} Shaded;

static bool shade(Arena *arena, const Frame *frame, Lattice lattice, Shaded *shaded) {
    int count = lattice.columns * lattice.rows;
    *shaded = (Shaded){frame, lattice, arena_alloc(arena, count * sizeof(float[4])), count};
    return frame_sample(frame, lattice, shaded->samples);
}

static Spot spot_at(const Shaded *shaded, int sample) {
    return lattice_spot(&shaded->frame->scene, shaded->lattice, sample);
}

// Text that is not opaque takes on some of its background.
static float text_luminance(const Probe *probe, const float text[4], const uint8_t background[3]) {
    uint8_t mixed[3];
    for (int i = 0; i < 3; i++)
        mixed[i] = (uint8_t)(text[i] * text[3] * 255 + (float)background[i] * (1 - text[3]) + 0.5f);
    return probe_luminance(probe, mixed);
}

// Returns whether it found less contrast than the sight had.
static bool lower_contrast(const Shaded *shaded, const float text[4], Sight *sight) {
    const Probe *probe = shaded->frame->probe;
    int worst = -1;
    for (int i = 0; i < shaded->count; i++) {
        uint8_t rgb[3];
        probe_shown(&shaded->frame->scene, shaded->samples[i], rgb);
        float ratio = color_contrast(text_luminance(probe, text, rgb), probe_luminance(probe, rgb));
        if (ratio < sight->contrast) {
            sight->contrast = ratio;
            memcpy(sight->background, rgb, sizeof rgb);
            worst = i;
        }
    }
    sight->faintest = worst < 0 ? sight->faintest : spot_at(shaded, worst);
    return worst >= 0;
}

static void find_nan(const Shaded *shaded, Sight *sight) {
    for (int i = 0; i < shaded->count && !sight->has_nan; i++) {
        const float *sample = shaded->samples[i];
        sight->has_nan = isunordered(sample[0], sample[1]) || isunordered(sample[2], sample[3]);
        if (sight->has_nan)
            sight->nan = spot_at(shaded, i);
    }
}

static void find_extremes(const Shaded *shaded, Sight *sight) {
    int blown_out = 0, brightest = 0;
    float peak = 0;
    uint8_t first[3];
    probe_shown(&shaded->frame->scene, shaded->samples[0], first);
    sight->is_flat = true;
    for (int i = 0; i < shaded->count; i++) {
        const float *sample = shaded->samples[i];
        float brightness = MAX(MAX(sample[0], sample[1]), sample[2]);
        blown_out += brightness > BLOWN_OUT;
        brightest = brightness > peak ? i : brightest;
        peak = MAX(brightness, peak);
        if (!sight->is_flat)
            continue;
        uint8_t rgb[3];
        probe_shown(&shaded->frame->scene, sample, rgb);
        for (int channel = 0; channel < 3; channel++)
            sight->is_flat &= abs(rgb[channel] - first[channel]) <= FLAT;
    }
    sight->blown_out = (double)blown_out / shaded->count;
    sight->brightest = spot_at(shaded, brightest);
}

// Shades every pixel around a spot, and moves on for as long as the contrast falls.
static bool descend(Arena *arena, const Frame *frame, Spot spot, int side, const float *text,
                    Sight *sight) {
    for (int move = 0; move < MOST_MOVES; move++) {
        Shaded patch;
        if (!shade(arena, frame, lattice_around(&frame->scene, spot.x, spot.y, side), &patch))
            return false;
        find_nan(&patch, sight);
        if (!text || !lower_contrast(&patch, text, sight))
            break;
        spot = sight->faintest;
    }
    return true;
}

bool look_at_colors(const Frame *frame, Lattice lattice, const Spot *aim, const float *text,
                    Sight *sight) {
    g_autoptr(Arena) arena = arena_new();
    Shaded all;
    if (!shade(arena, frame, lattice, &all))
        return false;
    *sight = (Sight){.samples = all.count, .contrast = INFINITY};
    find_extremes(&all, sight);
    find_nan(&all, sight);

    // Derivatives blur samples that are far apart, so those only say where to start.
    Sight rough = *sight;
    if (text)
        lower_contrast(&all, text, &rough);
    int side = CLAMP((int)sqrt(all.count) / 8 * 4, 4, WIDEST_PATCH);
    return (!aim || descend(arena, frame, *aim, WIDEST_PATCH, text, sight)) &&
           (!text || descend(arena, frame, rough.faintest, side, text, sight));
}
