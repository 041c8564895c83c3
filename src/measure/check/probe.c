// Where a program is sampled.
#include "measure/check/probe.h"

#include <math.h>
#include <stdatomic.h>

#include "base/color.h"
#include "ir/passes.h"

constexpr int MOVING_SCENES = 240;
constexpr int STILL_SCENES = 24;
constexpr int PROFILED_SCENES = 6;
constexpr int FEWEST_SAMPLES = 48;   // in a scene
constexpr int SAMPLE_OVERHEAD = 600; // what looking at a sample costs, in the units of drawing it
constexpr int MINUTE = 60;

// A laptop, a phone and a wide banner.
static const struct {
    int width, height;
    float pixel_ratio;
} SIZES[] = {{1280, 720, 1}, {390, 844, 1}, {2560, 960, 2}};

// From 0 to 1. Multiples of a prime's root spread evenly, and independently of another prime's.
static double spread(int index, int prime) {
    return fmod(index * sqrt(prime), 1);
}

static bool measure_cost(Probe *probe) {
    int count = probe->program->node_count;
    probe->node_costs = NEW_ARRAY(probe->arena, double, count);
    for (int i = 0; i < PROFILED_SCENES; i++) {
        Scene scene = probe_scene(probe, 7 * i);
        if (!renderer_profile(probe->renderer, &scene, lattice_over(&scene, 8, 6),
                              probe->node_costs, probe->log))
            return false;
    }
    for (int i = 0; i < count; i++)
        probe->cost += probe->node_costs[i] /= PROFILED_SCENES;
    return true;
}

static void fill_tables(Probe *probe) {
    for (int byte = 0; byte < 256; byte++) {
        probe->linear[byte] = color_to_linear((float)byte / 255);
        for (int channel = 0; channel < 3; channel++) {
            float alone[3] = {};
            alone[channel] = (float)byte / 255;
            probe->luminance[channel][byte] = color_luminance(alone);
        }
    }
}

Probe *probe_new(Arena *arena, const Program *program, ScrimThemes themes, Log *log) {
    bool shows_theme = ir_follows_theme(program) || !ir_hides_backdrop(program);
    Probe *probe = NEW(arena, Probe);
    *probe = (Probe){
        .arena = arena,
        .log = log,
        .program = program,
        .renderer = renderer_new(arena, program, KERNELS_BEST, log),
        .uses_time = ir_uses_input(program, INPUT_TIME) || ir_uses_input(program, INPUT_DATE),
        .uses_pointer = ir_uses_input(program, INPUT_POINTER) ||
                        ir_uses_input(program, INPUT_MOUSE) ||
                        ir_uses_input(program, INPUT_PRESENCE),
        .themes = {themes == SCRIM_DARK_THEME, true},
        .theme_count = themes == SCRIM_BOTH_THEMES && shows_theme ? 2 : 1,
    };
    probe->scene_count = probe->uses_time || probe->uses_pointer ? MOVING_SCENES : STILL_SCENES;
    fill_tables(probe);
    return probe->renderer && measure_cost(probe) ? probe : nullptr;
}

// The first frame, then mostly the first minute, with one scene in five from the hour after it.
static double scene_time(int index) {
    if (index < 6)
        return 0;
    double share = spread(index, 5);
    double time = index % 5 == 4 ? MINUTE * pow(MINUTE, share) : MINUTE * share;
    return round(time * 100) / 100;
}

Scene probe_scene(const Probe *probe, int index) {
    int size = index % (int)G_N_ELEMENTS(SIZES);
    Scene scene = {
        .width = SIZES[size].width,
        .height = SIZES[size].height,
        .pixel_ratio = SIZES[size].pixel_ratio,
        .time = probe->uses_time ? scene_time(index) : 0,
        .is_dark = probe->themes[index % probe->theme_count],
        .has_pointer = probe->uses_pointer && index / 6 % 2 == 1,
    };
    if (scene.has_pointer) {
        scene.pointer[0] = floorf((float)spread(index, 2) * (float)scene.width);
        scene.pointer[1] = floorf((float)spread(index, 3) * (float)scene.height);
    }
    return scene;
}

int probe_scenes_within(const Probe *probe, double work) {
    double scenes = work / FEWEST_SAMPLES / (probe->cost + SAMPLE_OVERHEAD);
    return (int)CLAMP(scenes, STILL_SCENES, probe->scene_count);
}

Lattice probe_lattice(const Probe *probe, int index, double work) {
    Scene scene = probe_scene(probe, index);
    double samples = work / probe->scene_count / (probe->cost + SAMPLE_OVERHEAD);
    int step = (int)ceil(sqrt(scene.width * scene.height / fmax(samples, FEWEST_SAMPLES)));
    int x = (int)(spread(index, 7) * step), y = (int)(spread(index, 11) * step);
    return (Lattice){
        .columns = (scene.width - x - 1) / step + 1,
        .rows = (scene.height - y - 1) / step + 1,
        .x = (float)x + 0.5f,
        .y = (float)y + 0.5f,
        .step_x = (float)step,
        .step_y = (float)step,
    };
}

Lattice probe_patch(const Scene *scene, int x, int y, int side) {
    // An even corner keeps the quads, and so the derivatives, of the whole picture.
    int left = CLAMP(x - side / 2, 0, scene->width - side) & ~1;
    int top = CLAMP(y - side / 2, 0, scene->height - side) & ~1;
    return (Lattice){side, side, (float)left + 0.5f, (float)top + 0.5f, 1, 1};
}

bool probe_in_parallel(int count, bool (*task)(void *job, int index), void *job) {
    atomic_bool is_sound = true;
#pragma omp parallel for schedule(dynamic)
    for (int i = 0; i < count; i++)
        if (is_sound && !task(job, i))
            is_sound = false;
    return is_sound;
}

ScrimSpot probe_spot(const Scene *scene, Lattice lattice, int sample) {
    int column = sample % lattice.columns, row = sample / lattice.columns;
    return (ScrimSpot){
        .scene = {scene->width, scene->height, scene->time, scene->has_pointer, scene->pointer[0],
                  scene->pointer[1], scene->is_dark},
        .x = (int)(lattice.x + (float)column * lattice.step_x),
        .y = (int)(lattice.y + (float)row * lattice.step_y),
    };
}

ScrimLine probe_line(Arena *arena, Location where) {
    return (ScrimLine){where.file ? where.file->path : "", where.line, location_line(arena, where)};
}

// NaN gives 0.
static float unit(float number) {
    return number > 0 ? MIN(number, 1) : 0;
}

void probe_shown(const Scene *scene, const float sample[4], uint8_t rgb[3]) {
    float page = scene->is_dark ? 0 : 1 - unit(sample[3]);
    for (int i = 0; i < 3; i++)
        rgb[i] = (uint8_t)lrintf(unit(unit(sample[i]) + page) * 255);
}

float probe_luminance(const Probe *probe, const uint8_t rgb[3]) {
    return probe->luminance[0][rgb[0]] + probe->luminance[1][rgb[1]] + probe->luminance[2][rgb[2]];
}
