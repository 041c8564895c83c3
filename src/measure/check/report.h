// Findings in the terms of scrim/check.h.
#pragma once

#include "measure/check/probe.h"

ScrimLine report_line(Arena *arena, Location where);

// With what it takes to draw the frame again.
ScrimSpot report_spot(Arena *arena, const Probe *probe, Spot spot);

// The source lines that cost the most.
ScrimCost report_cost(Arena *arena, const Probe *probe);
