#include "rewrite/portable/trial.h"

#include <math.h>
#include <stdlib.h>

#include "cpu/renderer.h"

constexpr int COLUMNS = 48;
constexpr int ROWS = 28;
constexpr int BYTES = COLUMNS * ROWS * 4;
constexpr int SAME_DECIBELS = 45;
// Two draws of the same noise are not this far apart, as a ratio and in levels of 255.
constexpr int ROUGHER_BY_FACTOR = 3;
constexpr int ROUGHER_BY_LEVELS = 6;

enum { FIRST, OTHER, NEXT_FRAME, NEXT_PIXEL, SHOT_COUNT };

static const Scene SCENES[SHOT_COUNT] = {
    [FIRST] = {1280, 720, .time = 3.21},
    [OTHER] = {900, 1200, .time = 47.3, .is_dark = true, .has_pointer = true,
               .pointer = {300, 500}},
    [NEXT_FRAME] = {1280, 720, .time = 3.21 + 1.0 / NOMINAL_FRAME_RATE},
    [NEXT_PIXEL] = {1280, 720, .time = 3.21},
};

struct Trial {
    Log *log; // never shown: whoever draws the program next reports its faults
    Renderer *renderer;
    bool is_drawn[SHOT_COUNT];
    uint8_t shots[SHOT_COUNT][BYTES];
};

Trial *trial_new(Arena *arena, const Program *program) {
    Trial *trial = NEW(arena, Trial);
    trial->log = arena_own(arena, scrim_log_new(), (GDestroyNotify)scrim_log_free);
    trial->renderer = renderer_new(arena, program, KERNELS_BEST, trial->log);
    return trial;
}

// nullptr once any shot has failed.
static const uint8_t *shot(Trial *trial, int index) {
    if (trial->renderer && !trial->is_drawn[index]) {
        Lattice lattice = lattice_over(&SCENES[index], COLUMNS, ROWS);
        lattice.x += index == NEXT_PIXEL;
        lattice.y += index == NEXT_PIXEL;
        trial->is_drawn[index] = true;
        if (!renderer_draw(trial->renderer, &SCENES[index], lattice, trial->shots[index],
                           trial->log))
            trial->renderer = nullptr;
    }
    return trial->renderer ? trial->shots[index] : nullptr;
}

// The mean of the differences, each raised to a power.
static double distance(const uint8_t *one, const uint8_t *other, int power) {
    double sum = 0;
    for (int i = 0; i < BYTES; i++)
        sum += pow(abs(one[i] - other[i]), power);
    return sum / BYTES;
}

bool trials_differ(Trial *one, Trial *other) {
    for (int index = FIRST; index <= OTHER; index++)
        if (!shot(one, index) || !shot(other, index) ||
            distance(shot(one, index), shot(other, index), 2) >
                255 * 255 * pow(10, -SAME_DECIBELS / 10.0))
            return true;
    return false;
}

static double change(Trial *trial, int index) {
    return shot(trial, FIRST) && shot(trial, index)
               ? distance(shot(trial, FIRST), shot(trial, index), 1)
               : 0;
}

bool trial_is_rougher(Trial *one, Trial *other) {
    for (int index = NEXT_FRAME; index <= NEXT_PIXEL && shot(other, FIRST); index++)
        if (change(one, index) > ROUGHER_BY_LEVELS &&
            change(one, index) > ROUGHER_BY_FACTOR * change(other, index) + ROUGHER_BY_LEVELS)
            return true;
    return false;
}
