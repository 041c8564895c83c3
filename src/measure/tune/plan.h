// The render plan: the cheapest way that the tuner found to draw a program's picture.
#pragma once

#include "ir/ir.h"

// Which parameters may leave their defaults, for anywhere in their spans. The page's levels.js has
// the same numbers.
typedef enum { REACH_DEFAULTS, REACH_COLORS, REACH_ALL, REACH_COUNT } Reach;

static inline Reach parameter_reach(const Uniform *parameter) {
    return parameter->is_color ? REACH_COLORS : REACH_ALL;
}

// How to draw at some sizes and parameter values. A frame follows the first rule that fits it. When
// none does, it shades every pixel with the plan's program.
typedef struct {
    int side;        // fits when the picture's shorter side has at least this many pixels,
    Reach reach;     // and the parameters are within this
    int step;        // pixels from one coarse sample to the next
    float tolerance; // for passes: how far coarse samples may bend before their tile is shaded
} Rule;

// No rule fits a picture whose longer side is more than this many times its shorter.
constexpr int PLAN_WIDEST_ASPECT = 8;

// The values of a parameter, lane by lane, that rules were measured over. False when there
// are none but its defaults.
bool plan_span(const Uniform *parameter, float *low, float *high);

// Makes the program shade a grid whose pixels are each `cell` (a vec2 leaf) of the picture's.
void plan_coarsen(Program *program, Node *cell);

typedef struct Passes Passes; // see passes.h

typedef struct {
    const Program *program; // draws every pixel; has the uniforms and textures of the one tuned
    LIST(Rule) rules;

    // Without passes, a rule means a canvas of ceil(size / step) pixels each way, which the browser
    // stretches bilinearly. With them, the canvas keeps its size and they draw into it.
    const Passes *passes;

    bool hoists; // work that is the same for every pixel goes to the vertices; see hoist.h
    int frame_rates[REACH_COUNT]; // frames to a second of the shader's time; 0 for all
    double saving; // the modelled cost of every pixel over that of the plan, in a large window
    const char *summary; // what was chosen and saved, in a line
} Plan;

// The same program always gives the same plan. One that cannot be drawn gets no rules.
const Plan *plan_tune(Arena *arena, const Program *program);
