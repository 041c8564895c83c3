#include "measure/rare/coverage.h"

#include <math.h>

#include "measure/rare/probes.h"

constexpr int FEWEST_SCENES = 16;
constexpr int MOST_SCENES = 256;
constexpr int WIDEST_LATTICE = 32;

static void count_flags(const Scene *scene, Lattice lattice, const float (*colors)[4], int flag,
                        Coverage *coverage) {
    int pixels = lattice.columns * lattice.rows, active = 0, last = 0;
    for (int pixel = 0; pixel < pixels; pixel++) {
        if ((int)colors[pixel][flag / FLAGS_IN_LANE] >> flag % FLAGS_IN_LANE & 1) {
            active++;
            last = pixel;
        }
    }
    coverage->pixels += pixels;
    coverage->active += active;
    int column = last % lattice.columns, row = last / lattice.columns;
    if (active && coverage->place_count < MOST_PLACES)
        coverage->places[coverage->place_count++] =
            (Glimpse){*scene, (int)(lattice.x + (float)column * lattice.step_x),
                      (int)(lattice.y + (float)row * lattice.step_y), 0};
}

// Whole pixels, all inside the picture.
static Lattice shifted_lattice(const Scene *scene, int side, Dice *dice) {
    side = MIN(side, MIN(scene->width, scene->height));
    int step_x = scene->width / side, step_y = scene->height / side;
    double x = floor(dice_roll(dice, 0, scene->width - (side - 1) * step_x));
    double y = floor(dice_roll(dice, 0, scene->height - (side - 1) * step_y));
    return (Lattice){side, side, (float)x + 0.5f, (float)y + 0.5f, (float)step_x, (float)step_y};
}

bool coverage_add(Arena *arena, const Program *program, Lens *lens, Scope scope, Dice *dice,
                  const int *terms, int count, double work, Coverage *coverage) {
    int batches = (count + MOST_WATCHED - 1) / MOST_WATCHED;
    double pixels = work / MAX(batches, 1) / (lens->cost + 100);
    int side = CLAMP((int)sqrt(pixels / MOST_SCENES) & ~3, 4, WIDEST_LATTICE);
    int scenes = (int)CLAMP(pixels / (side * side), FEWEST_SCENES, MOST_SCENES);
    for (int first = 0; first < count; first += MOST_WATCHED) {
        g_autoptr(Arena) scratch = arena_new();
        int watched = MIN(count - first, MOST_WATCHED);
        Terms copy = terms_find(scratch, program);
        probe_by_watching(&copy, terms + first, watched);
        Renderer *renderer = renderer_new(scratch, copy.program, KERNELS_BEST, lens->log);
        float (*colors)[4] = arena_alloc(scratch, sizeof *colors * side * side);
        for (int i = 0; i < scenes; i++) {
            Scene scene = scene_from_seed(arena, &program->uniforms, scope, dice_seed(dice));
            Lattice lattice = shifted_lattice(&scene, side, dice);
            if (!renderer || !renderer_sample(renderer, &scene, lattice, colors[0], lens->log))
                return false;
            for (int flag = 0; flag < watched; flag++)
                count_flags(&scene, lattice, colors, flag, &coverage[terms[first + flag]]);
        }
        lens->work += scenes * side * side * lens->cost;
    }
    return true;
}
