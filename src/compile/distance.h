// From the alpha of a logo to the distance from its edge.
#pragma once

#include "base/image.h"

// Four floats a pixel, of which the first is the distance to where alpha is one half, negative
// inside. `unit` is what one pixel counts for.
float *distance_field(Arena *arena, Image image, float unit);
