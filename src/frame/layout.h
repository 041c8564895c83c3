// What a graph's formulas come to in one scene: its values, which passes run, how large each target
// is, and how much of it a window of the picture needs.
#pragma once

#include "frame/surface.h"

typedef struct {
    int width, height;
    Rect
        needed; // on whole quads; rows count from the graph's origin, or in the canvas from the top
} TargetLayout;

typedef struct {
    const Graph *graph;
    const Program *inputs; // declares every input
    Setting *values;
    int value_count;
    bool *runs;            // by pass
    TargetLayout *targets; // by target
} Layout;

Layout layout_new(Arena *arena, const Graph *graph);
void layout_update(Layout *layout, const Scene *scene, Rect window);

static inline double layout_evaluate(const Layout *layout, const Formula *formula) {
    return formula_evaluate(formula, layout->values, layout->value_count);
}

// Between rows as a target holds them and rows from the graph's origin, either way.
Rect layout_turn(const Layout *layout, int target, Rect rect);

// The least rectangle of whole quads around `rect`, within the target.
Rect layout_quads(const Layout *layout, int target, Rect rect);

// The size of a cell of the pass's tiles, across and down, in pixels of its target.
void layout_cell(const Layout *layout, const Pass *pass, double cell[2]);

// The tiles that lie over what is needed of the pass's target.
Rect layout_tiles(const Layout *layout, const Pass *pass);
