#include "measure/check/probe.h"

#include <math.h>

#include "base/color.h"
#include "ir/passes.h"

// What looking at a sample costs, in the units of shading one.
constexpr int SAMPLE_OVERHEAD = 600;

// Pictures shrink until a frame's buffers take no more than this.
constexpr double FRAME_WORK = 1e7;
constexpr int MOST_SHRINKAGE = 16;

constexpr int LEAST_SIDE = 360;
constexpr int MOST_SIDE = 1440;
constexpr int SMALLEST_SIDE = 48; // when shrunk: the patch that flashes.c looks at must fit

bool frame_draw(Frame *frame) {
    uint8_t corner[2][2][4];
    return executor_draw(frame->executor, &frame->scene, (Rect){0, 0, 2, 2}, &corner[0][0][0],
                         frame->probe->log);
}

bool frame_sample(const Frame *frame, Lattice lattice, float (*samples)[4]) {
    PassView view = executor_view(frame->executor, frame->probe->main_pass);
    return renderer_sample(view.renderer, &view.scene, lattice, samples[0], frame->probe->log);
}

double probe_frame_work(const Probe *probe, const Scene *scene) {
    double work = 0;
    for (int pass = 0; pass < probe->graph->passes.count; pass++)
        if (pass != probe->main_pass)
            work +=
                pass_pixels(probe->graph, scene, pass) * (probe->costs.passes[pass] + TEXEL_CYCLES);
    return work;
}

double probe_sample_work(const Probe *probe) {
    return probe->costs.passes[probe->main_pass] + SAMPLE_OVERHEAD;
}

Scene probe_screen(const Probe *probe) {
    return (Scene){.width = SCREEN_WIDTH / probe->shrinkage,
                   .height = SCREEN_HEIGHT / probe->shrinkage,
                   .pixel_ratio = 1.0f / (float)probe->shrinkage};
}

// It stops where shrinking no longer helps, as when the buffers have sizes of their own.
static void choose_shrinkage(Probe *probe) {
    for (; probe->shrinkage < MOST_SHRINKAGE; probe->shrinkage *= 2) {
        Scene screen = probe_screen(probe), half = screen;
        half.width /= 2;
        half.height /= 2;
        half.pixel_ratio /= 2;
        double work = probe_frame_work(probe, &screen);
        if (work <= FRAME_WORK || probe_frame_work(probe, &half) > 0.75 * work)
            break;
    }
    probe->scope.least_side = MAX(LEAST_SIDE / probe->shrinkage, SMALLEST_SIDE);
    probe->scope.most_side = MOST_SIDE / probe->shrinkage;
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

static bool shows_theme(const Graph *graph) {
    bool shows = !ir_hides_backdrop(graph_main_pass(graph)->program);
    EACH (pass, graph->passes)
        shows |= ir_follows_theme(pass->program);
    return shows;
}

Probe *probe_new(Arena *arena, const Graph *graph, ScrimThemes themes, Log *log) {
    themes = themes == SCRIM_BOTH_THEMES && !shows_theme(graph) ? SCRIM_LIGHT_THEME : themes;
    Probe *probe = NEW(arena, Probe);
    *probe = (Probe){
        .arena = arena,
        .log = log,
        .graph = graph,
        .pipelines = pipelines_new(arena, graph, log),
        .main_pass = (int)(graph_main_pass(graph) - graph->passes.items),
        .scope = {.themes = themes},
        .theme_count = themes == SCRIM_BOTH_THEMES ? 2 : 1,
        .moves = graph_uses_input(graph, INPUT_TIME) || graph_uses_input(graph, INPUT_DATE),
        .reads_pointer =
            graph_uses_input(graph, INPUT_POINTER) || graph_uses_input(graph, INPUT_MOUSE) ||
            graph_uses_input(graph, INPUT_PRESENCE) || graph_uses_input(graph, INPUT_VELOCITY),
        .has_state = graph_has_state(graph),
        .shrinkage = 1,
        .effort = 1,
    };
    fill_tables(probe);
    if (!probe->pipelines || !costs_measure(arena, graph, probe->pipelines, &probe->costs, log))
        return nullptr;
    choose_shrinkage(probe);
    return probe;
}

Lattice lattice_of(const Scene *scene, double samples, Dice *dice) {
    int step = (int)ceil(sqrt(scene->width * scene->height / samples));
    int x = (int)dice_roll(dice, 0, MIN(step, scene->width));
    int y = (int)dice_roll(dice, 0, MIN(step, scene->height));
    return (Lattice){
        .columns = (scene->width - x - 1) / step + 1,
        .rows = (scene->height - y - 1) / step + 1,
        .x = (float)x + 0.5f,
        .y = (float)y + 0.5f,
        .step_x = (float)step,
        .step_y = (float)step,
    };
}

Lattice lattice_around(const Scene *scene, int x, int y, int side) {
    // An even corner keeps the quads, and so the derivatives, of the whole picture.
    int left = MAX(MIN(x - side / 2, scene->width - side + 1), 0) & ~1;
    int top = MAX(MIN(y - side / 2, scene->height - side + 1), 0) & ~1;
    return (Lattice){MIN(side, scene->width - left),
                     MIN(side, scene->height - top),
                     (float)left + 0.5f,
                     (float)top + 0.5f,
                     1,
                     1};
}

Spot lattice_spot(const Scene *scene, Lattice lattice, int sample) {
    int column = sample % lattice.columns, row = sample / lattice.columns;
    return (Spot){*scene, (int)(lattice.x + (float)column * lattice.step_x),
                  (int)(lattice.y + (float)row * lattice.step_y)};
}

// NaN gives 0.
static float unit(float number) {
    return number > 0 ? MIN(number, 1) : 0;
}

void probe_shown(const Scene *scene, const float sample[4], uint8_t rgb[3]) {
    float page = scene->is_dark ? 0 : 1 - unit(sample[3]);
    for (int i = 0; i < 3; i++)
        rgb[i] = (uint8_t)(unit(unit(sample[i]) + page) * 255 + 0.5f);
}

float probe_luminance(const Probe *probe, const uint8_t rgb[3]) {
    return probe->luminance[0][rgb[0]] + probe->luminance[1][rgb[1]] + probe->luminance[2][rgb[2]];
}
