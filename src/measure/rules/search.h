// Finds the cheapest step, tile and tolerance at which a method draws the same picture.
#pragma once

#include "measure/rules/trial.h"

typedef struct {
    int step, option;
    double cost; // for each pixel of the picture
    Coverage coverage;
} Choice;

typedef struct {
    Scope scope;
    double cost_to_beat;
    const Choice *wider; // if set, keeps to its size of tile and to steps no longer than its own
} Quest;

// False when nothing that is cheap enough was shown to look the same.
bool search_choice(const Rig *rig, Quest quest, Choice *choice);
