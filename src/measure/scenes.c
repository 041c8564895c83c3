#include "measure/scenes.h"

#include <math.h>

#include "base/limits.h"

// Steele, Lea and Flood's SplitMix64.
uint64_t dice_seed(Dice *dice) {
    uint64_t bits = dice->state += 0x9e3779b97f4a7c15;
    bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ bits >> 27) * 0x94d049bb133111eb;
    return bits ^ bits >> 31;
}

double dice_roll(Dice *dice, double low, double high) {
    return low + (high - low) * ldexp((double)(dice_seed(dice) >> 11), -53);
}

// A dial's value lies on straight lines between knots, the first at 0 and the last at 1.
typedef struct {
    double dial, value;
} Knot;

static double ramp(const Knot *knot, double dial) {
    while (knot[1].dial < dial)
        knot++;
    double share = (dial - knot->dial) / (knot[1].dial - knot->dial);
    return knot->value + share * (knot[1].value - knot->value);
}
#define RAMP(dial, ...) ramp((Knot[]){__VA_ARGS__}, dial)

// One of `count` whole numbers, from 0.
static int pick(double dial, int count) {
    return MIN((int)(dial * count), count - 1);
}

static void set_size(Scene *scene, Scope scope, const double *dials) {
    static const float RATIOS[] = {1, 1, 1, 1, 1, 1.25f, 1.5f, 2, 2, 2, 2, 2, 2.625f, 3, 3, 4};
    double least = scope.least_side ? scope.least_side : 360;
    double most = scope.most_side ? scope.most_side : MAX(least, 2160);
    double shorter = round(least * pow(most / least, dials[DIAL_SIDE]));
    double aspect = RAMP(dials[DIAL_ASPECT], {0, 1.0 / WIDEST_ASPECT}, {0.02, 0.43}, {0.25, 1},
                         {0.9, 2.3}, {1, WIDEST_ASPECT});
    double longest = MAX(shorter, LIMIT_PICTURE_SIDE / 2.0);
    scene->width = (int)MIN(shorter * MAX(aspect, 1), longest);
    scene->height = (int)MIN(shorter / MIN(aspect, 1), longest);
    scene->pixel_ratio = RATIOS[pick(dials[DIAL_PIXEL_RATIO], G_N_ELEMENTS(RATIOS))];
}

// Most visits are short, but a screen in a lobby stays on all day.
static void set_clocks(Scene *scene, const double *dials) {
    double time = RAMP(dials[DIAL_TIME], {0, 0}, {0.25, 8}, {0.55, 60}, {0.75, 300}, {0.9, 1800},
                       {0.985, 7200}, {1, SECONDS_A_DAY});
    scene->time = round(time * 1000) / 1000;
    double time_of_day = (pick(dials[DIAL_HOUR], SECONDS_A_DAY * 50) + 0.5) / 50;
    scene->date = (Date){2025 + pick(dials[DIAL_YEAR], 40), 1 + pick(dials[DIAL_MONTH], 12),
                         1 + pick(dials[DIAL_DAY], 31),
                         fmod(time_of_day - scene->time + SECONDS_A_DAY, SECONDS_A_DAY)};
}

static void set_pointer(Scene *scene, const double *dials) {
    static const Press PRESSES[] = {PRESS_NONE, PRESS_NONE, PRESS_NONE, PRESS_NONE,
                                    PRESS_OVER, PRESS_HELD, PRESS_HELD, PRESS_BEGINS};
    int button = pick(dials[DIAL_BUTTON], G_N_ELEMENTS(PRESSES));
    scene->has_pointer = button >= 3;
    scene->press = PRESSES[button];
    const int size[] = {scene->width, scene->height};
    for (int i = 0; i < 2; i++) {
        // Never at 0, where a press would have no sign.
        int start = scene->press == PRESS_BEGINS ? DIAL_POINTER_X : DIAL_PRESS_X;
        scene->pointer[i] = (float)(1 + pick(dials[DIAL_POINTER_X + i], size[i] - 1));
        scene->pressed_at[i] = (float)(1 + pick(dials[start + i], size[i] - 1));
    }
}

static float speed(double dial) {
    return roundf((float)RAMP(dial, {0, -20000}, {0.05, -2000}, {0.35, 0}, {0.65, 0}, {0.95, 2000},
                              {1, 20000}));
}

// The ends of a span are where trouble is likeliest, so they come up often.
static float within(double dial, double low, double usual, double high) {
    return (float)RAMP(dial, {0, low}, {0.15, low}, {0.4, usual}, {0.6, usual}, {0.85, high},
                       {1, high});
}

bool parameter_span(const Uniform *parameter, float *low, float *high) {
    bool is_unit = parameter->is_color || parameter->declared == TYPE_BOOL;
    *low = is_unit ? 0 : parameter->low;
    *high = is_unit ? 1 : parameter->high;
    return is_unit || parameter->has_range;
}

static bool varies(const Node *node, Scope scope, float *low, float *high) {
    const Uniform *uniform = node->uniform;
    return uniform->input == INPUT_PARAMETER && parameter_span(uniform, low, high) &&
           (uniform->is_color ? scope.varies_colors : scope.varies_numbers) &&
           !(scope.tries_switches && uniform->is_set);
}

static void set_values(Arena *arena, Scene *scene, const NodeList *uniforms, Scope scope,
                       const double *dials) {
    LIST(Setting) settings = {};
    PUSH(arena, settings,
         (Setting){INPUTS[INPUT_SCROLL].name, {within(dials[DIAL_SCROLL], 0, 0.5, 1)}});
    if (scene->has_pointer) {
        float presence = (float)MIN(3 * dials[DIAL_PRESENCE], 1);
        PUSH(arena, settings, (Setting){INPUTS[INPUT_PRESENCE].name, {presence}});
        PUSH(arena, settings,
             (Setting){INPUTS[INPUT_VELOCITY].name,
                       {speed(dials[DIAL_VELOCITY_X]), speed(dials[DIAL_VELOCITY_Y])}});
    }
    const double *dial = &dials[DIAL_PARAMETERS];
    EACH (node, *uniforms) {
        const Uniform *uniform = (*node)->uniform;
        float low, high;
        if (!varies(*node, scope, &low, &high))
            continue;
        Setting setting = {(*node)->name, {}};
        for (int lane = 0; lane < (*node)->type->count; lane++) {
            float usual = (scene->is_dark ? uniform->dark : uniform->light)[lane];
            float value = within(*dial++, low, CLAMP(usual, low, high), high);
            setting.value[lane] = uniform->declared == TYPE_FLOAT ? value : roundf(value);
        }
        PUSH(arena, settings, setting);
    }
    scene->settings = settings.items;
    scene->setting_count = settings.count;
}

int scene_dial_count(const NodeList *uniforms, Scope scope) {
    int count = DIAL_PARAMETERS;
    float low, high;
    EACH (node, *uniforms)
        count += varies(*node, scope, &low, &high) ? (*node)->type->count : 0;
    return count;
}

Scene scene_from_dials(Arena *arena, const NodeList *uniforms, Scope scope, const double *dials) {
    Scene scene = {.is_dark = scope.themes == SCRIM_BOTH_THEMES ? pick(dials[DIAL_THEME], 2)
                                                                : scope.themes == SCRIM_DARK_THEME};
    set_size(&scene, scope, dials);
    set_clocks(&scene, dials);
    set_pointer(&scene, dials);
    set_values(arena, &scene, uniforms, scope, dials);
    return scene;
}

Scene scene_from_seed(Arena *arena, const NodeList *uniforms, Scope scope, uint64_t seed) {
    Dice dice = {seed};
    int count = scene_dial_count(uniforms, scope);
    g_autofree double *dials = g_new0(double, count);
    for (int i = 0; i < count; i++)
        dials[i] = dice_roll(&dice, 0, 1);
    return scene_from_dials(arena, uniforms, scope, dials);
}

void scene_set(Arena *arena, Scene *scene, Setting setting) {
    Setting *settings = NEW_ARRAY(arena, Setting, scene->setting_count + 1);
    settings[0] = setting;
    for (int i = 0; i < scene->setting_count; i++)
        settings[i + 1] = scene->settings[i];
    scene->settings = settings;
    scene->setting_count++;
}

void scene_resize(Scene *scene, int width, int height) {
    const float scales[2] = {(float)width / scene->width, (float)height / scene->height};
    for (int axis = 0; axis < 2; axis++) {
        scene->pointer[axis] *= scales[axis];
        scene->pressed_at[axis] *= scales[axis];
    }
    scene->width = width;
    scene->height = height;
}
