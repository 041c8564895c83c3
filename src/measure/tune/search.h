// Finds how far a saving can go: the longest step, of pixels or of frames, that passes a test.
#pragma once

#include "measure/tune/survey.h"
#include "measure/tune/trial.h"

typedef struct {
    Outcome (*run)(const void *context, Reference *reference, double step);
    const void *context;
    const double *steps; // to try, from the shortest; one that passes vouches for shorter ones
    int count;
    double least; // the shortest that may be used, somewhat under the first
    double cost;  // that outcomes should beat, or 0 if they have none
} Test;

// A step's outcome over all the pilots.
Outcome search_pilots(const Survey *survey, const Test *test, double step);

// The index of the longest step that passes in all the pilots, or -1.
int search_longest(const Survey *survey, const Test *test, Outcome *outcome);

// A step that passes in every scene. Where it is under `least`, nothing was shown to pass.
typedef struct {
    const Formula *step; // nullptr when that is everywhere, or when the budget ended first
    double least;
} Found;

Found search_formula(Arena *arena, const Survey *survey, const Test *test);
