// Motion is smooth when nothing moves by more than a CSS pixel between frames, or else changes by
// so little that no step is seen. So a pixel jumps when its next colour is well outside the colours
// that it and its four neighbours have now.
#include "measure/rules/rate.h"

#include "measure/tune/scenes.h"

static const int RATES[] = {60, 30, 20, 15};
constexpr float UNSEEN_STEP = 2.0F / 255;
constexpr double JUMPS_ALLOWED = 0.001;

constexpr int RATE_COUNT = G_N_ELEMENTS(RATES);
constexpr int SCENES = 32;
constexpr int COLUMNS = 24;
constexpr int ROWS = 16;
constexpr int NUMBERS = 4 * COLUMNS * ROWS;
constexpr int NEIGHBOURHOOD = 5;

typedef struct {
    float low[NUMBERS], high[NUMBERS];
} Bounds;

static bool sample(const Subject *subject, const Scene *scene, Lattice lattice, Budget *budget,
                   float *colors) {
    if (!rules_budget_spend(budget, subject, COLUMNS * ROWS) ||
        !renderer_sample(subject->renderer, scene, lattice, colors, budget->log))
        return false;
    for (int i = 0; i < NUMBERS; i++)
        colors[i] = saturate(colors[i]);
    return true;
}

static bool find_bounds(const Subject *subject, const Scene *scene, Lattice lattice, Budget *budget,
                        Bounds *bounds) {
    static const float SHIFTS[NEIGHBOURHOOD][2] = {{0, 0}, {1, 0}, {-1, 0}, {0, 1}, {0, -1}};
    for (int shift = 0; shift < NEIGHBOURHOOD; shift++) {
        Lattice shifted = lattice;
        shifted.x += SHIFTS[shift][0] * scene->pixel_ratio;
        shifted.y += SHIFTS[shift][1] * scene->pixel_ratio;
        float colors[NUMBERS];
        if (!sample(subject, scene, shifted, budget, colors))
            return false;
        for (int i = 0; i < NUMBERS; i++) {
            bounds->low[i] = shift ? MIN(bounds->low[i], colors[i]) : colors[i];
            bounds->high[i] = shift ? MAX(bounds->high[i], colors[i]) : colors[i];
        }
    }
    return true;
}

static int count_jumps(const Bounds *bounds, const float *colors) {
    int jumps = 0;
    for (int pixel = 0; pixel < NUMBERS; pixel += 4) {
        bool has_jumped = false;
        for (int i = pixel; i < pixel + 4; i++)
            has_jumped |= colors[i] < bounds->low[i] - UNSEEN_STEP ||
                          colors[i] > bounds->high[i] + UNSEEN_STEP;
        jumps += has_jumped;
    }
    return jumps;
}

int rate_lowest_smooth(const Subject *subject, Reach reach, Budget *budget) {
    g_autoptr(Arena) arena = arena_new();
    int jumps[RATE_COUNT] = {}, smooth_rates = RATE_COUNT;
    for (int seed = 0; seed < SCENES && smooth_rates; seed++) {
        Scene scene = scene_from_seed(arena, subject->program, (Scope){LARGE_SIDE, reach}, seed);
        scene.pixel_ratio = 2;
        Lattice lattice = lattice_over(&scene, COLUMNS, ROWS);
        Bounds bounds;
        if (!find_bounds(subject, &scene, lattice, budget, &bounds))
            return 0;
        for (int i = 0; i < smooth_rates; i++) {
            Scene next = scene;
            next.time += 1.0 / RATES[i];
            float colors[NUMBERS];
            if (!sample(subject, &next, lattice, budget, colors))
                return 0;
            jumps[i] += count_jumps(&bounds, colors);
            if (jumps[i] > JUMPS_ALLOWED * SCENES * COLUMNS * ROWS)
                smooth_rates = i;
        }
    }
    return smooth_rates ? RATES[smooth_rates - 1] : 0;
}
