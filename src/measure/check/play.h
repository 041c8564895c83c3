// Draws a tour, and gathers what its frames show.
#pragma once

#include "measure/check/colors.h"
#include "measure/check/faults.h"
#include "measure/check/flashes.h"
#include "measure/check/tour.h"

typedef struct {
    int stills;
    size_t pixels;
    Sight faintest, most_blown_out; // the stills that were so
    double blown_out;               // the mean share, over stills that were not aimed
    bool has_detail;                // in a still with no pointer
    Faults faults;                  // NaNs first
    Flash flashes[FLASH_KINDS];
    double seconds_watched;
} Findings;

// With no text there is no contrast, and with no traps no faults. False after an error.
bool play_tour(const Probe *probe, const Tour *tour, const float *text, const Traps *traps,
               Findings *findings);
