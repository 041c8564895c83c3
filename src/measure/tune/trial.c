#include "measure/tune/trial.h"

#include <math.h>

// The same picture has 45 dB, which is a mean square error of 2.06; at most 0.1% of its pixels off
// by more than 8; and no block of 16x16 off by more than 6 on average. These leave room for
// dithering, for how browsers round as they stretch, and for the scenes that are never tried.
constexpr double SQUARES_ALLOWED = 1.4;
constexpr double OFF_ALLOWED = 0.0007;
constexpr int OFF_BY = 8;
constexpr double BLOCK_ALLOWED = 5;
constexpr int BLOCK_SIDE = 16;

// A dot of a few pixels could vanish within those, so at a spot no pixel may be further off.
constexpr int SPOT_ALLOWED = 40;

// A scene gets up to this many batches of windows while one window alone decides against it.
constexpr int MOST_BATCHES = 6;

// In steps of 1/255. A pixel is off by as much as its worst channel.
typedef struct {
    double squares, off; // means over the window
    double block;        // the mean over its worst block
    int worst;
} Errors;

static Errors compare(const Window *exact, const Window *drawn) {
    constexpr int HALF = BLOCK_SIDE / 2;
    constexpr int HALVES = WINDOW_SIDE / HALF;
    int squares = 0, off = 0, sums[HALVES][HALVES] = {};
    Errors errors = {};
    for (int y = 0; y < WINDOW_SIDE; y++) {
        for (int x = 0; x < WINDOW_SIDE; x++) {
            int worst = 0;
            for (int lane = 0; lane < 4; lane++) {
                int error = abs(exact->rgba[y][x][lane] - drawn->rgba[y][x][lane]);
                squares += error * error;
                worst = MAX(worst, error);
            }
            off += worst > OFF_BY;
            sums[y / HALF][x / HALF] += worst;
            errors.worst = MAX(errors.worst, worst);
        }
    }
    for (int y = 1; y < HALVES; y++) {
        for (int x = 1; x < HALVES; x++) {
            double sum = sums[y - 1][x - 1] + sums[y - 1][x] + sums[y][x - 1] + sums[y][x];
            errors.block = fmax(errors.block, sum / (BLOCK_SIDE * BLOCK_SIDE));
        }
    }
    errors.squares = squares / (3.0 * WINDOW_PIXELS);
    errors.off = (double)off / WINDOW_PIXELS;
    return errors;
}

void candidate_spacing(const Candidate *candidate, double step, double spacing[2]) {
    g_autoptr(Arena) arena = arena_new();
    for (int axis = 0; axis < 2; axis++)
        spacing[axis] = formula_evaluate(
            plan_spacing(arena, &candidate->plan, formula_number(arena, step), axis), nullptr, 0);
}

double candidate_least_cost(const Candidate *candidate, double step) {
    double spacing[2];
    candidate_spacing(candidate, step, spacing);
    return cost_of_plan(&candidate->plan, candidate->prices, spacing, (Coverage){});
}

// A sum over windows, in units of what one may have.
typedef struct {
    double total, worst;
} Tally;

static void tally_add(Tally *tally, double share) {
    tally->total += share;
    tally->worst = fmax(tally->worst, share);
}

typedef struct {
    const Candidate *candidate;
    Reference *reference;
    Executor *executor;
    Scene scene;
    double spacing[2];

    int windows;
    Tally squares, off;
    double weight, work; // of all windows
    Coverage covered;    // the parts of those two that tiles took
} Trial;

// False when the window cannot be drawn, or is wrong in itself.
static bool try_window(Trial *trial, const Window *window, int worst_allowed) {
    const Candidate *candidate = trial->candidate;
    Budget *budget = trial->reference->subject->budget;
    Window drawn;
    if (!window || !executor_draw(trial->executor, &trial->scene, window->rect,
                                  &drawn.rgba[0][0][0], budget->log))
        return false;
    double shaded = candidate->plan.tile_cells
                        ? executor_coverage(trial->executor, candidate->planned.tiled_pass)
                        : 0;
    // Samples around the window are drawn too.
    double margin = candidate->plan.tile_cells ? 4 * candidate->plan.tile_cells + 4 : 6;
    double samples =
        (WINDOW_SIDE / trial->spacing[0] + margin) * (WINDOW_SIDE / trial->spacing[1] + margin);
    budget_spend(budget, samples + shaded * WINDOW_PIXELS, window->cost);
    budget_spend(budget, WINDOW_PIXELS, candidate->prices.tail);

    Errors errors = compare(window, &drawn);
    double work = window->weight * cost_of_every_pixel(window->cost);
    tally_add(&trial->squares, window->weight * errors.squares / SQUARES_ALLOWED);
    tally_add(&trial->off, window->weight * errors.off / OFF_ALLOWED);
    trial->weight += window->weight;
    trial->work += work;
    trial->covered.shaded += shaded * window->weight;
    trial->covered.work += shaded * work;
    return errors.block <= BLOCK_ALLOWED && errors.worst <= worst_allowed;
}

// `planned` is the number of windows at which the present batch ends.
static bool is_hopeless(Tally tally, int planned, int most) {
    return tally.total > most || tally.total - tally.worst > planned;
}

static bool try_windows(Trial *trial) {
    int batch = trial->reference->batch, most = MOST_BATCHES * batch;
    for (int planned = batch; planned <= most; planned += batch) {
        for (; trial->windows < planned; trial->windows++) {
            if (!try_window(trial, reference_window(trial->reference, trial->windows), 255) ||
                is_hopeless(trial->squares, planned, most) ||
                is_hopeless(trial->off, planned, most))
                return false;
        }
        if (trial->squares.total <= planned && trial->off.total <= planned)
            return true;
    }
    return false;
}

bool trial_of_graph(const Pipelines *pipelines, Reference *reference) {
    g_autoptr(Arena) arena = arena_new();
    return try_windows(&(Trial){.candidate = &(Candidate){},
                                .reference = reference,
                                .executor = executor_new(arena, pipelines),
                                .scene = reference->scene,
                                .spacing = {1, 1}});
}

Outcome trial_run(const Candidate *candidate, Reference *reference, double step) {
    g_autoptr(Arena) arena = arena_new();
    const Plan *plan = &candidate->plan;
    Trial trial = {.candidate = candidate,
                   .reference = reference,
                   .executor = executor_new(arena, candidate->pipelines),
                   .scene = reference->scene};
    candidate_spacing(candidate, step, trial.spacing);
    scene_set(arena, &trial.scene,
              (Setting){candidate->planned.spacing, {trial.spacing[0], trial.spacing[1]}});
    scene_set(arena, &trial.scene, (Setting){candidate->planned.tolerance, {plan->tolerance}});

    if ((reference->has_spot && !try_window(&trial, reference_spot(reference), SPOT_ALLOWED)) ||
        !try_windows(&trial))
        return (Outcome){};
    Coverage coverage = {trial.covered.shaded / trial.weight, trial.covered.work / trial.work};
    return (Outcome){true, cost_of_plan(plan, candidate->prices, trial.spacing, coverage),
                     coverage};
}
