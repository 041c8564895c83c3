#include "ir/scene.h"

#include <math.h>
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

Input input_named(const char *name) {
    Input input = INPUT_COUNT - 1;
    while (input > INPUT_PARAMETER && g_strcmp0(INPUTS[input].name, name) != 0)
        input--;
    return input;
}

const char *uniform_name(const Node *uniform) {
    Input input = uniform->uniform->input;
    return input == INPUT_PARAMETER ? uniform->name : INPUTS[input].name;
}

static void input_value(const Scene *scene, Origin origin, Input input, float value[4]) {
    float width = (float)scene->width, height = (float)scene->height, time = (float)scene->time;
    float used = scene->has_pointer;
    float x = used ? scene->pointer[0] : width / 2;
    float y = used ? scene->pointer[1] : height / 2;
    float press_x = scene->pressed_at[0], press_y = scene->pressed_at[1];
    if (origin == ORIGIN_BOTTOM_LEFT) {
        y = height - y;
        press_y = height - press_y;
    }
    // As on Shadertoy, the signs of the last press say whether it goes on, and whether it is new.
    static const float SIGNS[PRESS_COUNT][2] = {
        [PRESS_BEGINS] = {1, 1}, [PRESS_HELD] = {1, -1}, [PRESS_OVER] = {-1, -1}};
    const float *signs = SIGNS[scene->press];
    Date date = scene->date.year ? scene->date : (Date){2000, 1, 1, 0};

    const float inputs[INPUT_COUNT][4] = {
        [INPUT_SIZE] = {width, height},
        [INPUT_TIME] = {time},
        [INPUT_POINTER] = {x, y},
        [INPUT_PRESENCE] = {used},
        [INPUT_MOUSE] = {x * used, y * used, press_x * signs[0], press_y * signs[1]},
        [INPUT_DARK] = {scene->is_dark},
        [INPUT_PIXEL_RATIO] = {scene->pixel_ratio > 0 ? scene->pixel_ratio : 1},
        [INPUT_DATE] = {(float)date.year, (float)date.month - 1, (float)date.day,
                        (float)fmod(date.seconds + scene->time, SECONDS_A_DAY)},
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
