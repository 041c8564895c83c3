// The moments at which the tuner looks at a shader. Each follows from a seed, so builds repeat.
#pragma once

#include "ir/scene.h"
#include "measure/tune/plan.h"

// The scenes that one rule must hold for.
typedef struct {
    int side; // the least shorter side; scenes go up to twice that
    Reach reach;
} Scope;

constexpr int LARGE_SIDE = 1440; // a laptop's window, at pixel ratio 2

// A stream of numbers. GRand takes longer to seed than a small window takes to draw.
typedef struct {
    uint64_t state;
} Dice;

double dice_roll(Dice *dice, double low, double high);

#define scene_from_seed scene_within_reach // apart from measure/scenes.h, which replaces this file
Scene scene_from_seed(Arena *arena, const Program *program, Scope scope, uint64_t seed);

// Whether a reach holds any scenes that the one before it lacks.
bool scenes_widen_at(const Program *program, Reach reach);
