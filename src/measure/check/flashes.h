// Watches frames in a row for flashes.
#pragma once

#include "measure/check/probe.h"

// A screen is watched at the centres of so many cells.
constexpr int WATCHED_COLUMNS = 24;
constexpr int WATCHED_ROWS = 18;
constexpr int WATCHED_CELLS = WATCHED_COLUMNS * WATCHED_ROWS;

typedef enum { FLASH_GENERAL, FLASH_RED, FLASH_KINDS } FlashKind;

// As ScrimFlash.
typedef struct {
    double flashes, area; // 0 when there is none
    Spot centre;
} Flash;

typedef struct Watch Watch;

// Of a picture that is larger than the screen, it watches the part around that pixel.
Watch *watch_new(Arena *arena, int x, int y);

bool watch_frame(Watch *watch, const Frame *frame);

// The second with the most flashes, of those that pass the threshold.
Flash watch_worst(const Watch *watch, FlashKind kind);

// How many cells have made a transition in the last second.
int watch_changing_cells(const Watch *watch);

// Whether so many cells could be enough to fail.
bool is_large_area(int cells);
