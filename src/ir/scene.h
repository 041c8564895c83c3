// One moment of a shader: the values of all its inputs and parameters.
#pragma once

#include "ir/ir.h"

typedef struct {
    const char *name;
    float value[4];
} Setting;

typedef struct {
    int x, y, width, height;
} Rect;

// What a pass drew, as a texture. Row 0 is at v = 0. Reads outside `held` take its nearest texel.
typedef struct {
    int width, height;
    Rect held;            // the part that the texels cover, tightly packed
    const uint8_t *bytes; // RGBA, or else floats
    const float *floats;
} Bitmap;

// The pointer's button. A press begins for one frame.
typedef enum { PRESS_NONE, PRESS_BEGINS, PRESS_HELD, PRESS_OVER, PRESS_COUNT } Press;

// The visitor's date when the shader's clock reads 0. A zeroed one is the start of the year 2000.
typedef struct {
    int year, month, day; // the last two from 1
    double seconds;       // since midnight
} Date;

constexpr int SECONDS_A_DAY = 24 * 60 * 60;

typedef struct {
    int width, height;
    double time;
    bool has_pointer;
    float pointer[2]; // in pixels from the top left
    Press press;
    float pressed_at[2]; // where that began, likewise
    Date date;
    bool is_dark;
    float pixel_ratio;       // 0 means 1
    const Setting *settings; // parameters that differ from their defaults; or inputs, by name
    int setting_count;
    const Bitmap *bitmaps; // if set, one for each texture, replacing its image unless it is zeroed
} Scene;

// The input of that usual name, or INPUT_PARAMETER.
Input input_named(const char *name);

// The name by which settings know a uniform: a parameter's own, or an input's usual one.
const char *uniform_name(const Node *uniform);

// The value of one of the program's uniforms. The time of day runs on with the scene's time, and
// goes round at midnight.
void scene_value(const Scene *scene, const Program *program, const Node *uniform, float value[4]);
