// WCAG 2.3.1: no more than three flashes in any second, over more than a quarter of any 10 degree
// field. As WCAG suggests, such a field is 341 by 256 pixels of a screen of 1024 by 768.
#include "measure/check/flashes.h"

#include <math.h>
#include <string.h>

constexpr int FIELD_COLUMNS = WATCHED_COLUMNS / 3;
constexpr int FIELD_ROWS = WATCHED_ROWS / 3;
constexpr int FIELD_CELLS = FIELD_COLUMNS * FIELD_ROWS;
constexpr int RATE = NOMINAL_FRAME_RATE;
constexpr int MOST_TRANSITIONS = 6; // a flash is two
constexpr int PATCH_SIDE = 48;
constexpr int GRAIN = 3;           // CSS pixels in 0.1 degrees
constexpr int PATTERN_FRAMES = 20; // for which a pattern is not looked at again

// The least change that is a transition, in luminance and in R - G - B.
static const float THRESHOLDS[FLASH_KINDS] = {0.1f, 20.f / 320};

// A transition counts if either end qualifies: by a luminance below 0.8, or as a saturated red.
typedef struct {
    float level;
    bool qualifies;
} State;

typedef struct {
    State extreme;        // the peak or valley since the last transition
    int direction;        // of that transition, or 0
    uint64_t transitions; // bit n: there was one n frames ago, within a second
} Cell;

// Before cells flash too often, the pixels of one are followed through a transition.
typedef struct {
    int cell;    // or -1
    int resting; // frames until the next is chosen
    float levels[PATCH_SIDE * PATCH_SIDE];
    bool was_fine_pattern;
} Closeup;

typedef struct {
    FlashKind kind;
    Cell cells[WATCHED_CELLS];
    Closeup closeup;
    Flash worst;
} Track;

struct Watch {
    int x, y;
    int frames;
    Track tracks[FLASH_KINDS];
};

static State state_of(const Probe *probe, FlashKind kind, const uint8_t rgb[3]) {
    if (kind == FLASH_GENERAL) {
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
    cell->transitions = (cell->transitions << 1 | turns) & ((UINT64_C(1) << RATE) - 1);
}

// Without the oldest frame, so that rounding to frames never makes three flashes four.
static bool turns_more_than(const Cell *cell, int transitions) {
    return cell->transitions &&
           __builtin_popcountll(cell->transitions << (65 - RATE)) > transitions;
}

// The flashing cells of one field.
typedef struct {
    int centre, count, transitions;
    int turning; // one that changed in this frame, or -1
} Region;

static Region field_at(const bool *flashes, const Cell *cells, int corner) {
    Region field = {corner + FIELD_ROWS / 2 * WATCHED_COLUMNS + FIELD_COLUMNS / 2, .turning = -1};
    for (int i = 0; i < FIELD_CELLS; i++) {
        int cell = corner + i / FIELD_COLUMNS * WATCHED_COLUMNS + i % FIELD_COLUMNS;
        if (!flashes[cell])
            continue;
        field.count++;
        field.transitions += __builtin_popcountll(cells[cell].transitions);
        if (cells[cell].transitions & 1)
            field.turning = cell;
    }
    return field;
}

bool is_large_area(int cells) {
    return cells > FIELD_CELLS / 4;
}

// By the cells that have made more than so many transitions.
static Region worst_field(const Cell *cells, int transitions) {
    bool flashes[WATCHED_CELLS];
    int count = 0;
    for (int i = 0; i < WATCHED_CELLS; i++)
        count += flashes[i] = turns_more_than(&cells[i], transitions);
    Region worst = {};
    for (int row = 0; is_large_area(count) && row + FIELD_ROWS <= WATCHED_ROWS; row++) {
        for (int column = 0; column + FIELD_COLUMNS <= WATCHED_COLUMNS; column++) {
            Region field = field_at(flashes, cells, row * WATCHED_COLUMNS + column);
            if (field.count > worst.count && field.turning >= 0)
                worst = field;
        }
    }
    return worst;
}

// WCAG excepts a fine, balanced pattern such as white noise. Most of its change cancels within
// each square of 0.1 degrees (two thirds, for noise), and nearly all of it over the patch.
static bool is_fine_pattern(const float *before, const float *after, float threshold,
                            float pixel_ratio) {
    constexpr int BLOCKS = PATCH_SIDE / GRAIN;
    int grain = GRAIN * (pixel_ratio < 1.5f ? 1 : pixel_ratio < 3 ? 2 : 4);
    float blocks[BLOCKS * BLOCKS] = {}, by_pixel = 0, by_block = 0, overall = 0;
    for (int i = 0; i < PATCH_SIDE * PATCH_SIDE; i++) {
        float change = after[i] - before[i];
        blocks[i / PATCH_SIDE / grain * BLOCKS + i % PATCH_SIDE / grain] += change;
        by_pixel += fabsf(change);
        overall += change;
    }
    for (int i = 0; i < BLOCKS * BLOCKS; i++)
        by_block += fabsf(blocks[i]);
    return by_block <= 0.45f * by_pixel && fabsf(overall) < threshold / 2 * PATCH_SIDE * PATCH_SIDE;
}

static bool look_closely(Track *track, const Frame *frame, Lattice cells) {
    Closeup *closeup = &track->closeup;
    bool is_new = closeup->cell < 0;
    if (is_new) {
        Region field =
            --closeup->resting > 0 ? (Region){} : worst_field(track->cells, MOST_TRANSITIONS - 2);
        if (!is_large_area(field.count))
            return true;
        closeup->cell = field.turning;
    }
    g_autofree float (*samples)[4] = g_malloc(sizeof *samples * PATCH_SIDE * PATCH_SIDE);
    Spot spot = lattice_spot(&frame->scene, cells, closeup->cell);
    Lattice patch = lattice_around(&frame->scene, spot.x, spot.y, PATCH_SIDE);
    patch.columns = patch.rows = PATCH_SIDE;
    if (!frame_sample(frame, patch, samples))
        return false;
    float levels[PATCH_SIDE * PATCH_SIDE];
    for (int i = 0; i < PATCH_SIDE * PATCH_SIDE; i++) {
        uint8_t rgb[3];
        probe_shown(&frame->scene, samples[i], rgb);
        levels[i] = state_of(frame->probe, track->kind, rgb).level;
    }
    const Cell *cell = &track->cells[closeup->cell];
    if (!is_new && cell->transitions & 1) {
        closeup->was_fine_pattern = is_fine_pattern(
            closeup->levels, levels, THRESHOLDS[track->kind], frame->scene.pixel_ratio);
        closeup->cell = -1;
        closeup->resting = PATTERN_FRAMES;
    } else if (!cell->transitions) {
        closeup->cell = -1;
    }
    memcpy(closeup->levels, levels, sizeof levels);
    return true;
}

static void judge(Track *track, const Scene *scene, Lattice cells) {
    Region field =
        track->closeup.was_fine_pattern ? (Region){} : worst_field(track->cells, MOST_TRANSITIONS);
    double flashes = is_large_area(field.count) ? field.transitions / 2.0 / field.count : 0;
    if (flashes > track->worst.flashes)
        track->worst = (Flash){flashes, (double)field.count / FIELD_CELLS,
                               lattice_spot(scene, cells, field.centre)};
}

// The cells of a screen that lies over as much of the picture as it can.
static Lattice cells_of(const Watch *watch, const Scene *scene) {
    float step = scene->pixel_ratio * SCREEN_WIDTH / WATCHED_COLUMNS;
    float width = step * WATCHED_COLUMNS, height = step * WATCHED_ROWS;
    float left = fmaxf(fminf((float)watch->x - width / 2, (float)scene->width - width), 0);
    float top = fmaxf(fminf((float)watch->y - height / 2, (float)scene->height - height), 0);
    return (Lattice){WATCHED_COLUMNS, WATCHED_ROWS, left + step / 2, top + step / 2, step, step};
}

bool watch_frame(Watch *watch, const Frame *frame) {
    const Scene *scene = &frame->scene;
    Lattice cells = cells_of(watch, scene);
    float samples[WATCHED_CELLS][4];
    if (!frame_sample(frame, cells, samples))
        return false;
    int columns = MIN((int)ceilf(((float)scene->width - cells.x) / cells.step_x), WATCHED_COLUMNS);
    int rows = MIN((int)ceilf(((float)scene->height - cells.y) / cells.step_y), WATCHED_ROWS);
    for (int row = 0; row < rows; row++) {
        for (int i = row * WATCHED_COLUMNS; i < row * WATCHED_COLUMNS + columns; i++) {
            uint8_t rgb[3];
            probe_shown(scene, samples[i], rgb);
            for (FlashKind kind = 0; kind < FLASH_KINDS; kind++) {
                Cell *cell = &watch->tracks[kind].cells[i];
                State state = state_of(frame->probe, kind, rgb);
                cell->extreme = watch->frames ? cell->extreme : state;
                advance(cell, state, THRESHOLDS[kind]);
            }
        }
    }
    watch->frames++;
    for (Track *track = watch->tracks; track < watch->tracks + FLASH_KINDS; track++) {
        if (!look_closely(track, frame, cells))
            return false;
        judge(track, scene, cells);
    }
    return true;
}

Watch *watch_new(Arena *arena, int x, int y) {
    Watch *watch = NEW(arena, Watch);
    watch->x = x;
    watch->y = y;
    for (FlashKind kind = 0; kind < FLASH_KINDS; kind++) {
        watch->tracks[kind].kind = kind;
        watch->tracks[kind].closeup.cell = -1;
    }
    return watch;
}

Flash watch_worst(const Watch *watch, FlashKind kind) {
    return watch->tracks[kind].worst;
}

int watch_changing_cells(const Watch *watch) {
    int count = 0;
    for (int i = 0; i < WATCHED_CELLS; i++)
        count += watch->tracks[FLASH_GENERAL].cells[i].transitions ||
                 watch->tracks[FLASH_RED].cells[i].transitions;
    return count;
}
