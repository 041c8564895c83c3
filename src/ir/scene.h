// One moment of a shader: the values of all its inputs and parameters.
#pragma once

#include "ir/ir.h"

typedef struct {
    const char *name;
    float value[4];
} Setting;

typedef struct {
    int width, height;
    double time;
    bool has_pointer;
    float pointer[2]; // in pixels from the top left
    bool is_dark;
    float pixel_ratio;       // 0 means 1
    const Setting *settings; // parameters that differ from their defaults
    int setting_count;
} Scene;

// The value of one of the program's uniforms. The date is 1 January 2000, with the scene's time
// counted from midnight, so that pictures repeat.
void scene_value(const Scene *scene, const Program *program, const Node *uniform, float value[4]);
