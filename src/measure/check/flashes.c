// WCAG 2.3.1: no more than three flashes in any second, over more than a quarter of any 10 degree
// field. As WCAG suggests, such a field is 341 by 256 pixels of a screen of 1024 by 768.
#include <math.h>

#include "measure/check/probe.h"

constexpr int WIDTH = 1024;
constexpr int HEIGHT = 768;
constexpr int COLUMNS = 24; // of cells, each watched at its centre
constexpr int ROWS = 18;
constexpr int FIELD_COLUMNS = COLUMNS / 3;
constexpr int FIELD_ROWS = ROWS / 3;
constexpr int FIELD_CELLS = FIELD_COLUMNS * FIELD_ROWS;
constexpr int RATE = 60;
constexpr int MOST_TRANSITIONS = 6; // a flash is two
constexpr int PATCH_SIDE = 48;
constexpr int GRAIN = 3;          // pixels in 0.1 degrees
constexpr int PATTERN_FRAMES = 7; // for which a fine pattern is not looked at again

constexpr double WORK = 4e9;
constexpr double FEWEST_SECONDS = 3;

// What is watched, in this order, for as long as the work lasts.
static const struct {
    double start, seconds;
} SPANS[] = {{0, 12}, {60, 4}, {200, 4}, {11, 50}, {600, 4}, {3600, 4}};

typedef enum { GENERAL, RED, KINDS } Kind;

// The least change that is a transition, in luminance and in R - G - B.
static const float THRESHOLDS[KINDS] = {0.1f, 20.f / 320};

// A transition counts if either end qualifies: by a luminance below 0.8, or as a saturated red.
typedef struct {
    float level;
    bool qualifies;
} State;

typedef struct {
    State extreme;        // the peak or valley since the last transition
    int direction;        // of that transition, or 0
    uint64_t transitions; // bit n: there was one n frames ago
} Cell;

typedef struct {
    const Probe *probe;
    Kind kind;
    ScrimFlash *flash;
    Cell cells[ROWS * COLUMNS];
    int excused_frames;
} Watch;

static State state_of(const Probe *probe, Kind kind, const uint8_t rgb[3]) {
    if (kind == GENERAL) {
        float luminance = probe_luminance(probe, rgb);
        return (State){luminance, luminance < 0.8f};
    }
    float red = probe->linear[rgb[0]], rest = probe->linear[rgb[1]] + probe->linear[rgb[2]];
    return (State){MAX(red - rest, 0), red > 0 && red >= 0.8f * (red + rest)};
}

static void advance(Cell *cell, State state, float threshold) {
    float change = state.level - cell->extreme.level;
    bool goes_on = change * (float)cell->direction > 0;
    bool turns =
        !goes_on && fabsf(change) >= threshold && (state.qualifies || cell->extreme.qualifies);
    if (goes_on || turns)
        cell->extreme = state;
    if (turns)
        cell->direction = change > 0 ? 1 : -1;
    // Two frames short of a second, so that rounding to frames never makes three flashes four.
    cell->transitions = (cell->transitions << 1 | turns) & ((UINT64_C(1) << (RATE - 1)) - 1);
}

static int transitions_of(const Cell *cell) {
    return cell->transitions ? __builtin_popcountll(cell->transitions) : 0;
}

// The flashing cells of one field.
typedef struct {
    int centre, count, transitions;
    int turning; // one that changed in this frame, or -1
} Region;

static Region field_at(const int *transitions, const Cell *cells, int corner) {
    Region field = {corner + FIELD_ROWS / 2 * COLUMNS + FIELD_COLUMNS / 2, .turning = -1};
    for (int i = 0; i < FIELD_CELLS; i++) {
        int cell = corner + i / FIELD_COLUMNS * COLUMNS + i % FIELD_COLUMNS;
        if (transitions[cell] <= MOST_TRANSITIONS)
            continue;
        field.count++;
        field.transitions += transitions[cell];
        if (cells[cell].transitions & 1)
            field.turning = cell;
    }
    return field;
}

static bool is_large(int cells) {
    return cells > FIELD_CELLS / 4;
}

static Region worst_field(const Cell *cells) {
    int transitions[ROWS * COLUMNS], flashing = 0;
    for (int i = 0; i < ROWS * COLUMNS; i++) {
        transitions[i] = transitions_of(&cells[i]);
        flashing += transitions[i] > MOST_TRANSITIONS;
    }
    Region worst = {};
    for (int row = 0; is_large(flashing) && row + FIELD_ROWS <= ROWS; row++) {
        for (int column = 0; column + FIELD_COLUMNS <= COLUMNS; column++) {
            Region field = field_at(transitions, cells, row * COLUMNS + column);
            if (field.count > worst.count && field.turning >= 0)
                worst = field;
        }
    }
    return worst;
}

// Adds `sign` times the level of each pixel of a patch to `changes`.
static bool add_levels(const Watch *watch, const Scene *scene, Lattice patch, float sign,
                       float *changes) {
    g_autofree float *samples = g_new(float, 4 * PATCH_SIDE * PATCH_SIDE);
    if (!renderer_sample(watch->probe->renderer, scene, patch, samples, watch->probe->log))
        return false;
    for (int i = 0; i < PATCH_SIDE * PATCH_SIDE; i++) {
        uint8_t rgb[3];
        probe_shown(scene, samples + 4 * i, rgb);
        changes[i] += sign * state_of(watch->probe, watch->kind, rgb).level;
    }
    return true;
}

// WCAG excepts a fine, balanced pattern such as white noise. Most of its change cancels within
// each square of 0.1 degrees (two thirds, for noise), and nearly all of it over the patch.
static bool is_fine_pattern(const float *changes, float threshold) {
    constexpr int BLOCKS = PATCH_SIDE / GRAIN;
    float blocks[BLOCKS * BLOCKS] = {}, by_pixel = 0, by_block = 0, overall = 0;
    for (int i = 0; i < PATCH_SIDE * PATCH_SIDE; i++) {
        blocks[i / PATCH_SIDE / GRAIN * BLOCKS + i % PATCH_SIDE / GRAIN] += changes[i];
        by_pixel += fabsf(changes[i]);
        overall += changes[i];
    }
    for (int i = 0; i < BLOCKS * BLOCKS; i++)
        by_block += fabsf(blocks[i]);
    return by_block <= 0.45f * by_pixel && fabsf(overall) < threshold / 2 * PATCH_SIDE * PATCH_SIDE;
}

static bool judge(Watch *watch, const Scene *scene) {
    if (--watch->excused_frames > 0)
        return true;
    Region field = worst_field(watch->cells);
    if (!is_large(field.count))
        return true;

    Lattice lattice = lattice_over(scene, COLUMNS, ROWS);
    ScrimSpot turning = probe_spot(scene, lattice, field.turning);
    Lattice patch = probe_patch(scene, turning.x, turning.y, PATCH_SIDE);
    Scene before = *scene;
    before.time -= 1.0 / RATE;
    float changes[PATCH_SIDE * PATCH_SIDE] = {};
    if (!add_levels(watch, scene, patch, 1, changes) ||
        !add_levels(watch, &before, patch, -1, changes))
        return false;
    if (is_fine_pattern(changes, THRESHOLDS[watch->kind]))
        watch->excused_frames = PATTERN_FRAMES;
    else
        *watch->flash = (ScrimFlash){true, field.transitions / 2.0 / field.count,
                                     (double)field.count / FIELD_CELLS,
                                     probe_spot(scene, lattice, field.centre)};
    return true;
}

// A stretch of frames, as the bytes that each cell shows.
typedef struct {
    const Probe *probe;
    Scene start;
    uint8_t (*frames)[ROWS * COLUMNS][3];
} Film;

static Scene frame_scene(const Film *film, int frame) {
    // Off the beat, where no wave of a round frequency is caught only at its zeros.
    Scene scene = film->start;
    scene.time += (frame + 0.37) / RATE;
    return scene;
}

static bool draw_frame(void *job, int frame) {
    const Film *film = job;
    Scene scene = frame_scene(film, frame);
    float samples[ROWS * COLUMNS][4];
    if (!renderer_sample(film->probe->renderer, &scene, lattice_over(&scene, COLUMNS, ROWS),
                         samples[0], film->probe->log))
        return false;
    for (int i = 0; i < ROWS * COLUMNS; i++)
        probe_shown(&scene, samples[i], film->frames[frame][i]);
    return true;
}

static bool watch_film(const Film *film, int frames, Kind kind, ScrimFlash *flash) {
    Watch watch = {film->probe, kind, .flash = flash};
    for (int frame = 0; frame < frames && !flash->is_found; frame++) {
        for (int i = 0; i < ROWS * COLUMNS; i++) {
            State state = state_of(film->probe, kind, film->frames[frame][i]);
            if (frame == 0)
                watch.cells[i].extreme = state;
            advance(&watch.cells[i], state, THRESHOLDS[kind]);
        }
        Scene scene = frame_scene(film, frame);
        if (!judge(&watch, &scene))
            return false;
    }
    return true;
}

static bool watch_span(const Probe *probe, Scene start, int frames, ScrimFlashing *flashing) {
    g_autoptr(Arena) arena = arena_new();
    Film film = {probe, start, arena_alloc(arena, frames * sizeof(*film.frames))};
    return probe_in_parallel(frames, draw_frame, &film) &&
           watch_film(&film, frames, GENERAL, &flashing->general) &&
           watch_film(&film, frames, RED, &flashing->red);
}

bool find_flashes(const Probe *probe, ScrimFlashing *flashing) {
    if (!probe->uses_time)
        return true;
    int variants = probe->theme_count * (probe->uses_pointer ? 2 : 1);
    double affordable = WORK / (probe->cost * ROWS * COLUMNS * RATE * variants);
    double budget = floor(fmax(affordable, FEWEST_SECONDS));
    for (size_t span = 0; span < G_N_ELEMENTS(SPANS) && flashing->seconds < budget; span++) {
        double seconds = fmin(SPANS[span].seconds, budget - flashing->seconds);
        for (int variant = 0; variant < variants; variant++) {
            Scene scene = {WIDTH,
                           HEIGHT,
                           SPANS[span].start,
                           .has_pointer = variant >= probe->theme_count,
                           .pointer = {WIDTH * 0.625f, HEIGHT * 0.375f},
                           .is_dark = probe->themes[variant % probe->theme_count]};
            if (!watch_span(probe, scene, (int)seconds * RATE, flashing))
                return false;
        }
        flashing->seconds += seconds;
        if (flashing->general.is_found || flashing->red.is_found)
            break;
    }
    return true;
}
