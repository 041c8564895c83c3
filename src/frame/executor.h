// Runs a frame graph on the CPU.
#pragma once

#include "cpu/renderer.h"
#include "frame/graph.h"

// A graph's programs, ready to draw. Any number of executors may share one, on any threads.
typedef struct Pipelines Pipelines;

// nullptr after an error.
Pipelines *pipelines_new(Arena *arena, const Graph *graph, Log *log);

// The renderer that shades a pass.
Renderer *pipelines_renderer(const Pipelines *pipelines, int pass);

// The targets of one picture. They last between draws, so that state carries on and a pass whose
// inputs have not changed is not drawn again. It belongs to one thread at a time.
typedef struct Executor Executor;

Executor *executor_new(Arena *arena, const Pipelines *pipelines);

// Draws a window of the scene's picture as a page shows it: premultiplied bytes, rows from the top,
// with the canvas stretched bilinearly. A zeroed window is the whole. The scene's settings may also
// name COARSENESS, IS_EXACT or a variable, which then ignores its formulas.
//
// A graph with state first steps to round(STEPS_A_SECOND * time), from 0 if that lies behind it.
bool executor_draw(Executor *executor, const Scene *scene, Rect window, uint8_t *rgba, Log *log);

// What the last draw left in a target other than the canvas. It holds at least the part that the
// window needed.
Bitmap executor_target(const Executor *executor, int target);

// Of the pixels of a pass's target that the last window needed, the share that the pass shaded.
double executor_coverage(const Executor *executor, int pass);

// The scene in which the last draw ran a pass, with its values and bitmaps, and the renderer that
// shades it: for measures that sample a pass further. Good until the next draw.
typedef struct {
    Renderer *renderer;
    Scene scene;
} PassView;

PassView executor_view(const Executor *executor, int pass);
