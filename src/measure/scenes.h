// The moments at which a shader is measured. Each follows from a seed, so results repeat.
#pragma once

#include "ir/scene.h"
#include "scrim/check.h"

// A stream of numbers. GRand takes longer to seed than a small window takes to draw.
typedef struct {
    uint64_t state;
} Dice;

uint64_t dice_seed(Dice *dice); // for another stream
double dice_roll(Dice *dice, double low, double high);

// No scene's longer side is more than this many times its shorter.
constexpr int WIDEST_ASPECT = 8;

// The scenes that a measure must hold for. They vary every input, and these too.
typedef struct {
    int least_side, most_side; // the bounds of the shorter side; default: 360 to 2160 pixels
    bool varies_colors;        // parameters that are colours
    bool varies_numbers;       // the other parameters, within their spans
    // Numbers that no setting has fixed leave their defaults only to bring on what is otherwise
    // idle.
    bool tries_switches;
    ScrimThemes themes;
} Scope;

// The values that a parameter is measured over, in each lane. False when it has only its defaults.
bool parameter_span(const Uniform *parameter, float *low, float *high);

// `uniforms` are a program's, or a graph's parameters.
Scene scene_from_seed(Arena *arena, const NodeList *uniforms, Scope scope, uint64_t seed);

// Puts a setting before the scene's others.
void scene_set(Arena *arena, Scene *scene, Setting setting);

// Gives a scene another size, in which the pointer keeps its place.
void scene_resize(Scene *scene, int width, int height);

// A scene is chosen by dials that each run from 0 to 1, and spend longest on the likeliest values.
// The first four are its frame. Within one frame each lane of a uniform follows one dial, and
// never turns back: the scenes at two corners of a box of dials bound all of those inside it.
typedef enum {
    DIAL_SIDE,
    DIAL_ASPECT,
    DIAL_THEME,
    DIAL_BUTTON, // no pointer, or one with each kind of press
    DIAL_PIXEL_RATIO,
    DIAL_YEAR,
    DIAL_MONTH,
    DIAL_DAY,
    DIAL_HOUR,
    DIAL_POINTER_X,
    DIAL_POINTER_Y,
    DIAL_PRESS_X,
    DIAL_PRESS_Y,
    DIAL_PRESENCE,
    DIAL_VELOCITY_X,
    DIAL_VELOCITY_Y,
    DIAL_SCROLL,
    DIAL_TIME,
    DIAL_PARAMETERS, // one for each lane of each parameter that varies
} Dial;

constexpr int FRAME_DIALS = DIAL_BUTTON + 1;
constexpr double DIAL_AT_DEFAULT = 0.5; // of a parameter

int scene_dial_count(const NodeList *uniforms, Scope scope);
Scene scene_from_dials(Arena *arena, const NodeList *uniforms, Scope scope, const double *dials);
