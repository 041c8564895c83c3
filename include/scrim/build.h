// Turning shaders into the files of page backgrounds.
#pragma once

#include "shader.h"

typedef enum { SCRIM_TARGET_ALL, SCRIM_TARGET_WEBGL, SCRIM_TARGET_WEBGPU } ScrimTarget;

typedef struct {
    const char *folder; // default: NAME
    const char *name;   // the element is <scrim-NAME>; default: the source's name
    ScrimTarget target;
    const char *hugo_site; // install into this Hugo site instead of a folder
    bool readable;         // the script and the stylesheet are not minified
    bool full_quality;     // no plan: every pixel of every frame
    bool force;            // replace files that scrim cannot prove are its own, unedited
} ScrimBuildOptions;

// Notes in the log say what was written and what the tuner chose.
SCRIM_API bool scrim_build(ScrimShader *shader, const ScrimBuildOptions *options, ScrimLog *log);

// One script and one stylesheet for all the shaders, which NULL ends. With more than one, NAME
// names only those files, and is "scrim" by default. A Hugo site gets files for each.
SCRIM_API bool scrim_build_all(ScrimShader *const *shaders, const ScrimBuildOptions *options,
                               ScrimLog *log);
