// libvips' vertical pass uses SIMD and its horizontal pass does not, so that one is done here.
#include "host/native/shrink.h"

#include <math.h>
#include <stdint.h>

constexpr int CHANNELS = 3;
constexpr int LOBES = 3;

// One pixel, and a spare lane that overlaps the next.
typedef float Lanes __attribute__((vector_size(16), aligned(4), may_alias));

// Each output pixel is a weighted sum of `taps` input pixels in a row.
typedef struct {
    int taps;
    int *first;
    float *weights;
} Filter;

bool shrink_suits(VipsImage *image) {
    return image->Bands == CHANNELS && image->BandFmt == VIPS_FORMAT_UCHAR;
}

static double lanczos(double x) {
    double angle = G_PI * x;
    if (fabs(x) >= LOBES)
        return 0;
    return x == 0 ? 1 : LOBES * sin(angle) * sin(angle / LOBES) / (angle * angle);
}

static Filter make_filter(Arena *arena, int from, int to) {
    double step = (double)from / to;
    Filter filter = {.taps = MIN(from, (int)ceil(2 * LOBES * step))};
    filter.first = NEW_ARRAY(arena, int, to);
    filter.weights = NEW_ARRAY(arena, float, (size_t)to *filter.taps);
    for (int x = 0; x < to; x++) {
        double center = (x + 0.5) * step - 0.5;
        filter.first[x] = CLAMP((int)ceil(center - LOBES * step), 0, from - filter.taps);
        float *weights = filter.weights + (size_t)x * filter.taps, total = 0;
        for (int tap = 0; tap < filter.taps; tap++)
            total += weights[tap] = (float)lanczos((filter.first[x] + tap - center) / step);
        for (int tap = 0; tap < filter.taps; tap++)
            weights[tap] /= total;
    }
    return filter;
}

// Two rows at once, which share the weights and hide each other's latency.
static void filter_rows(const Filter *filter, const float *in, size_t in_stride, float *out,
                        size_t out_stride, int width) {
    const float *weight = filter->weights;
    for (int x = 0; x < width; x++, out += CHANNELS) {
        const float *pixel = in + filter->first[x] * CHANNELS;
        Lanes upper = {}, lower = {};
        for (int tap = 0; tap < filter->taps; tap++, weight++, pixel += CHANNELS) {
            upper += *weight * *(const Lanes *)pixel;
            lower += *weight * *(const Lanes *)(pixel + in_stride);
        }
        *(Lanes *)out = upper;
        *(Lanes *)(out + out_stride) = lower;
    }
}

static void to_floats(const uint8_t *restrict bytes, float *restrict floats, size_t count) {
#pragma omp simd
    for (size_t i = 0; i < count; i++)
        floats[i] = bytes[i];
}

static void to_bytes(const float *restrict floats, uint8_t *restrict bytes, size_t count) {
    const float HALF = 0.5f; // rounds, wherever the result is not clamped away
#pragma omp simd
    for (size_t i = 0; i < count; i++) {
        int16_t rounded = (int16_t)(floats[i] + HALF);
        rounded = MAX(rounded, 0);
        bytes[i] = (uint8_t)MIN(rounded, 255);
    }
}

static void narrow(VipsImage *wide, VipsImage *narrowed) {
    g_autoptr(Arena) arena = arena_new();
    Filter filter = make_filter(arena, wide->Xsize, narrowed->Xsize);
    size_t in_count = VIPS_IMAGE_N_ELEMENTS(wide), out_count = VIPS_IMAGE_N_ELEMENTS(narrowed);
    size_t in_stride = in_count + 1, out_stride = out_count + 1;
    float *in = NEW_ARRAY(arena, float, 2 * in_stride),
          *out = NEW_ARRAY(arena, float, 2 * out_stride);
    for (int y = 0; y < wide->Ysize; y += 2) {
        int rows = MIN(2, wide->Ysize - y);
        for (int row = 0; row < rows; row++)
            to_floats(wide->data + (y + row) * in_count, in + row * in_stride, in_count);
        filter_rows(&filter, in, in_stride, out, out_stride, narrowed->Xsize);
        for (int row = 0; row < rows; row++)
            to_bytes(out + row * out_stride, narrowed->data + (y + row) * out_count, out_count);
    }
}

VipsImage *shrink(Arena *arena, VipsImage *image, Size size) {
    g_autoptr(Arena) scratch = arena_new();
    VipsImage **lowered = libvips_stage(scratch);
    if (VIPS(resize)(image, lowered, 1, "vscale", (double)size.height / image->Ysize, nullptr))
        return nullptr;
    VipsImage *wide = libvips_own(scratch, VIPS(image_copy_memory)(*lowered));
    VipsImage *narrowed = libvips_own(arena, VIPS(image_new_memory)());
    if (!wide || VIPS(image_pipelinev)(narrowed, VIPS_DEMAND_STYLE_ANY, wide, nullptr))
        return nullptr;
    narrowed->Xsize = size.width;
    if (VIPS(image_write_prepare)(narrowed))
        return nullptr;
    narrow(wide, narrowed);
    return narrowed;
}
