// The methods that draw a pass for less, each as a change from graph to graph. Whether one draws
// the same picture is for the tuner to measure.
#pragma once

#include "frame/graph.h"

typedef enum {
    METHOD_SHRINK,  // a small target, which the browser or its readers stretch
    METHOD_SHARPEN, // a small canvas, with a second pass that makes up for the stretching
    METHOD_TILES,   // coarse colours fill the picture, and tiles are shaded where they bend
    METHOD_SMOOTH,  // the head is coarse and the tail makes the colours; perhaps with tiles
    METHOD_REST,    // the tail is baked, and tiles are shaded where the coarse head is not zero
    METHOD_BAKE,    // the head never moves and is drawn once, at full size
} Method;

typedef struct {
    Method method;
    const Program *head, *tail; // for the last three methods; see slice.h
    TexelFormat format;         // of the head's layer
    double shares[2];           // of the step, that samples lie apart across and down
    int tile_cells;             // along the side of a tile, or 0 for no tiles
    double tolerance;           // how far coarse samples may bend before their tile is shaded
} Plan;

static inline bool method_scales_target(Method method) {
    return method == METHOD_SHRINK || method == METHOD_SHARPEN;
}

// The pixels from one coarse sample to the next along an axis, at a step.
const Formula *plan_spacing(Arena *arena, const Plan *plan, const Formula *step, int axis);

// A planned graph, and the variables that a scene may set to try it at other values.
typedef struct {
    Graph *graph;
    const char *spacing, *tolerance;
    int tiled_pass; // if the plan has tiles
} Planned;

// Replaces a pass, which must be its target's only one, with those of the plan. While `step` is 0,
// the pass is drawn as before.
Planned plan_apply(Arena *arena, const Graph *original, int pass, const Plan *plan,
                   const Formula *step);
