// Carries out a plan on the CPU, as a page does, and holds it against every pixel shaded.
#pragma once

#include "ir/scene.h"
#include "measure/tune/plan.h"

typedef struct {
    double psnr, off; // the share of pixels that are off by more than 8/255
    double shaded;    // the share of pixels in marked tiles
} Replay;

// The rule that a page would follow, or nullptr.
const Rule *replay_rule(const Plan *plan, const Scene *scene);

// Compares every stride'th pixel each way with what `original` draws.
Replay replay_plan(const Plan *plan, const Program *original, const Scene *scene, int stride,
                   Log *log);
