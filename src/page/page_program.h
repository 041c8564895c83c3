// A program as a page runs it: on a grid, from the back end's origin, with the runtime's block.
#pragma once

#include "write/write.h"

typedef struct {
    Language language;
    bool is_final; // draws into the canvas, so it is dithered and kept legible
    bool has_grid; // a pixel of the target covers `cell` pixels of the picture
} PageStage;

// The block starts with size (2), cell (2), time, dark, pixel_ratio and the limit for `legible`.
// The program's other uniforms follow in their order, so programs with the same ones share a block.
// The pointer counts from the given program's origin in both languages.
Program *page_program(Arena *arena, const Program *program, PageStage stage);

typedef struct {
    const char *vertex, *fragment;
} PageShaders;

// The texts of a page's program. With `hoists` it is changed, to leave steady work to the vertices.
PageShaders page_shaders(Arena *arena, Program *page, Language language, bool hoists);

// Where one of the program's own uniforms starts in that block, or with nullptr its size, in
// floats.
int page_offset(Arena *arena, const Program *program, const Node *uniform);
