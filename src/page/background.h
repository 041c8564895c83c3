// The files of page backgrounds.
#pragma once

#include "compile/shader.h"
#include "frame/executor.h"
#include "output/output.h"
#include "scrim/build.h"

typedef struct {
    // Of the files. One shader's element is <scrim-NAME>; several keep their own names.
    const char *name;
    ScrimTarget target;
    bool is_readable;
    bool is_full;      // every pixel of every frame
    bool is_draft;     // the same, and it is not watched for flashes
    bool skips_stills; // nothing shows until the script draws
} BackgroundOptions;

// Adds NAME.js, NAME.css, NAME.d.ts, and the posters and images. `shaders` ends with nullptr. The
// result has an item for each of them, or is nullptr after an error.
const PageGraph *background_fill(Output *output, const ScrimShader *const *shaders,
                                 BackgroundOptions options, Log *log);
