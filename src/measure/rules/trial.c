#include "measure/rules/trial.h"

#include <math.h>
#include <string.h>

#include "ir/copy.h"
#include "ir/passes.h"
#include "measure/rules/marks.h"
#include "rewrite/rewire.h"

// A window is compared at up to this many pixels each way, spread so as to meet every part of a
// cell equally often.
constexpr int PROBES = 2 * WINDOW_CELLS;

// The parameters through which a trial speaks to the rig's programs.
#define CELL "trial cell"
#define PLACE "trial place"

struct Rig {
    Prices prices;
    Budget *budget;
    const Subject *whole;
    Subject coarse, fill; // `fill` is the baked picture when there is one, and absent for colours
    bool needs_neighbours;
    float *stretched; // the texture that `fill` reads: a window for each trial of a batch
};

// One direction of a window.
typedef struct {
    int samples;            // in the whole coarse grid
    double origin, spacing; // of those, in pixels
    int first_cell;         // a cell lies between the sample of its number and the next
    int first_pixel, stride, probes;
} Axis;

int option_tile_cells(int option) {
    return option ? 2 << (option - 1) / TOLERANCES : 0;
}

int option_rung(int option) {
    return option ? (option - 1) % TOLERANCES : 0;
}

// What a value's error does to the colour is unknown, so values have the longer ladder.
float option_tolerance(Method method, int option) {
    float rung = (float)option_rung(option);
    return option ? 32.5F / 255 * exp2f(-rung * (coarse_is_color(method) ? 0.5F : 1.25F)) : 0;
}

static const Program *program_with_cell(Arena *arena, const Program *coarse) {
    Program *program = ir_copy_program(arena, coarse);
    Node *cell = ir_parameter(program, CELL, 2);
    cell->uniform->light[0] = cell->uniform->light[1] = 1;
    cell->uniform->dark[0] = cell->uniform->dark[1] = 1;
    rewire_derivatives(program, cell, "xy");
    return program;
}

// PLACE maps a position to a texel: its first lanes are added, after dividing by its last.
static const Program *program_with_texture(Arena *arena, const Program *fill, const float *texels) {
    Program *program = ir_copy_program(arena, fill);
    ir_set_origin(program, ORIGIN_TOP_LEFT);
    Node *place = ir_parameter(program, PLACE, 4), *texture = ir_texture(program, PLACE);
    *texture->texture = (Texture){.filter = FILTER_NEAREST,
                                  .wrap = WRAP_CLAMP,
                                  .image = {PROBES, PROBES * TRIAL_BATCH, nullptr},
                                  .texels = texels};
    Builder builder = ir_at_start(program, &program->entry->body);
    Node *scaled = IR(&builder, OP_DIVIDE, program->position, ir_swizzle(&builder, place, "zw"));
    Node *moved = IR(&builder, OP_ADD, scaled, ir_swizzle(&builder, place, "xy"));
    Node *texel = ir_convert(&builder, TYPE_INT, moved);
    rewire_fill(&builder, IR(&builder, OP_FETCH, texture, texel, ir_int(program, 0)));
    return program;
}

Rig *rig_new(Arena *arena, const Subject *whole, const Passes *passes, Budget *budget) {
    Rig *rig = NEW(arena, Rig);
    *rig = (Rig){.budget = budget, .whole = whole, .coarse = *whole};
    rig->needs_neighbours = compares_neighbours(whole->program);
    if ((rig->needs_neighbours || passes->coarse != whole->program) &&
        !rules_subject_open(arena, program_with_cell(arena, passes->coarse), budget, &rig->coarse))
        return nullptr;
    rig->prices = (Prices){passes->method, whole->cost, rig->coarse.hoisted_cost, 0};

    if (passes->baked)
        return rules_subject_open(arena, passes->baked, budget, &rig->fill) ? rig : nullptr;
    if (passes->method == METHOD_SMOOTH) {
        rig->stretched = NEW_ARRAY(arena, float, 4 * PROBES * PROBES * TRIAL_BATCH);
        const Program *fill = program_with_texture(arena, passes->fill, rig->stretched);
        if (!rules_subject_open(arena, fill, budget, &rig->fill))
            return nullptr;
        rig->prices.fill = rules_subject_tail_cost(&rig->fill, &rig->coarse, whole);
    }
    return rig;
}

const Prices *rig_prices(const Rig *rig) {
    return &rig->prices;
}

// Derivatives are only right between pixels that touch.
static int probe_stride(const Rig *rig, int step) {
    return rig->needs_neighbours ? 1 : step - 1;
}

// A stretched canvas has its samples in the middle of its own pixels. Passes sample the picture's.
static Axis axis_of_grid(Method method, int size, int step) {
    int cells = (size + step - 1) / step;
    if (method == METHOD_GRID)
        return (Axis){
            .samples = cells, .origin = 0.5 * size / cells, .spacing = 1.0 * size / cells};
    return (Axis){.samples = cells + 1, .origin = 0.5, .spacing = step};
}

static int first_pixel_of(const Axis *axis, int cell, int size) {
    int pixel = (int)ceil(axis->origin + cell * axis->spacing - 0.5);
    return CLAMP(pixel, 0, size);
}

// Windows that would hang over an edge are moved in, so the edge is seen as often as the middle.
static Axis place_axis(const Rig *rig, int size, int step, double share, Dice *dice) {
    Axis axis = axis_of_grid(rig->prices.method, size, step);
    int lowest = rig->prices.method == METHOD_GRID ? -1 : 0;
    int cell = (int)floor(share * (axis.samples + WINDOW_CELLS)) - WINDOW_CELLS;
    axis.first_cell = MAX(MIN(cell, axis.samples - WINDOW_CELLS - 1 - lowest), lowest);

    int start = first_pixel_of(&axis, axis.first_cell, size);
    int length = first_pixel_of(&axis, axis.first_cell + WINDOW_CELLS, size) - start;
    axis.stride = probe_stride(rig, step);
    axis.probes = CLAMP(length / axis.stride, 1, PROBES);
    axis.first_pixel = start + (int)dice_roll(dice, 0, length - (axis.probes - 1) * axis.stride);
    return axis;
}

// A few windows go to the pointer, since what it stirs up is small and is looked at closely.
static void place_window(const Rig *rig, const Scene *scene, int step, Dice *dice, Axis axes[2]) {
    bool is_at_pointer = scene->has_pointer && dice_roll(dice, 0, 1) < 0.1;
    const int size[2] = {scene->width, scene->height};
    for (int i = 0; i < 2; i++) {
        double share = is_at_pointer ? scene->pointer[i] / (float)size[i] : dice_roll(dice, 0, 1);
        axes[i] = place_axis(rig, size[i], step, share, dice);
    }
}

static Scene with_setting(Arena *arena, Scene scene, Setting setting) {
    Setting *settings = NEW_ARRAY(arena, Setting, scene.setting_count + 1);
    for (int i = 0; i < scene.setting_count; i++)
        settings[i] = scene.settings[i];
    settings[scene.setting_count++] = setting;
    scene.settings = settings;
    return scene;
}

// Past the grid's edge, a texture repeats its last sample.
static int window_sample(const Axis *axis, int index) {
    int first = axis->first_cell - 1;
    return CLAMP(first + index, 0, axis->samples - 1) - first;
}

static bool sample_coarse(Arena *arena, const Rig *rig, const Scene *scene, const Axis axes[2],
                          Window *window) {
    const Axis *x = &axes[0], *y = &axes[1];
    Lattice lattice = {WINDOW_SAMPLES,
                       WINDOW_SAMPLES,
                       (float)(x->origin + (x->first_cell - 1) * x->spacing),
                       (float)(y->origin + (y->first_cell - 1) * y->spacing),
                       (float)x->spacing,
                       (float)y->spacing};
    Scene coarse = with_setting(arena, *scene, (Setting){CELL, {lattice.step_x, lattice.step_y}});
    float raw[WINDOW_SAMPLES][WINDOW_SAMPLES][4];
    if (!renderer_sample(rig->coarse.renderer, &coarse, lattice, &raw[0][0][0], rig->budget->log))
        return false;

    bool is_color = coarse_is_color(rig->prices.method);
    for (int row = 0; row < WINDOW_SAMPLES; row++) {
        for (int column = 0; column < WINDOW_SAMPLES; column++) {
            const float *from = raw[window_sample(y, row)][window_sample(x, column)];
            for (int lane = 0; lane < 4; lane++) {
                window->samples[row][column][lane] =
                    is_color ? (float)(int)(saturate(from[lane]) * 255 + 0.5F) / 255 : from[lane];
            }
        }
    }
    return true;
}

// Where the probes along an axis fall: in which of the window's cells, and how far through it.
typedef struct {
    int cell[PROBES];
    float share[PROBES];
} Spots;

static Spots find_spots(const Axis *axis) {
    Spots spots = {};
    for (int i = 0; i < axis->probes; i++) {
        double pixel = axis->first_pixel + i * axis->stride + 0.5;
        double along = (pixel - axis->origin) / axis->spacing - axis->first_cell;
        spots.cell[i] = CLAMP((int)along, 0, WINDOW_CELLS - 1);
        spots.share[i] = (float)(along - spots.cell[i]);
    }
    return spots;
}

static void stretch(const Window *window, const Spots spots[2], Lattice probes, int row_length,
                    float *texels) {
    for (int row = 0; row < probes.rows; row++) {
        const float (*upper)[4] = window->samples[spots[1].cell[row] + 1];
        const float (*lower)[4] = window->samples[spots[1].cell[row] + 2];
        float down = spots[1].share[row], *to = &texels[(size_t)4 * row * row_length];
        for (int column = 0; column < probes.columns; column++) {
            int left = spots[0].cell[column] + 1;
            float across = spots[0].share[column];
            for (int lane = 0; lane < 4; lane++) {
                float a = upper[left][lane] + across * (upper[left + 1][lane] - upper[left][lane]);
                float b = lower[left][lane] + across * (lower[left + 1][lane] - lower[left][lane]);
                *to++ = a + down * (b - a);
            }
        }
    }
}

// What the method shows at the probes where no tile is shaded.
static bool sample_fill(Arena *arena, const Rig *rig, Scene scene, const Window *window,
                        const Spots spots[2], Lattice probes, int slot, float *colors) {
    if (!rig->fill.renderer) {
        stretch(window, spots, probes, probes.columns, colors);
        return true;
    }
    if (rig->stretched) {
        stretch(window, spots, probes, PROBES, &rig->stretched[(size_t)4 * PROBES * PROBES * slot]);
        float stride = probes.step_x, top = (float)(PROBES * slot);
        Setting place = {
            PLACE, {0.5F - probes.x / stride, top + 0.5F - probes.y / stride, stride, stride}};
        scene = with_setting(arena, scene, place);
    }
    return renderer_sample(rig->fill.renderer, &scene, probes, colors, rig->budget->log);
}

static void compare(const float *exact, const float *filled, const Spots spots[2], Lattice probes,
                    Window *window) {
    float weight = 1 / (float)(probes.rows * probes.columns);
    for (int row = 0; row < probes.rows; row++) {
        for (int column = 0; column < probes.columns; column++) {
            float squares = 0, worst = 0;
            for (int lane = 0; lane < 4; lane++) {
                float error = 255 * fabsf(saturate(*exact++) - saturate(*filled++));
                squares += error * error;
                worst = MAX(worst, error);
            }
            CellError *cell = &window->errors[spots[1].cell[row]][spots[0].cell[column]];
            cell->squares += weight * squares / 3;
            cell->off += worst > 8 ? weight : 0;
        }
    }
}

// A grid shades all parts of the picture alike, so it need not know.
static bool profile_window(Arena *arena, const Rig *rig, const Scene *scene, Lattice probes,
                           Trial *trial) {
    constexpr int SIDE = 4;
    trial->cost = rig->whole->cost;
    if (rig->prices.method == METHOD_GRID)
        return true;
    probes.step_x *= (float)probes.columns / SIDE;
    probes.step_y *= (float)probes.rows / SIDE;
    probes.columns = probes.rows = SIDE;
    int count = rig->whole->program->node_count;
    double *costs = NEW_ARRAY(arena, double, count);
    if (!renderer_profile(rig->whole->renderer, scene, probes, costs, rig->budget->log))
        return false;
    trial->cost = 0;
    for (int id = 0; id < count; id++)
        trial->cost += costs[id];
    return true;
}

static bool run_trial(const Rig *rig, Scope scope, int step, Dice dice, int slot, Trial *trial) {
    g_autoptr(Arena) arena = arena_new();
    Scene scene = scene_from_seed(arena, rig->whole->program, scope, trial->scene_seed);
    Axis axes[2];
    place_window(rig, &scene, step, &dice, axes);
    const Spots spots[2] = {find_spots(&axes[0]), find_spots(&axes[1])};
    Lattice probes = {axes[0].probes,
                      axes[1].probes,
                      (float)axes[0].first_pixel + 0.5F,
                      (float)axes[1].first_pixel + 0.5F,
                      (float)axes[0].stride,
                      (float)axes[1].stride};

    Window *window = NEW(arena, Window);
    float *exact = NEW_ARRAY(arena, float, 4 * probes.rows * probes.columns);
    float *filled = NEW_ARRAY(arena, float, 4 * probes.rows * probes.columns);
    if (!profile_window(arena, rig, &scene, probes, trial) ||
        !sample_coarse(arena, rig, &scene, axes, window) ||
        !sample_fill(arena, rig, scene, window, spots, probes, slot, filled) ||
        !renderer_sample(rig->whole->renderer, &scene, probes, exact, rig->budget->log))
        return false;
    compare(exact, filled, spots, probes, window);
    marks_judge(window, rig->prices.method, trial->outcomes);
    return true;
}

static bool pay_for_trials(const Rig *rig, int step, double trials, Budget *budget) {
    double side = MIN(PROBES, WINDOW_CELLS * step / probe_stride(rig, step));
    double probes = trials * side * side;
    return rules_budget_spend(budget, &rig->coarse, trials * WINDOW_SAMPLES * WINDOW_SAMPLES) &&
           rules_budget_spend(budget, rig->whole, probes) &&
           (!rig->fill.renderer || rules_budget_spend(budget, &rig->fill, probes));
}

bool rig_affords(const Rig *rig, int step, int batches) {
    Budget copy = *rig->budget;
    return pay_for_trials(rig, step, batches * TRIAL_BATCH, &copy);
}

bool rig_run(const Rig *rig, Scope scope, int step, uint64_t window_seed, Trial *batch) {
    if (!pay_for_trials(rig, step, TRIAL_BATCH, rig->budget))
        return false;

    bool is_drawn = true;
#pragma omp parallel for schedule(dynamic) reduction(&& : is_drawn)
    for (int slot = 0; slot < TRIAL_BATCH; slot++) {
        Dice dice = {~(window_seed + slot)};
        is_drawn = run_trial(rig, scope, step, dice, slot, &batch[slot]) && is_drawn;
    }
    return is_drawn;
}
