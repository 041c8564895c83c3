// A graph that is ready to be sampled, and what that costs.
#pragma once

#include "measure/costs.h"
#include "measure/scenes.h"

typedef struct {
    Arena *arena;
    Log *log;
    const Graph *graph;
    const Pipelines *pipelines;
    int main_pass;
    Scope scope;
    int theme_count; // of those that make a difference
    bool moves, reads_pointer, has_state;

    Costs costs;
    // Buffers must be drawn whole, so pictures of a graph that has them are this many times
    // smaller.
    int shrinkage;
    double effort; // the share of the usual work to do

    float linear[256];       // the light of each sRGB byte
    float luminance[3][256]; // and what it adds to the luminance, in each channel
} Probe;

// A pixel of a scene, from the top left.
typedef struct {
    Scene scene;
    int x, y;
} Spot;

// A frame whose buffers are drawn, so that any of its pixels can be shaded.
typedef struct {
    const Probe *probe;
    Executor *executor;
    Scene scene;
} Frame;

// The screen on which WCAG measures flashes.
constexpr int SCREEN_WIDTH = 1024;
constexpr int SCREEN_HEIGHT = 768;

Probe *probe_new(Arena *arena, const Graph *graph, ScrimThemes themes, Log *log);

// That screen, shrunk as the probe needs.
Scene probe_screen(const Probe *probe);

// The work of drawing a frame's buffers, and of shading one of its pixels and looking at it.
double probe_frame_work(const Probe *probe, const Scene *scene);
double probe_sample_work(const Probe *probe);

bool frame_draw(Frame *frame);

// Fills `samples` as renderer_sample does.
bool frame_sample(const Frame *frame, Lattice lattice, float (*samples)[4]);

// About so many pixels all over the scene, shifted by chance.
Lattice lattice_of(const Scene *scene, double samples, Dice *dice);

// Every pixel of a square around a point, within the scene.
Lattice lattice_around(const Scene *scene, int x, int y, int side);

Spot lattice_spot(const Scene *scene, Lattice lattice, int sample);

// The bytes that the screen shows for a sample, on a white page or in the dark theme a black one.
void probe_shown(const Scene *scene, const float sample[4], uint8_t rgb[3]);
float probe_luminance(const Probe *probe, const uint8_t rgb[3]);
