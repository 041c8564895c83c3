// What visitors would see of a graph, found by drawing samples of it. The same graph always gets
// the same samples, and their number is bounded by its cost. False or nullptr after an error.
#pragma once

#include "frame/graph.h"
#include "scrim/check.h"

// `as_written` is the graph before it was made portable, which may be `graph` itself. `text` is a
// colour with straight alpha, or nullptr.
const ScrimReport *check_graph(Arena *arena, const Graph *graph, const Graph *as_written,
                               const float *text, ScrimThemes themes, Log *log);

// Two parts of that report alone, with every parameter as it stands.
bool graph_flashes(const Graph *graph, bool *flashes, Log *log);
bool worst_contrast(Arena *arena, const Graph *graph, const float text[4], bool is_dark,
                    ScrimContrast *contrast, Log *log);

// The parameters that the graph reads and that were given no value.
NodeList unset_parameters(Arena *arena, const Graph *graph);
