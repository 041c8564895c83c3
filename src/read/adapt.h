// Fits a shader to its place among others.
#pragma once

#include "frame/graph.h"
#include "read/read.h"

// Makes the program's colour premultiplied, and tidies it.
void adapt_alpha(Program *program, Alpha alpha);

// Makes it draw the same picture from the other corner, reading targets that are drawn from there.
// Its images must be loaded.
void adapt_origin(Program *program, Origin origin);

// Makes each discarded pixel a copy of the step before's, through a new texture of that kind.
void adapt_discard(Program *program, TextureKind kind);

// Once filters are settled: a look-up in a cube map without mipmaps stays on level 0.
void adapt_cube_levels(Program *program);

// Makes the size, the pointer and the pixel ratio those of a target, by variables of the graph.
void adapt_inputs(Program *program, Graph *graph, const char *size_variable);

// After that, `picture_size` can be the input.
void adapt_picture_size(Program *program);

// A program that shows its one texture: texel for pixel, or stretched over the picture.
Program *program_showing(Arena *arena, Origin origin, const char *name, bool is_stretched);
