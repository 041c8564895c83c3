// What the renderer's tests share. They use only the WGSL reader, so that they also run on Arm
// under emulation (tests/neon/run).
#pragma once

#include <math.h>

#include "cpu/renderer.h"
#include "support/reading.h"

#define EACH_KERNELS(kernels)                                                          \
    for (Kernels kernels = KERNELS_BASELINE; (kernels) <= KERNELS_AVX512; (kernels)++) \
        if (kernels_available(kernels))

// The body of an entry that has the position in `p`, with its lines as they are.
static inline Program *program_of(Arena *arena, const char *body) {
    return must_read_text(
        arena, "test.wgsl",
        arena_format(arena,
                     "@fragment fn main(@builtin(position) p: vec4f) -> @location(0) vec4f { %s }",
                     body));
}

// Samples the lattice twice: on the kernels, and on generated code, which must give the same.
static inline const float *sampled(Arena *arena, const Program *program, Kernels kernels,
                                   const Scene *scene, Lattice lattice, Log *log) {
    int count = lattice.columns * lattice.rows * 4;
    float *first = NEW_ARRAY(arena, float, count), *second = NEW_ARRAY(arena, float, count);
    Renderer *renderer = renderer_new(arena, program, kernels, log);
    assert_non_null(renderer);
    assert_true(renderer_sample(renderer, scene, lattice, first, log));
    renderer_optimize(renderer);
    assert_true(renderer_sample(renderer, scene, lattice, second, log));
    for (int i = 0; i < count; i++)
        if (!isnan(first[i]) || !isnan(second[i]))
            assert_memory_equal(&first[i], &second[i], sizeof(float));
    return first;
}

static inline Lattice every_pixel(const Scene *scene) {
    return lattice_over(scene, scene->width, scene->height);
}

// Within the tolerance, relatively for numbers above 1.
static inline bool is_near(double actual, double expected, double tolerance) {
    return actual == expected || (isnan(actual) && isnan(expected)) ||
           fabs(actual - expected) <= tolerance * CLAMP(fabs(expected), 1, FLT_MAX);
}
