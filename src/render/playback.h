// Draws a shader's pictures one after another, keeping all that the next can use.
#pragma once

#include "compile/shader.h"

// A picture depends on its scene alone, and is quickest when only the time has moved on. Pictures
// `is_ahead` are a second such run, as the end of a loop is beside its start.
bool playback_draw(ScrimShader *shader, bool is_ahead, const Scene *scene, uint8_t *rgba, Log *log);
