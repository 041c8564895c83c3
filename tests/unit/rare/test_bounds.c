// What the bounds rule out must not happen: on random programs, muting a term never changes a pixel
// by more than its bound allows, for that pixel or for the whole picture.
#include <math.h>

#include "measure/rare/influence.h"
#include "measure/rare/lens.h"
#include "random/generator.h"
#include "support/unit.h"

constexpr int PROGRAMS = 40;
constexpr int TERMS_IN_PROGRAM = 6;

// Returns how many pixels the bounds ruled out.
static int compare_with_bounds(Lens *lens, int term, guint32 seed) {
    g_autoptr(Arena) arena = arena_new();
    const Scene scene = {.width = LENS_SIDE, .height = LENS_SIDE};
    Shot whole, muted;
    lens_shoot(lens, 0, &scene, (Grid){0, 0, 1, 1}, &whole);
    lens_shoot(lens, term, &scene, (Grid){0, 0, 1, 1}, &muted);
    Influence *influence = influence_new(arena, lens->terms.program, lens->muted, term);
    double overall =
        influence_within(influence, &scene, &scene, (Rect){0, 0, LENS_SIDE, LENS_SIDE});
    int ruled_out = 0;
    for (int pixel = 0; pixel < LENS_PIXELS; pixel++) {
        Rect alone = {pixel % LENS_SIDE, pixel / LENS_SIDE, 1, 1};
        double bound = fmin(overall, influence_within(influence, &scene, &scene, alone));
        ruled_out += bound < VISIBLE;
        for (int i = 0; i < 4; i++)
            if (fabsf(whole.colors[pixel][i] - muted.colors[pixel][i]) > bound + VISIBLE / 4)
                fail_msg("seed %u, term %d: pixel %d changes by more than %g", seed, term, pixel,
                         bound);
    }
    return ruled_out;
}

TEST(no_change_passes_its_bound) {
    int ruled_out = 0;
    for (guint32 seed = 0; seed < PROGRAMS; seed++) {
        g_autoptr(Arena) scratch = arena_new();
        Lens lens;
        assert_true(lens_open(scratch, random_program(scratch, seed), (Scope){}, &lens));
        int count = lens.terms.list.count;
        for (int term = 1; term <= count; term += 1 + count / TERMS_IN_PROGRAM)
            ruled_out += compare_with_bounds(&lens, term, seed);
    }
    assert_true(ruled_out > PROGRAMS * LENS_PIXELS);
}

SUITE(test_bounds, cmocka_unit_test(no_change_passes_its_bound))
