// Looks over the colours of a frame: for low contrast, for colour beyond white, and for NaNs.
#pragma once

#include "measure/check/probe.h"

typedef struct {
    int samples;
    bool is_flat; // one colour, but for dither

    float contrast; // the least, if there is text
    Spot faintest;
    uint8_t background[3]; // there

    double blown_out; // the share of samples
    Spot brightest;

    bool has_nan;
    Spot nan;
} Sight;

// `text` is a colour with straight alpha, or nullptr. `aim` is a pixel to look around too, or
// nullptr.
bool look_at_colors(const Frame *frame, Lattice lattice, const Spot *aim, const float *text,
                    Sight *sight);
