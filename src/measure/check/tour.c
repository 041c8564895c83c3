// Without state any frame can be drawn, so stills are spread over all scenes and aimed at what is
// rare, and flashes are watched for in spans of their own. With state every step must be drawn in
// order, so a few runs from the start serve for both.
#include "measure/check/tour.h"

#include <math.h>
#include <stdlib.h>

#include "host/host.h"
#include "ir/copy.h"
#include "measure/check/flashes.h"

constexpr int RATE = NOMINAL_FRAME_RATE;

constexpr int MOST_STILLS = 240;
constexpr int FEWEST_STILLS = 24;
constexpr int OPENING_STILLS = 6; // of the first frame

constexpr double STILLS_WORK = 6e9; // on their buffers
constexpr double WATCHING_WORK = 4e9;
constexpr double REPLAY_WORK = 1.2e10;
constexpr int FEWEST_SECONDS = 3;
constexpr int MOST_REPLAYED_SECONDS = 20;

// What is watched, in this order, for as long as the work lasts.
static const struct {
    int start, seconds;
} SPANS[] = {{0, 12}, {60, 4}, {200, 4}, {11, 26}, {36, 25}, {600, 4}, {3600, 4}};

// Around a rare thing: a first look, which any flashing would show in, and then a second each way.
constexpr int GLANCE_FRAMES = RATE / 3 + 2;
constexpr int AIMED_FRAMES = 2 * RATE + GLANCE_FRAMES;

Scene take_scene(const Take *take, int frame) {
    Scene scene = take->start.scene;
    scene.time += (double)frame / RATE;
    return scene;
}

static void add_take(const Probe *probe, Tour *tour, Take take) {
    PUSH(probe->arena, tour->takes, take);
    tour->stills += take.stills_apart ? (take.frames - 1) / take.stills_apart + 1 : 0;
}

// The screen in each theme: untouched, and with a pointer that is held down and moves.
static int screen_count(const Probe *probe) {
    return probe->theme_count * (1 + probe->reads_pointer);
}

static Scene screen_at(const Probe *probe, int index) {
    Scene scene = probe_screen(probe);
    scene.is_dark = probe->scope.themes == SCRIM_DARK_THEME || index % probe->theme_count;
    if (index < probe->theme_count)
        return scene;
    scene.has_pointer = true;
    scene.press = PRESS_HELD;
    scene.pressed_at[0] = scene.pointer[0] = (float)scene.width * 0.625f;
    scene.pressed_at[1] = scene.pointer[1] = (float)scene.height * 0.375f;
    Setting velocity = {INPUTS[INPUT_VELOCITY].name,
                        {(float)-scene.width / 2, (float)scene.height / 4}};
    scene.settings = arena_copy(probe->arena, &velocity, sizeof velocity);
    scene.setting_count = 1;
    return scene;
}

static double watched_frame_work(const Probe *probe, const Scene *scene) {
    return probe_frame_work(probe, scene) + WATCHED_CELLS * probe->costs.passes[probe->main_pass];
}

// How many seconds of every screen the work pays for.
static int seconds_within(const Probe *probe, double work) {
    Scene screen = probe_screen(probe);
    double second = RATE * screen_count(probe) * watched_frame_work(probe, &screen);
    return (int)CLAMP(work * probe->effort / (second + 1), FEWEST_SECONDS, SECONDS_A_DAY);
}

static void add_replays(const Probe *probe, Purposes purposes, Tour *tour) {
    int frames = RATE * MIN(seconds_within(probe, REPLAY_WORK), MOST_REPLAYED_SECONDS);
    // An odd number, which falls on each phase of what alternates.
    int stills_apart = (frames * screen_count(probe) / FEWEST_STILLS / 2) | 1;
    for (int i = 0; i < screen_count(probe); i++)
        add_take(probe, tour,
                 (Take){{.scene = screen_at(probe, i)},
                        .frames = frames,
                        .stills_apart = purposes.stills ? stills_apart : 0,
                        .is_watched = purposes.flashes});
}

static void add_stills(const Probe *probe, Tour *tour) {
    bool varies =
        probe->moves || probe->reads_pointer || graph_uses_input(probe->graph, INPUT_SCROLL);
    double work = 0;
    for (int seed = 0; seed < FEWEST_STILLS ||
                       (varies && seed < MOST_STILLS && work < STILLS_WORK * probe->effort);
         seed++) {
        Scene scene = scene_from_seed(probe->arena, &probe->graph->parameters, probe->scope, seed);
        scene.time = seed < OPENING_STILLS || !probe->moves ? 0 : scene.time;
        work += probe_frame_work(probe, &scene);
        add_take(probe, tour, (Take){{.scene = scene}, .frames = 1, .stills_apart = 1});
    }
}

static void add_spans(const Probe *probe, Tour *tour) {
    int left = seconds_within(probe, WATCHING_WORK);
    for (size_t span = 0; span < G_N_ELEMENTS(SPANS) && left > 0; span++) {
        int seconds = MIN(SPANS[span].seconds, left);
        left -= seconds;
        for (int i = 0; i < screen_count(probe); i++) {
            // Off the beat, where no wave of a round frequency is caught only at its zeros.
            Scene scene = screen_at(probe, i);
            scene.time = SPANS[span].start + 0.37 / RATE;
            add_take(probe, tour,
                     (Take){{.scene = scene}, .frames = seconds * RATE, .is_watched = true});
        }
    }
}

// A pass on its own: the buffers that it reads are grey, and its variables are as on the screen.
static const Program *pass_alone(Arena *arena, const Frame *frame, int index) {
    const Pass *pass = &frame->probe->graph->passes.items[index];
    Program *program = ir_copy_program(arena, pass->program);
    Scene scene = executor_view(frame->executor, index).scene;
    for (int i = 0; i < program->textures.count; i++)
        if (pass->reads[i].target != CANVAS)
            program->textures.items[i]->texture->image =
                (Image){1, 1, arena_copy(arena, (uint8_t[]){128, 128, 128, 255}, 4)};
    EACH (node, program->uniforms) {
        Uniform *uniform = (*node)->uniform;
        if (uniform->input == INPUT_PARAMETER &&
            graph_variable(frame->probe->graph, (*node)->name)) {
            scene_value(&scene, program, *node, uniform->light);
            scene_value(&scene, program, *node, uniform->dark);
        }
    }
    return program;
}

static bool find_rarities(const Probe *probe, Purposes purposes, Rarities *all) {
    Frame frame = {probe, executor_new(probe->arena, probe->pipelines), probe_screen(probe)};
    if (!frame_draw(&frame))
        return false;
    Scope scope = probe->scope;
    scope.tries_switches = purposes.tries_parameters;
    for (int pass = 0; pass < probe->graph->passes.count; pass++) {
        const Rarities *found =
            rarities_find(probe->arena, pass_alone(probe->arena, &frame, pass), scope);
        if (!found) // drawing the tour will say why
            continue;
        EACH (sighting, found->sightings)
            PUSH(probe->arena, all->sightings, *sighting);
        for (int i = 0; probe->graph->passes.count == 1 && i < found->unseen.count; i++)
            PUSH(probe->arena, all->unseen, found->unseen.items[i]);
    }
    return true;
}

static Take take_around(const Sighting *sighting, int frames) {
    Take take = {{sighting->scene, sighting->x, sighting->y}, .is_aimed = true, .frames = frames};
    int earlier = frames / 2;
    take.start.scene.time = fmax(take.start.scene.time - (double)earlier / RATE, 0);
    return take;
}

typedef struct {
    const Probe *probe;
    const Sighting *sighting;
    int changing_cells;
} Glance;

static void take_glance(void *glances, int index) {
    Glance *glance = (Glance *)glances + index;
    g_autoptr(Arena) arena = arena_new();
    Take take = take_around(glance->sighting, GLANCE_FRAMES);
    // A glance that cannot be drawn is only left out.
    g_autoptr(Log) ignored = scrim_log_new();
    Probe quiet = *glance->probe;
    quiet.log = ignored;
    Frame frame = {.probe = &quiet, .executor = executor_new(arena, glance->probe->pipelines)};
    Watch *watch = watch_new(arena, take.start.x, take.start.y);
    for (int i = 0; i < take.frames; i++) {
        frame.scene = take_scene(&take, i);
        if (!frame_draw(&frame) || !watch_frame(watch, &frame))
            return;
    }
    glance->changing_cells = watch_changing_cells(watch);
}

static int by_change(const void *left, const void *right) {
    const Glance *a = left, *b = right;
    return a->changing_cells != b->changing_cells
               ? b->changing_cells - a->changing_cells
               : (a->sighting > b->sighting) - (a->sighting < b->sighting);
}

// How many of the first sightings can have so many frames each; a few always can.
static int count_affordable(const Probe *probe, const Glance *glances, int count, int frames) {
    constexpr int FEWEST = 2;
    double work = 0;
    for (int i = 0; i < count; i++) {
        work += frames * watched_frame_work(probe, &glances[i].sighting->scene);
        if (i >= FEWEST && work > WATCHING_WORK * probe->effort)
            return i;
    }
    return count;
}

static void add_aimed_spans(const Probe *probe, const Rarities *rarities, Tour *tour) {
    int count = rarities->sightings.count;
    Glance *glances = NEW_ARRAY(probe->arena, Glance, count);
    for (int i = 0; i < count; i++)
        glances[i] = (Glance){probe, &rarities->sightings.items[i], 0};
    count = count_affordable(probe, glances, count, GLANCE_FRAMES);
    host_parallel(count, take_glance, glances);
    qsort(glances, count, sizeof *glances, by_change);
    count = count_affordable(probe, glances, count, AIMED_FRAMES);
    for (int i = 0; i < count && is_large_area(glances[i].changing_cells); i++) {
        Take take = take_around(glances[i].sighting, AIMED_FRAMES);
        take.is_watched = true;
        add_take(probe, tour, take);
    }
}

bool tour_plan(const Probe *probe, Purposes purposes, Tour *tour) {
    *tour = (Tour){};
    purposes.flashes &= probe->moves;
    if (probe->has_state) {
        add_replays(probe, purposes, tour);
        return true;
    }
    Rarities rarities = {};
    if ((purposes.stills || purposes.flashes) && !find_rarities(probe, purposes, &rarities))
        return false;
    EACH (place, rarities.unseen)
        PUSH(probe->arena, tour->unseen, *place);
    if (purposes.stills) {
        add_stills(probe, tour);
        EACH (sighting, rarities.sightings) {
            Take take = take_around(sighting, 1);
            take.stills_apart = 1;
            add_take(probe, tour, take);
        }
    }
    if (purposes.flashes) {
        add_spans(probe, tour);
        add_aimed_spans(probe, &rarities, tour);
    }
    return true;
}
