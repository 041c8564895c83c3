// Results with no defined value that reach a pixel, traced to the operation that made them.
#pragma once

#include "measure/check/probe.h"

typedef struct {
    Location where;
    const char *cause;
    bool is_nan; // in the graph that is shipped; otherwise it is undefined as written
    Spot first;
} Fault;

typedef struct {
    Arena *arena;
    LIST(Fault) list; // no two with one line and cause
} Faults;

void faults_add(Faults *faults, Fault fault);

// A graph that makes NaNs wherever the one that was written is undefined.
typedef struct Traps Traps;

// Leaves out the hazards that are `known`, so that those behind them show. nullptr after an error.
const Traps *traps_new(const Probe *probe, const Graph *as_written, const Faults *known);

// Traces about so many samples of each pass, and the pixels around `spots`.
bool trace_frame(const Frame *frame, const Traps *traps, double samples, Dice *dice,
                 const Spot *const spots[2], Faults *faults);

// Sets `is_spoilt` if a buffer holds a NaN, and traces that. No more of such a frame can be traced,
// nor of any that follows from it: whatever read the NaN would take the blame.
bool trace_buffers(const Frame *frame, bool *is_spoilt, Faults *faults);
