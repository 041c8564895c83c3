// One effect of a build: what its script and its stylesheet are made from.
#pragma once

#include "page/background.h"

// The window in which effects are measured and their stills are drawn.
constexpr int USUAL_WIDTH = 1440;
constexpr int USUAL_HEIGHT = 900;

typedef struct {
    const Node *texture;
    const char *path; // nullptr for a picture or a shape, which the page gives
} EffectImage;

typedef struct {
    Arena *arena;
    const char *name, *tag;
    const ScrimShader *shader;
    PageGraph page;
    const Pipelines *pipelines; // of the shader's own graph, which shades every pixel
    // Of a frame in the usual window, in the cycles of renderer_profile, for each of its pixels.
    double cost;
    double step_cost; // the part of that which each step of a state takes
    // The cycles of a step however small the picture, since buffers may keep a size.
    double least_step;
    bool starts_paused;
    LIST(EffectImage) images; // in the order of graph_images
} Effect;

typedef LIST(Effect) EffectList;

// Tunes and measures the shader, and adds its images to the output.
bool effect_open(Effect *effect, Output *output, BackgroundOptions options, Log *log);

// Whether the picture changes with time.
bool effect_moves(const Effect *effect);

// Whether nothing behind it can show.
bool effect_is_opaque(const Effect *effect);

// The texture that the page gives in this role, or nullptr.
const Texture *effect_find_role(const Effect *effect, Role role);

// Whether an attribute of this name already means something to the element or to HTML.
bool is_reserved_attribute(const char *name);

// "<scrim-a>, <scrim-b>"
const char *effects_tags(Arena *arena, EffectList effects);
