// From the program form to text that a person would accept as hand-written.
#pragma once

#include "ir/ir.h"

typedef enum { LANGUAGE_GLSL, LANGUAGE_WGSL } Language;

typedef struct {
    Language language;
    // For a page: no notice and no parameter comments, and in GLSL the uniforms form the std140
    // block `Uniforms`. Without it, scrim reads the text back as the same shader.
    bool for_page;
    bool is_compact; // with short names and no layout; needs `externals`
    // The names of constants that the text leaves undeclared, with _ for each space, then nullptr.
    // Whoever compiles it declares them, and in GLSL puts the #version line first.
    const char *const *externals;
} WriteOptions;

// A whole shader, GLSL ES 3.00 or WGSL, whose entry is `main`. The program is not changed;
// a copy is turned to the language's origin (see ir_set_origin), which may add the size input.
// An entry with no result makes a vertex stage, whose position holds the vertex's index.
//
// The uniform block holds program->uniforms in order, used or not. In WGSL it is binding 0 of group
// 0, and texture i is binding 1 + 2i with its sampler at 2 + 2i. In GLSL for a page, texture i is
// the sampler `texture<i>`.
const char *write_shader(Arena *arena, const Program *program, WriteOptions options);

// Where program->uniforms.items[index] starts in the block, in floats; the same in both languages.
// The count of uniforms gives the block's size, a multiple of four.
int write_uniform_offset(const Program *program, int index);
