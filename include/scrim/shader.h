// Reading a shader, and printing it in another language.
#pragma once

#include "log.h"

typedef struct ScrimShader ScrimShader;

typedef struct {
    const char *const *settings;        // "KEY=VALUE" for parameters and textures, ended by NULL
    bool exact;                         // leave undefined operations and sine hashes as written
    const char *text;                   // the source itself; the path then only names it
    const char *const *include_folders; // where #include also looks, ended by NULL
} ScrimShaderOptions;

typedef struct {
    const char *name;
    const char *type;                   // "float", "int", "uint", "bool" or "color"
    int lanes;                          // numbers in its value, from 1 to 4
    float light[4], dark[4];            // its default in each theme
    const char *light_text, *dark_text; // the same, as a setting or an attribute spells them
    bool has_range;
    float low, high;
} ScrimParameter;

// A named look: other defaults for some of the parameters. The setting "preset=NAME" chooses one.
typedef struct {
    const char *name;
    const ScrimParameter *parameters; // only those that it sets
    size_t parameter_count;
} ScrimPreset;

typedef enum { SCRIM_WGSL, SCRIM_GLSL, SCRIM_IR, SCRIM_GRAPH } ScrimLanguage;

// `source` is a file or the name of a built-in effect.
SCRIM_API ScrimShader *scrim_shader_open(const char *source, const ScrimShaderOptions *options,
                                         ScrimLog *log);
SCRIM_API void scrim_shader_free(ScrimShader *shader);

// The parameters in the order of the source, then NULL. They live as long as the shader.
SCRIM_API const ScrimParameter *scrim_shader_parameter(const ScrimShader *shader, size_t index);

// The presets, in the same way.
SCRIM_API const ScrimPreset *scrim_shader_preset(const ScrimShader *shader, size_t index);

// The text lives as long as the shader. SCRIM_GRAPH lists the passes that a page would draw.
SCRIM_API const char *scrim_translate(ScrimShader *shader, ScrimLanguage language);
