// What the parts of the check share: a program that is ready to draw, and where to sample it.
#pragma once

#include "cpu/renderer.h"
#include "scrim/check.h"

typedef struct {
    Arena *arena;
    Log *log;
    const Program *program;
    Renderer *renderer;
    bool uses_time, uses_pointer;
    bool themes[2]; // whether each is dark; only those that make a difference
    int theme_count;
    int scene_count;
    double cost, *node_costs; // of an average pixel
    float linear[256];        // the light of each sRGB byte
    float luminance[3][256];  // and what it adds to the luminance, in each channel
} Probe;

typedef struct {
    Arena *arena;
    LIST(ScrimFault) faults;
} Findings;

Probe *probe_new(Arena *arena, const Program *program, ScrimThemes themes, Log *log);

// Scene `index` of a sequence that spreads evenly over sizes, themes, pointer positions and time.
Scene probe_scene(const Probe *probe, int index);

// Pixels all over that scene: as many as its share of `work` pays for, and others in each scene.
Lattice probe_lattice(const Probe *probe, int index, double work);

// How many of the first scenes that work pays for, since none has less than a few samples.
int probe_scenes_within(const Probe *probe, double work);

// Every pixel of a square around a point, within the scene.
Lattice probe_patch(const Scene *scene, int x, int y, int side);

// Calls `task` for each index below `count`, on all cores, until one fails. The frames are too
// small to be worth sharing out one by one.
bool probe_in_parallel(int count, bool (*task)(void *job, int index), void *job);

ScrimSpot probe_spot(const Scene *scene, Lattice lattice, int sample);
ScrimLine probe_line(Arena *arena, Location where);

// The bytes that the screen shows for a sample, on a white page or in the dark theme a black one.
void probe_shown(const Scene *scene, const float sample[4], uint8_t rgb[3]);
float probe_luminance(const Probe *probe, const uint8_t rgb[3]);

// colors.c: contrast, if there is `text`, and blown-out colour. NaNs go to `findings`, if given.
bool survey_colors(const Probe *probe, const float *text, Findings *findings, ScrimReport *report);

// faults.c
bool trace_nans(const Probe *probe, const Scene *scene, Lattice lattice, Findings *findings);
bool find_nans(const Probe *probe, Findings *findings);
bool find_undefined(const Probe *probe, const Program *as_written, Findings *findings);

// flashes.c
bool find_flashes(const Probe *probe, ScrimFlashing *flashing);

// cost.c
ScrimCost rank_lines(Arena *arena, const Probe *probe);
