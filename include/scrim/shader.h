// Reading a shader, and printing it in another language.
#pragma once

#include "log.h"

typedef struct ScrimShader ScrimShader;

typedef struct {
    const char *const *settings; // "KEY=VALUE" for parameters and textures, ended by NULL
    bool exact;                  // leave undefined operations and sine hashes as written
    const char *text;            // the source itself; the path then only names it
} ScrimShaderOptions;

typedef enum { SCRIM_WGSL, SCRIM_GLSL, SCRIM_IR } ScrimLanguage;

// `source` is a file or the name of a built-in effect.
SCRIM_API ScrimShader *scrim_shader_open(const char *source, const ScrimShaderOptions *options,
                                         ScrimLog *log);
SCRIM_API void scrim_shader_free(ScrimShader *shader);

// The text lives as long as the shader.
SCRIM_API const char *scrim_translate(ScrimShader *shader, ScrimLanguage language);
