#include "measure/tune/scenes.h"

#include <math.h>

#include "base/limits.h"

static bool chance(Dice *dice, double share) {
    return dice_roll(dice, 0, 1) < share;
}

// Most are near the least side, where detail is finest against the grid.
static void roll_size(Dice *dice, int side, Scene *scene) {
    double shorter = side * (1 + pow(dice_roll(dice, 0, 1), 3));
    double aspect = dice_roll(dice, 1, chance(dice, 0.1) ? PLAN_WIDEST_ASPECT : 2.3);
    double longer = MIN(shorter * aspect, LIMIT_PICTURE_SIDE / 2.0);
    bool is_portrait = chance(dice, 0.2);
    scene->width = (int)(is_portrait ? shorter : longer);
    scene->height = (int)(is_portrait ? longer : shorter);
    scene->pixel_ratio = chance(dice, 0.5) ? 2 : 1;
}

// Most visits are short. A page's clock never passes two hours.
static double roll_time(Dice *dice) {
    static const double HORIZONS[] = {5, 20, 20, 60, 60, 200, 600, 7200};
    int count = G_N_ELEMENTS(HORIZONS);
    return dice_roll(dice, 0, HORIZONS[(int)dice_roll(dice, 0, count)]);
}

static bool can_vary(const Node *uniform, float *low, float *high) {
    return uniform->uniform->input == INPUT_PARAMETER && plan_span(uniform->uniform, low, high);
}

// The ends of a span are where trouble is likeliest, so they come up often.
static void roll_settings(Arena *arena, Dice *dice, const Program *program, Reach reach,
                          Scene *scene) {
    Setting *settings = NEW_ARRAY(arena, Setting, program->uniforms.count);
    scene->settings = settings;
    EACH (item, program->uniforms) {
        const Node *uniform = *item;
        float low, high;
        if (!can_vary(uniform, &low, &high) || parameter_reach(uniform->uniform) > reach ||
            chance(dice, 0.2))
            continue;
        Setting *setting = &settings[scene->setting_count++];
        setting->name = uniform->name;
        for (int lane = 0; lane < uniform->type->count; lane++) {
            double share = dice_roll(dice, -0.5, 1.5);
            float value = (float)(low + (high - low) * CLAMP(share, 0, 1));
            setting->value[lane] = uniform->uniform->declared == TYPE_FLOAT ? value : roundf(value);
        }
    }
}

Scene scene_from_seed(Arena *arena, const Program *program, Scope scope, uint64_t seed) {
    Dice dice = {seed};
    Scene scene = {};
    roll_size(&dice, scope.side, &scene);
    scene.time = roll_time(&dice);
    scene.is_dark = chance(&dice, 0.5);
    scene.has_pointer = chance(&dice, 0.3);
    scene.pointer[0] = (float)dice_roll(&dice, 0, scene.width);
    scene.pointer[1] = (float)dice_roll(&dice, 0, scene.height);
    roll_settings(arena, &dice, program, scope.reach, &scene);
    return scene;
}

bool scenes_widen_at(const Program *program, Reach reach) {
    float low, high;
    EACH (uniform, program->uniforms) {
        if (can_vary(*uniform, &low, &high) && parameter_reach((*uniform)->uniform) == reach)
            return true;
    }
    return false;
}
