// NAME.css: the layout, and what shows before the script runs and wherever it cannot draw.
#pragma once

#include "page/effect.h"

// Adds the posters to the output. nullptr after an error.
const char *stylesheet_write(Output *output, EffectList effects, BackgroundOptions options,
                             Log *log);
