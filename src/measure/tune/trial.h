// A trial draws windows of one scene by a plan, as a page would, and holds them against the exact
// picture.
#pragma once

#include "measure/tune/cost.h"
#include "measure/tune/reference.h"

// A plan that is ready to be drawn. Its shares and tolerance may change between trials.
typedef struct {
    Plan plan;
    Prices prices;
    Planned planned;
    const Pipelines *pipelines;
} Candidate;

typedef struct {
    bool is_same;
    double cost; // of a frame; this and the coverage are only known when it is the same
    Coverage coverage;
} Outcome;

// The pixels between coarse samples at a step, across and down.
void candidate_spacing(const Candidate *candidate, double step, double spacing[2]);

// The least that a frame could cost at a step: with no tile marked.
double candidate_least_cost(const Candidate *candidate, double step);

Outcome trial_run(const Candidate *candidate, Reference *reference, double step);

// Whether a finished graph, with the steps that its formulas give, draws the same picture.
bool trial_of_graph(const Pipelines *pipelines, Reference *reference);
