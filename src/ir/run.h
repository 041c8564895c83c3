// Runs one function at compile time, with the arithmetic of constant folding.
#pragma once

#include "ir/scene.h"

typedef struct {
    const double *const *arguments; // flattened; none is passed by reference
    const Scene *scene;             // without one, the uniforms and the position are NaN
    double position[2];
} RunInputs;

// The flattened result, which is zero after a discard; nullptr if it takes too long to find.
// Derivatives and textures give NaN.
const double *ir_run(Arena *arena, const Program *program, const Function *function,
                     RunInputs inputs);
