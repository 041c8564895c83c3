// Which frames are looked at.
#pragma once

#include "measure/check/probe.h"
#include "measure/rare/rare.h"

// Frames in a row, from a scene on.
typedef struct {
    Spot start; // whose pixel is where a rare thing shows, if it is aimed
    bool is_aimed;
    int frames;
    int stills_apart; // every so many frames are looked at closely; 0 for none
    bool is_watched;  // for flashes
} Take;

typedef struct {
    LIST(Take) takes;
    int stills;            // in all
    LIST(Location) unseen; // see Rarities
} Tour;

typedef struct {
    bool stills, flashes;
    bool tries_parameters; // for what only they bring on
} Purposes;

// False after an error.
bool tour_plan(const Probe *probe, Purposes purposes, Tour *tour);

// The scene of one of a take's frames.
Scene take_scene(const Take *take, int frame);
