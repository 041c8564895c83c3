// A scene, with windows of its exact picture for trials to compare with. A whole picture would take
// too long, so windows are a random sample that favours the places with most detail.
#pragma once

#include "frame/executor.h"
#include "measure/tune/subject.h"

constexpr int WINDOW_SIDE = 32;
constexpr int WINDOW_PIXELS = WINDOW_SIDE * WINDOW_SIDE;

typedef struct {
    Rect rect;
    double weight; // a mean of any number of first windows, by this, estimates the picture's
    double cost;   // of its average pixel
    uint8_t rgba[WINDOW_SIDE][WINDOW_SIDE][4];
} Window;

// It belongs to one thread at a time.
typedef struct {
    const Subject *subject;
    const Pipelines *exact; // of every pixel
    Scene scene;
    int batch; // how many windows a first look takes

    // A pixel where something small is known to show, if any.
    bool has_spot;
    int spot[2];

    // The rest is found when first needed.
    Arena *arena;
    Executor *executor;
    Lattice regions;
    double *shares; // for each region, the chance of a window falling in it or in an earlier one
    LIST(Window *) windows;
    Window *spot_window;
} Reference;

// Takes the fields above the arena from `given`.
Reference *reference_new(Arena *arena, Reference given);

// These give nullptr for what cannot be drawn.
const Window *reference_window(Reference *reference, int index);
const Window *reference_spot(Reference *reference);

// A window's exact picture so many seconds later.
bool reference_draw_later(Reference *reference, const Window *window, double seconds,
                          Window *later);
