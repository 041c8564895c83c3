// A program as it runs with its own images, which is the only way that a plan is followed.
#pragma once

#include "ir/ir.h"

// A copy in which their sizes are constants. Every texture must hold an image.
Program *fold_image_sizes(Arena *arena, const Program *original);
