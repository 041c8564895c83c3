// What the files of one background are made from.
#pragma once

#include "page/background.h"

typedef struct {
    Arena *arena;
    const char *name;
    ScrimTarget target;
    const ScrimShader *shader;
    const Plan *plan;
    double cost; // of an average pixel, in the cycles of renderer_profile
    bool starts_paused, has_posters;
} Effect;

// NAME.js, or nullptr after an error.
const char *effect_script(const Effect *effect, Log *log);

// The module web/runtime/effect.js, or nullptr after an error.
const char *effect_facts(const Effect *effect, Log *log);

// Adds NAME.css and its posters.
bool effect_add_stylesheet(const Effect *effect, Output *output, Log *log);

// Whether the picture changes with time.
bool effect_moves(const Effect *effect);

// The program's parameters, in order.
NodeList effect_parameters(const Effect *effect);

// Whether an attribute of this name already means something to the element or to HTML.
bool is_reserved_attribute(const char *name);
