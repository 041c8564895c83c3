// A trial draws one small window of a scene by a method, and holds it against the exact picture.
#pragma once

#include "measure/rules/cost.h"
#include "measure/tune/scenes.h"

// An option is a size of tile with a tolerance. Option 0 has no tiles.
constexpr int TILE_SIZES = 3;
constexpr int TOLERANCES = 10;
constexpr int OPTIONS = 1 + TILE_SIZES * TOLERANCES;

int option_tile_cells(int option);
int option_rung(int option); // from 0, the loosest tolerance
float option_tolerance(Method method, int option);

// All are means over the window's pixels.
typedef struct {
    double squares; // of the error in a channel, in steps of 1/255
    double off;     // pixels that are off by more than 8/255
    Coverage coverage;
} Outcome;

typedef struct {
    uint64_t scene_seed;
    double cost; // of an average pixel of the window
    Outcome outcomes[OPTIONS];
} Trial;

// A method's programs, ready for trials.
typedef struct Rig Rig;

// nullptr when one of them cannot be drawn.
Rig *rig_new(Arena *arena, const Subject *whole, const Passes *passes, Budget *budget);
const Prices *rig_prices(const Rig *rig);

// Trials run so many at a time, on all cores.
constexpr int TRIAL_BATCH = 16;

bool rig_affords(const Rig *rig, int step, int batches);

// Fills in the outcomes of a batch whose scene seeds are set. `window_seed` places the windows.
// False when the budget is spent or a scene cannot be drawn.
bool rig_run(const Rig *rig, Scope scope, int step, uint64_t window_seed, Trial *batch);
