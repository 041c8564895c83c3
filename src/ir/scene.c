#include "ir/scene.h"

#include <string.h>

const InputInfo INPUTS[INPUT_COUNT] = {
    [INPUT_SIZE] = {"resolution", 2},
    [INPUT_TIME] = {"time", 1},
    [INPUT_POINTER] = {"pointer", 2},
    [INPUT_PRESENCE] = {"pointer_presence", 1},
    [INPUT_MOUSE] = {"iMouse", 4},
    [INPUT_DARK] = {"dark", 1},
    [INPUT_PIXEL_RATIO] = {"pixel_ratio", 1},
    [INPUT_DATE] = {"iDate", 4},
    [INPUT_VELOCITY] = {"pointer_velocity", 2},
    [INPUT_SCROLL] = {"scroll_progress", 1},
};

const char *uniform_name(const Node *uniform) {
    Input input = uniform->uniform->input;
    return input == INPUT_PARAMETER ? uniform->name : INPUTS[input].name;
}

static void input_value(const Scene *scene, Origin origin, Input input, float value[4]) {
    float width = (float)scene->width, height = (float)scene->height, time = (float)scene->time;
    float used = scene->has_pointer;
    float x = used ? scene->pointer[0] : width / 2;
    float y = used ? scene->pointer[1] : height / 2;
    if (origin == ORIGIN_BOTTOM_LEFT)
        y = height - y;

    const float inputs[INPUT_COUNT][4] = {
        [INPUT_SIZE] = {width, height},
        [INPUT_TIME] = {time},
        [INPUT_POINTER] = {x, y},
        [INPUT_PRESENCE] = {used},
        [INPUT_MOUSE] = {x * used, y * used},
        [INPUT_DARK] = {scene->is_dark},
        [INPUT_PIXEL_RATIO] = {scene->pixel_ratio > 0 ? scene->pixel_ratio : 1},
        [INPUT_DATE] = {2000, 0, 1, time},
        [INPUT_SCROLL] = {0.5f}, // in the middle of the window
    };
    memcpy(value, inputs[input], sizeof inputs[0]);
}

void scene_value(const Scene *scene, const Program *program, const Node *uniform, float value[4]) {
    const Uniform *own = uniform->uniform;
    const float *given = scene->is_dark ? own->dark : own->light;
    bool is_set = false;
    for (int i = 0; i < scene->setting_count && !is_set; i++) {
        is_set = g_str_equal(scene->settings[i].name, uniform_name(uniform));
        given = is_set ? scene->settings[i].value : given;
    }
    if (is_set || own->input == INPUT_PARAMETER)
        memcpy(value, given, sizeof own->light);
    else
        input_value(scene, program->origin, own->input, value);
}
