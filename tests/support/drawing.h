// Small pictures of programs, and of what scrim reads back from its own writers.
#pragma once

#include "cpu/renderer.h"
#include "support/reading.h"
#include "write/write.h"

constexpr int PICTURE_SIDE = 8;
constexpr int PICTURE_BYTES = 4 * PICTURE_SIDE * PICTURE_SIDE;

// Sampled on a lattice, so that a small picture shows all of a scene of any size. Kernels that are
// named also get generated code, where there is any.
static inline bool draw_picture(Arena *arena, const Program *program, const Scene *scene,
                                Kernels kernels, uint8_t picture[PICTURE_BYTES], Log *log) {
    Renderer *renderer = renderer_new(arena, program, kernels, log);
    Lattice lattice = lattice_over(scene, PICTURE_SIDE, PICTURE_SIDE);
    if (renderer && kernels != KERNELS_BEST)
        renderer_optimize(renderer);
    return renderer && renderer_draw(renderer, scene, lattice, picture, log);
}

static inline Program *read_back(Arena *arena, const Program *program, Language language,
                                 Log *log) {
    const char *text = write_shader(arena, program, (WriteOptions){.language = language});
    return read_text(arena, language == LANGUAGE_WGSL ? "written.wgsl" : "written.frag", text, log);
}

static inline bool pictures_agree(const uint8_t *one, const uint8_t *other) {
    for (int i = 0; i < PICTURE_BYTES; i++)
        if (ABS(one[i] - other[i]) > 1)
            return false;
    return true;
}

// How many seeded cases to try, and the first seed: SCRIM_SEEDS and SCRIM_FIRST_SEED, if set.
static inline guint32 number_from(const char *variable, guint32 usual) {
    return g_getenv(variable) ? (guint32)g_ascii_strtoull(g_getenv(variable), nullptr, 10) : usual;
}

#define EACH_SEED(seed, usual_count)                                     \
    for (guint32 seed = number_from("SCRIM_FIRST_SEED", 1),              \
                 end = (seed) + number_from("SCRIM_SEEDS", usual_count); \
         (seed) < end; (seed)++)
