// The scenes in which one program is measured. Every method and the frame rate share them, so each
// window of the exact picture is drawn once.
#pragma once

#include "measure/tune/features.h"
#include "measure/tune/reference.h"

// Few visits last longer than this many seconds.
constexpr double LONG_VISIT = 600;

typedef LIST(Reference *) ReferenceList;

typedef struct {
    Arena *arena;
    const Subject *subject;
    const Graph *graph; // of every pixel
    Features features;
    ReferenceList pilots;   // a few large ones, in which methods compete
    ReferenceList fitted;   // of all sizes and parameters
    ReferenceList checked;  // likewise, but only those that fail join the fit
    ReferenceList held_out; // likewise, but they play no part in it

    // Scenes with things that the others would miss, once they have been looked for.
    enum { RARITIES_UNKNOWN, RARITIES_SIGHTED, RARITIES_UNSEEN } rarities;
    ReferenceList sightings;
} Survey;

// False when the program cannot be drawn.
bool survey_open(Arena *arena, const Subject *subject, Survey *survey);

// Looks for rare things, once. False when one may be there unseen, so that nothing may be
// approximated.
bool survey_sees_all(Survey *survey);
