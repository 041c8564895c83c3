// Which texture a look-up reads, also where that is a function's argument.
#pragma once

#include "ir/ir.h"

// By id: for a texture, itself; for an argument, the one texture that every call passes, or else
// the argument itself.
const Node **textures_resolve(Arena *arena, const Program *program);

// A copy in which the size of each image is the constant that it is now.
Program *fold_image_sizes(Arena *arena, const Program *original);
