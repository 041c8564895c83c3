// The files of an effect's textures.
#pragma once

#include "page/effect.h"

// Fills in the effect's images. Each file has a twin, PATH.js, for pages opened from disk.
bool images_add(Effect *effect, Output *output, Log *log);
