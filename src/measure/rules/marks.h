// Predicts which tiles a page will mark in a window, and what error will be left.
#pragma once

#include "measure/rules/trial.h"

// A cell lies between four samples. Weighing it takes one more sample on every side.
constexpr int WINDOW_CELLS = 24;
constexpr int WINDOW_SAMPLES = WINDOW_CELLS + 3;

// A cell's part of an Outcome's errors, if it is not shaded.
typedef struct {
    float squares, off;
} CellError;

typedef struct {
    float samples[WINDOW_SAMPLES][WINDOW_SAMPLES][4];
    CellError errors[WINDOW_CELLS][WINDOW_CELLS];
} Window;

// A grid has no tiles, so it gets only the first outcome.
void marks_judge(const Window *window, Method method, Outcome outcomes[OPTIONS]);
