// Where a texture's image comes from, and how it is sampled.
#pragma once

#include "ir/ir.h"

// Reads SOURCE [mipmap|linear|nearest] [repeat|clamp|mirror] [flip]. A path counts from `beside`,
// or from the working folder. `flip` turns the image over from what the language usually has.
void texture_parse(Program *program, Node *node, const char *text, const TextFile *beside);

// Gives every texture its image. One that nobody named gets noise, and a note says so.
bool textures_load(Program *program, Log *log);
