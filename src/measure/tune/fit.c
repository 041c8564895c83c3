// Detail grows or shrinks in proportion to sizes and parameters, so the longest step is close to a
// product of their powers. The fit is a plane under the logarithms that the scenes allow.
#include "measure/tune/fit.h"

#include <math.h>

#include "frame/layout.h"

// The lowest bounds share the weight within about this much of each other, so that no single scene
// tilts the plane.
constexpr double SOFTNESS = 0.4;

// What a feature must gain, in logarithms of the step, for each of its own standard deviations.
constexpr double PRICE = 0.11;

// More than these could not be told from chance.
constexpr int MOST_FEATURES = 8;
constexpr double LEAST_EFFECT = 0.06;

// Scenes pull this far past the most, so as to keep it when later ones lower the plane.
constexpr double HEADROOM = 1;

constexpr int ROUNDS = 400;

double fit_evaluate(const Graph *graph, const Formula *formula, const Scene *scene) {
    g_autoptr(Arena) arena = arena_new();
    Layout layout = layout_new(arena, graph);
    layout_update(&layout, scene, (Rect){0, 0, scene->width, scene->height});
    return layout_evaluate(&layout, formula);
}

typedef struct {
    const Feature *features;
    const Bound *bounds;
    int count, size;
    double most;
    double *deviations; // of each feature; 0 for one that is left out
    double *slopes;
} Fit;

static double plane_at(const Fit *fit, const Bound *bound) {
    double height = 0;
    for (int i = 0; i < fit->size; i++)
        height += fit->slopes[i] * bound->features[i];
    return height;
}

static void find_deviations(Fit *fit) {
    for (int i = 0; i < fit->size; i++) {
        double sum = 0, squares = 0;
        for (const Bound *bound = fit->bounds; bound < fit->bounds + fit->count; bound++) {
            sum += bound->features[i] / fit->count;
            squares += bound->features[i] * bound->features[i] / fit->count;
        }
        double variance = squares - sum * sum;
        fit->deviations[i] = variance > 1e-6 ? sqrt(variance) : 0;
    }
}

// Scenes that are short of the most pull the plane up, and those with least room push it down.
static void find_forces(const Fit *fit, double *forces) {
    double least_room = INFINITY, pushes = 0, pulls = 0, weights = 0;
    for (int i = 0; i < fit->count; i++) {
        forces[i] = fit->bounds[i].ceiling - plane_at(fit, &fit->bounds[i]);
        least_room = fmin(least_room, forces[i]);
    }
    for (int i = 0; i < fit->count; i++) {
        const Bound *bound = &fit->bounds[i];
        pushes += forces[i] = exp((least_room - forces[i]) / SOFTNESS);
        pulls += plane_at(fit, bound) + least_room < fit->most ? bound->weight : 0;
        weights += bound->weight;
    }
    for (int i = 0; i < fit->count; i++) {
        const Bound *bound = &fit->bounds[i];
        double pull = plane_at(fit, bound) + least_room < fit->most ? bound->weight : 0;
        forces[i] = (pull - pulls * forces[i] / pushes) / weights;
    }
}

// Gradient ascent, with a price that keeps idle slopes at zero.
static void climb(Fit *fit, double *forces) {
    for (int round = 0; round < ROUNDS; round++) {
        double pace = SOFTNESS * (1 - 0.8 * round / ROUNDS);
        find_forces(fit, forces);
        for (int i = 0; i < fit->size; i++) {
            double deviation = fit->deviations[i], gradient = 0;
            for (int scene = 0; scene < fit->count; scene++)
                gradient += forces[scene] * fit->bounds[scene].features[i];
            double effect =
                deviation ? fit->slopes[i] * deviation + pace * gradient / deviation : 0;
            effect = copysign(fmax(fabs(effect) - pace * PRICE, 0), effect);
            const Feature *feature = &fit->features[i];
            double slope = effect ? effect / deviation : 0;
            fit->slopes[i] = CLAMP(slope, feature->least_slope, feature->most_slope);
        }
    }
}

static void keep_strongest(Fit *fit, double *effects) {
    for (int i = 0; i < fit->size; i++)
        effects[i] = fabs(fit->slopes[i]) * fit->deviations[i];
    for (int i = 0; i < fit->size; i++) {
        int stronger = 0;
        for (int other = 0; other < fit->size; other++)
            stronger += effects[other] > effects[i];
        if (stronger >= MOST_FEATURES || effects[i] < LEAST_EFFECT)
            fit->deviations[i] = 0;
    }
}

const Formula *fit_slopes(Arena *arena, Features features, const Bound *bounds, int count,
                          double most) {
    int size = features.count;
    Fit fit = {features.items,
               bounds,
               count,
               size,
               most + HEADROOM,
               NEW_ARRAY(arena, double, size),
               NEW_ARRAY(arena, double, size)};
    bool is_bounded = false;
    for (int i = 0; i < count; i++)
        is_bounded |= isfinite(bounds[i].ceiling);
    if (is_bounded) {
        double *forces = NEW_ARRAY(arena, double, count);
        find_deviations(&fit);
        climb(&fit, forces);
        keep_strongest(&fit, NEW_ARRAY(arena, double, size));
        climb(&fit, forces);
    }

    const Formula *sum = nullptr;
    for (int i = 0; i < size; i++) {
        double slope = round(fit.slopes[i] * 100) / 100;
        const Formula *term =
            FORMULA(arena, MULTIPLY, formula_number(arena, slope), features.items[i].value);
        if (slope)
            sum = sum ? FORMULA(arena, ADD, sum, term) : term;
    }
    return sum ? sum : formula_number(arena, 0);
}
