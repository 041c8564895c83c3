// Shows what one term draws, as the difference between pictures with and without it.
#pragma once

#include "cpu/renderer.h"
#include "measure/rare/rare.h"
#include "measure/rare/terms.h"

// The lens shades this many pixels each way at a time.
constexpr int LENS_SIDE = 8;
constexpr int LENS_PIXELS = LENS_SIDE * LENS_SIDE;

// The least change in a channel that counts as drawing something.
constexpr float VISIBLE = 3.0f / 255;
// The least that shows a term to be active. It may be the rim of something strong.
constexpr float TRACE = VISIBLE / 256;

typedef struct {
    Terms terms;
    const Node *muted; // see probe_by_muting
    Renderer *renderer;
    Log *log;    // never shown: whoever draws the program next reports its faults
    double cost; // of a pixel
    double work; // so far, in the renderer's cycles
} Lens;

// A grid of LENS_SIDE by LENS_SIDE pixels.
typedef struct {
    int x, y; // the first
    int step_x, step_y;
} Grid;

typedef struct {
    float colors[LENS_PIXELS][4]; // as a screen clamps them; zero outside the picture
} Shot;

// A pixel of a thing that a term draws, and by how much the thing changes the picture.
typedef struct {
    Scene scene;
    int x, y;
    float strength;
} Glimpse;

static inline Glimpse stronger(Glimpse one, Glimpse other) {
    return other.strength > one.strength ? other : one;
}

// False if the program cannot be drawn.
bool lens_open(Arena *arena, const Program *program, Scope scope, Lens *lens);

// A grid over the area, shifted by chance.
Grid grid_over(Rect area, Dice *dice);
Grid grid_around(int x, int y, int step_x, int step_y);

// Terms are numbered from 1, and 0 is none.
void lens_shoot(Lens *lens, int muted_term, const Scene *scene, Grid grid, Shot *shot);

// The strongest change between two shots of a grid. The mean of all changes goes to `mean`, if
// given.
Glimpse shots_compare(const Shot *one, const Shot *other, const Scene *scene, Grid grid,
                      float *mean);

// The strongest change that a term makes on a grid.
Glimpse lens_look(Lens *lens, int term, const Scene *scene, Grid grid);

// Closes in from a grid to the steepest edge of what the term draws there.
Glimpse lens_focus(Lens *lens, int term, const Scene *scene, Grid grid);

// Goes back to the first frame in which a glimpse had half of its strength. That has none if it
// lies too far back.
Glimpse lens_follow(Lens *lens, int term, Glimpse glimpse);
