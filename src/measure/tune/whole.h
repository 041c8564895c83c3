// A pass is tuned by itself, but those that read it may magnify its errors. These hold the result
// to the whole graph. They take few scenes, since any window may need all of every target.
#pragma once

#include "measure/tune/search.h"

// `survey` is that of the pass, and `exact` the graph of every pixel.
bool whole_looks_same(const Survey *survey, const Graph *exact, const Graph *planned);
bool whole_moves_smoothly(const Survey *survey, const Graph *exact, Found rate);
