// The files of a page background.
#pragma once

#include "compile/shader.h"
#include "measure/tune/plan.h"
#include "output/output.h"
#include "scrim/build.h"

typedef struct {
    const char *name; // the element is <scrim-NAME>; default: the shader's name
    ScrimTarget target;
    bool skips_measuring; // neither tune nor look for flashes: every pixel of every frame
    bool skips_posters;
} BackgroundOptions;

// Adds NAME.js, NAME.css, NAME.d.ts and the posters, and returns the plan that they carry out.
// nullptr after an error.
const Plan *background_fill(Output *output, const ScrimShader *shader, BackgroundOptions options,
                            Log *log);
