// What the studio's page is told, as JSON; web/studio/types.d.ts has the shapes.
#pragma once

#include <jansson.h>

#include "compile/shader.h"

// The first error, or nullptr.
json_t *describe_error(const Log *log);

// What the user typed to start the studio.
json_t *describe_project(const char *source, const char *name, const ScrimShaderOptions *options);

// Adds the shader's parameters and presets, and the children that its element takes.
void describe_shader(json_t *draft, const ScrimShader *shader);

// The texture whose stand-in a description names by this path, or nullptr.
const Texture *described_stand_in(const ScrimShader *shader, const char *path);
