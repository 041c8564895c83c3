#include "measure/rare/lens.h"

#include <math.h>

#include "ir/copy.h"
#include "measure/rare/probes.h"

constexpr int PROFILED_SCENES = 2;
constexpr double SHOT_OVERHEAD = 3e4;
constexpr int ZOOM = LENS_SIDE / 2;

static void free_log(void *log) {
    scrim_log_free(log);
}

bool lens_open(Arena *arena, const Program *program, Scope scope, Lens *lens) {
    *lens = (Lens){terms_find(arena, program), .log = arena_own(arena, scrim_log_new(), free_log)};
    lens->muted = probe_by_muting(&lens->terms);
    Program *drawable = ir_copy_program(arena, lens->terms.program);
    probe_limit_loops(drawable);
    lens->renderer = renderer_new(arena, drawable, KERNELS_BEST, lens->log);
    double *costs = NEW_ARRAY(arena, double, drawable->node_count);
    for (int seed = 0; seed < PROFILED_SCENES; seed++) {
        Scene scene = scene_from_seed(arena, &program->uniforms, scope, seed);
        if (!lens->renderer ||
            !renderer_profile(lens->renderer, &scene, lattice_over(&scene, 4, 4), costs, lens->log))
            return false;
    }
    for (int i = 0; i < drawable->node_count; i++)
        lens->cost += costs[i] / PROFILED_SCENES;
    return true;
}

Grid grid_over(Rect area, Dice *dice) {
    int step_x = (area.width + LENS_SIDE - 1) / LENS_SIDE;
    int step_y = (area.height + LENS_SIDE - 1) / LENS_SIDE;
    int x = area.x + (int)dice_roll(dice, 0, step_x), y = area.y + (int)dice_roll(dice, 0, step_y);
    return (Grid){x, y, step_x, step_y};
}

Grid grid_around(int x, int y, int step_x, int step_y) {
    return (Grid){x - LENS_SIDE / 2 * step_x, y - LENS_SIDE / 2 * step_y, step_x, step_y};
}

static Glimpse glimpse_at(const Scene *scene, Grid grid, int pixel, float strength) {
    return (Glimpse){*scene, grid.x + pixel % LENS_SIDE * grid.step_x,
                     grid.y + pixel / LENS_SIDE * grid.step_y, strength};
}

static bool is_inside(const Scene *scene, Grid grid, int pixel) {
    int x = grid.x + pixel % LENS_SIDE * grid.step_x, y = grid.y + pixel / LENS_SIDE * grid.step_y;
    return x >= 0 && y >= 0 && x < scene->width && y < scene->height;
}

void lens_shoot(Lens *lens, int muted_term, const Scene *scene, Grid grid, Shot *shot) {
    g_autofree Setting *settings = g_new(Setting, scene->setting_count + 1);
    settings[0] = (Setting){lens->muted->name, {(float)muted_term}};
    for (int i = 0; i < scene->setting_count; i++)
        settings[i + 1] = scene->settings[i];
    Scene muted = *scene;
    muted.settings = settings;
    muted.setting_count++;

    Lattice lattice = {
        LENS_SIDE,          LENS_SIDE,         (float)grid.x + 0.5f, (float)grid.y + 0.5f,
        (float)grid.step_x, (float)grid.step_y};
    bool is_drawn = renderer_sample(lens->renderer, &muted, lattice, shot->colors[0], lens->log);
    lens->work += SHOT_OVERHEAD + LENS_PIXELS * lens->cost;
    for (int pixel = 0; pixel < LENS_PIXELS; pixel++) {
        bool shows = is_drawn && is_inside(scene, grid, pixel);
        for (float *channel = shot->colors[pixel]; channel < shot->colors[pixel] + 4; channel++)
            *channel = shows && *channel > 0 ? MIN(*channel, 1) : 0;
    }
}

static float change_at(const Shot *one, const Shot *other, int pixel) {
    float most = 0;
    for (int i = 0; i < 4; i++)
        most = MAX(most, fabsf(one->colors[pixel][i] - other->colors[pixel][i]));
    return most;
}

Glimpse shots_compare(const Shot *one, const Shot *other, const Scene *scene, Grid grid,
                      float *mean) {
    float sum = 0, most = 0;
    int strongest = 0;
    for (int pixel = 0; pixel < LENS_PIXELS; pixel++) {
        float change = change_at(one, other, pixel);
        sum += change;
        strongest = change > most ? pixel : strongest;
        most = MAX(most, change);
    }
    if (mean)
        *mean = sum / LENS_PIXELS;
    return glimpse_at(scene, grid, strongest, most);
}

static void shoot_pair(Lens *lens, int term, const Scene *scene, Grid grid, Shot shots[2]) {
    lens_shoot(lens, 0, scene, grid, &shots[0]);
    lens_shoot(lens, term, scene, grid, &shots[1]);
}

Glimpse lens_look(Lens *lens, int term, const Scene *scene, Grid grid) {
    Shot shots[2];
    shoot_pair(lens, term, scene, grid, shots);
    return shots_compare(&shots[0], &shots[1], scene, grid, nullptr);
}

// The pixel whose change most exceeds a neighbour's; of equals, the one that changes most.
static int steepest_pixel(const Shot shots[2], const Scene *scene, Grid grid) {
    static const int NEIGHBOURS[][2] = {{1, 0}, {-1, 0}, {0, 1}, {0, -1}};
    float changes[LENS_PIXELS], best = -1;
    for (int pixel = 0; pixel < LENS_PIXELS; pixel++)
        changes[pixel] = change_at(&shots[0], &shots[1], pixel);
    int steepest = 0;
    for (int pixel = 0; pixel < LENS_PIXELS; pixel++) {
        float least = changes[pixel];
        for (size_t i = 0; i < G_N_ELEMENTS(NEIGHBOURS); i++) {
            int x = pixel % LENS_SIDE + NEIGHBOURS[i][0], y = pixel / LENS_SIDE + NEIGHBOURS[i][1];
            int other = y * LENS_SIDE + x;
            if (MIN(x, y) >= 0 && MAX(x, y) < LENS_SIDE && is_inside(scene, grid, other))
                least = MIN(least, changes[other]);
        }
        float score = changes[pixel] - 0.99f * least;
        steepest = score > best ? pixel : steepest;
        best = MAX(best, score);
    }
    return steepest;
}

Glimpse lens_focus(Lens *lens, int term, const Scene *scene, Grid grid) {
    for (float peak = 0;;) {
        Shot shots[2];
        shoot_pair(lens, term, scene, grid, shots);
        Glimpse strongest = shots_compare(&shots[0], &shots[1], scene, grid, nullptr);
        peak = MAX(peak, strongest.strength);
        if (strongest.strength < TRACE || MAX(grid.step_x, grid.step_y) == 1) {
            // Derivatives between far samples can show what no pixel does.
            strongest.strength = strongest.strength < VISIBLE ? strongest.strength : peak;
            return strongest;
        }
        Glimpse edge = glimpse_at(scene, grid, steepest_pixel(shots, scene, grid), 0);
        grid = grid_around(edge.x, edge.y, (grid.step_x + ZOOM - 1) / ZOOM,
                           (grid.step_y + ZOOM - 1) / ZOOM);
    }
}

// The glimpse so many frames earlier, with no strength before the clock began.
static Glimpse look_earlier(Lens *lens, int term, const Glimpse *glimpse, int frames) {
    Scene scene = glimpse->scene;
    scene.time -= (double)frames / NOMINAL_FRAME_RATE;
    return scene.time < 0
               ? (Glimpse){}
               : lens_look(lens, term, &scene, grid_around(glimpse->x, glimpse->y, 1, 1));
}

Glimpse lens_follow(Lens *lens, int term, Glimpse glimpse) {
    constexpr int MOST_FRAMES = 1 << 10;
    Glimpse last = glimpse;
    float half = look_earlier(lens, term, &glimpse, 0).strength / 2;
    int kept = 0, lost = 0; // frames at which it is known to be there, and gone
    while (kept < MOST_FRAMES && lost != kept + 1) {
        int frames = lost ? (kept + lost) / 2 : MAX(4 * kept, 1);
        Glimpse earlier = look_earlier(lens, term, &glimpse, frames);
        if (earlier.strength < half) {
            lost = frames;
        } else {
            kept = frames;
            last = earlier;
        }
    }
    return lost ? last : (Glimpse){};
}
