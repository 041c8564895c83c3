// Turning a shader into the files of a page background.
#pragma once

#include "shader.h"

typedef enum { SCRIM_TARGET_ALL, SCRIM_TARGET_WEBGL, SCRIM_TARGET_WEBGPU } ScrimTarget;

typedef struct {
    const char *folder; // default: NAME
    const char *name;   // the element is <scrim-NAME>; default: the source's name
    ScrimTarget target;
    const char *hugo_site; // install into this Hugo site instead of a folder
} ScrimBuildOptions;

// Notes in the log say what was written and what the tuner chose.
SCRIM_API bool scrim_build(ScrimShader *shader, const ScrimBuildOptions *options, ScrimLog *log);
