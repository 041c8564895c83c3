#include "measure/tune/reference.h"

#include <math.h>

// Finding the detail takes this many samples for each window of a first look.
constexpr int SAMPLES_A_WINDOW = 160;

// So many windows fall evenly, since thin lines and dots slip between those samples.
constexpr double EVEN_SHARE = 0.4;

// A scene this much dearer than the budget's average pixel may have a loop that has run away.
constexpr double DEAREST_WINDOW = WORK_ALLOWED / 32;

Reference *reference_new(Arena *arena, Reference given) {
    // An arena of its own lets any thread add windows.
    given.arena = arena_own(arena, arena_new(), (GDestroyNotify)arena_free);
    given.executor = executor_new(given.arena, given.exact);
    return arena_copy(arena, &given, sizeof given);
}

// How sharply the colours bend at a sample, across and down.
static double detail_at(const uint8_t *rgba, Lattice lattice, int x, int y) {
    x = CLAMP(x, 1, lattice.columns - 2);
    y = CLAMP(y, 1, lattice.rows - 2);
    const uint8_t *middle = &rgba[4 * (y * lattice.columns + x)];
    int pitch = 4 * lattice.columns, detail = 0;
    for (const uint8_t *lane = middle; lane < middle + 4; lane++)
        detail += abs(lane[-4] - 2 * *lane + lane[4]) + abs(lane[-pitch] - 2 * *lane + lane[pitch]);
    return detail;
}

static bool find_detail(Reference *reference) {
    const Subject *subject = reference->subject;
    const Scene *scene = &reference->scene;
    double area = (double)scene->width * scene->height;
    double side = fmax(sqrt(area / (SAMPLES_A_WINDOW * reference->batch)), WINDOW_SIDE);
    Lattice lattice = lattice_over(scene, MAX((int)(scene->width / side), 3),
                                   MAX((int)(scene->height / side), 3));
    int count = lattice.columns * lattice.rows;
    uint8_t *rgba = NEW_ARRAY(reference->arena, uint8_t, 4 * count);
    budget_spend(subject->budget, count, subject->cost);
    if (!renderer_draw(subject->renderer, scene, lattice, rgba, subject->budget->log))
        return false;

    double *shares = NEW_ARRAY(reference->arena, double, count), total = 0;
    for (int i = 0; i < count; i++)
        shares[i] = total += 1 + detail_at(rgba, lattice, i % lattice.columns, i / lattice.columns);
    for (int i = 0; i < count; i++)
        shares[i] = EVEN_SHARE * (i + 1) / count + (1 - EVEN_SHARE) * shares[i] / total;
    reference->regions = lattice;
    reference->shares = shares;
    return true;
}

static bool profile(const Reference *reference, Window *window) {
    constexpr int SIDE = 4;
    constexpr int STEP = WINDOW_SIDE / SIDE;
    const Subject *subject = reference->subject;
    int count = subject->program->node_count;
    g_autofree double *costs = g_new0(double, count);
    Lattice lattice = {
        SIDE, SIDE, window->rect.x + STEP / 2.0F + 0.5F, window->rect.y + STEP / 2.0F + 0.5F,
        STEP, STEP};
    if (!renderer_profile(subject->renderer, &reference->scene, lattice, costs,
                          subject->budget->log))
        return false;
    for (int id = 0; id < count; id++)
        window->cost += costs[id];
    return window->cost * WINDOW_PIXELS < DEAREST_WINDOW;
}

bool reference_draw_later(Reference *reference, const Window *window, double seconds,
                          Window *later) {
    Budget *budget = reference->subject->budget;
    Scene scene = reference->scene;
    scene.time += seconds;
    budget_spend(budget, WINDOW_PIXELS, window->cost);
    return executor_draw(reference->executor, &scene, window->rect, &later->rgba[0][0][0],
                         budget->log);
}

static Window *window_around(Reference *reference, double x, double y, double weight) {
    const Scene *scene = &reference->scene;
    Window *window = NEW(reference->arena, Window);
    window->rect = (Rect){CLAMP((int)x - WINDOW_SIDE / 2, 0, scene->width - WINDOW_SIDE),
                          CLAMP((int)y - WINDOW_SIDE / 2, 0, scene->height - WINDOW_SIDE),
                          WINDOW_SIDE, WINDOW_SIDE};
    window->weight = weight;
    return profile(reference, window) && reference_draw_later(reference, window, 0, window)
               ? window
               : nullptr;
}

// Multiples of these are spread evenly over a cube, however many are taken. The scene's time gives
// each reference its own start.
static double spread(const Reference *reference, int index, int axis) {
    static const double STRIDES[] = {0.6180339887, 0.7548776662, 0.5698402910};
    double turns = (index + 1000 * reference->scene.time) * STRIDES[axis];
    return turns - floor(turns);
}

static Window *next_window(Reference *reference) {
    Lattice regions = reference->regions;
    const double *shares = reference->shares;
    int index = reference->windows.count, count = regions.columns * regions.rows, region = 0;
    for (double share = spread(reference, index, 0); region < count - 1 && shares[region] < share;)
        region++;
    double chance = shares[region] - (region ? shares[region - 1] : 0);
    int column = region % regions.columns, row = region / regions.columns;
    return window_around(reference, (column + spread(reference, index, 1)) * regions.step_x,
                         (row + spread(reference, index, 2)) * regions.step_y,
                         1 / (chance * count));
}

const Window *reference_window(Reference *reference, int index) {
    if (!reference->shares && !find_detail(reference))
        return nullptr;
    while (reference->windows.count <= index)
        PUSH(reference->arena, reference->windows, next_window(reference));
    return reference->windows.items[index];
}

const Window *reference_spot(Reference *reference) {
    if (!reference->spot_window)
        reference->spot_window =
            window_around(reference, reference->spot[0], reference->spot[1], 0);
    return reference->spot_window;
}
