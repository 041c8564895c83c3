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
};

static const float *parameter_value(const Scene *scene, const Node *parameter) {
    for (int i = 0; i < scene->setting_count; i++) {
        if (g_str_equal(scene->settings[i].name, parameter->name))
            return scene->settings[i].value;
    }
    return scene->is_dark ? parameter->uniform->dark : parameter->uniform->light;
}

void scene_value(const Scene *scene, const Program *program, const Node *uniform, float value[4]) {
    float width = (float)scene->width, height = (float)scene->height, time = (float)scene->time;
    float used = scene->has_pointer;
    float x = used ? scene->pointer[0] : width / 2;
    float y = used ? scene->pointer[1] : height / 2;
    if (program->origin == ORIGIN_BOTTOM_LEFT)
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
    };
    Input input = uniform->uniform->input;
    memcpy(value, input == INPUT_PARAMETER ? parameter_value(scene, uniform) : inputs[input],
           sizeof inputs[0]);
}
