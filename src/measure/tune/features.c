#include "measure/tune/features.h"

#include <math.h>

#include "ir/passes.h"
#include "measure/tune/subject.h"

// A page's numbers are doubles, and a default is a float.
constexpr double ROUNDING = 1e-6;

// Colours that are all alike still leave the shader's own.
constexpr double LEAST_CONTRAST = 0.1;

// Of the scenes that move any number, the share that leave each one at its default.
constexpr double UNMOVED_SHARE = 0.25;

// One lane of a parameter that is no colour.
typedef struct {
    const Node *node;
    int lane;
    bool has_span;
    float low, high;
    double offset; // makes it positive, so that it has a logarithm
} Number;

typedef LIST(Number) Numbers;

static bool is_parameter(const Program *program, const Node *node) {
    return node->uniform->input == INPUT_PARAMETER && ir_uses_leaf(program, node);
}

static double usual_value(const Number *number) {
    return CLAMP(number->node->uniform->light[number->lane], number->low, number->high);
}

static Numbers find_numbers(Arena *arena, const Program *program) {
    Numbers numbers = {};
    EACH (node, program->uniforms) {
        if (!is_parameter(program, *node) || (*node)->uniform->is_color)
            continue;
        Number number = {.node = *node};
        number.has_span =
            parameter_span((*node)->uniform, &number.low, &number.high) && number.low < number.high;
        for (; number.lane < (*node)->type->count; number.lane++) {
            double above = usual_value(&number) - number.low;
            double least = above > 0 ? above / 4 : (number.high - number.low) / 16.0;
            number.offset = number.low > 0 ? 0 : least - number.low;
            PUSH(arena, numbers, number);
        }
    }
    return numbers;
}

static const Formula *value_of(Arena *arena, const Number *number) {
    return formula_value(arena, number->node->name, number->lane);
}

static const Formula *is_moved(Arena *arena, const Number *number) {
    float light = number->node->uniform->light[number->lane];
    float dark = number->node->uniform->dark[number->lane];
    const Formula *usual = formula_number(arena, light);
    if (dark != light)
        usual = FORMULA(arena, SELECT, formula_value(arena, INPUTS[INPUT_DARK].name, 0),
                        formula_number(arena, dark), usual);
    return FORMULA(arena, LESS, formula_number(arena, ROUNDING * fmaxf(fabsf(light), fabsf(dark))),
                   FORMULA(arena, ABS, FORMULA(arena, SUBTRACT, value_of(arena, number), usual)));
}

// Either may be nullptr.
static const Formula *join(Arena *arena, FormulaOp op, const Formula *a, const Formula *b) {
    return a && b ? arena_copy(arena, &(Formula){op, .args = {a, b}}, sizeof *a) : a ? a : b;
}

static const Formula *side(Arena *arena, FormulaOp which) {
    const char *size = INPUTS[INPUT_SIZE].name;
    return join(arena, which, formula_value(arena, size, 0), formula_value(arena, size, 1));
}

static const Formula *log2_up_to(Arena *arena, const Formula *value, double most) {
    return FORMULA(arena, LOG2, FORMULA(arena, MIN, value, formula_number(arena, most)));
}

// The widest gap between the colours in any channel, or nullptr unless there are several.
static const Formula *contrast(Arena *arena, const Program *program) {
    const Formula *widest = nullptr;
    for (int lane = 0; lane < 3; lane++) {
        const Formula *low = nullptr, *high = nullptr;
        EACH (node, program->uniforms) {
            if (!is_parameter(program, *node) || !(*node)->uniform->is_color)
                continue;
            low = join(arena, FORMULA_MIN, low, formula_value(arena, (*node)->name, lane));
            high = join(arena, FORMULA_MAX, high, formula_value(arena, (*node)->name, lane));
        }
        if (low && low->op != FORMULA_VALUE)
            widest = join(arena, FORMULA_MAX, widest, FORMULA(arena, SUBTRACT, high, low));
    }
    return widest;
}

// A number has a feature for each way that it can leave its default.
static void add_number(Arena *arena, const Number *number, Features *features) {
    const Formula *value = value_of(arena, number);
    double usual = usual_value(number) + number->offset;
    if (number->offset)
        value = FORMULA(arena, ADD, value, formula_number(arena, number->offset));
    const Formula *bend = formula_number(arena, usual);
    PUSH(arena, *features, FORMULA(arena, LOG2, FORMULA(arena, MIN, value, bend)));
    PUSH(arena, *features, FORMULA(arena, LOG2, FORMULA(arena, MAX, value, bend)));
}

Features features_find(Arena *arena, const Program *program) {
    Features features = {};
    for (int axis = 0; axis < 2; axis++)
        PUSH(arena, features,
             log2_up_to(arena, formula_value(arena, INPUTS[INPUT_SIZE].name, axis), 2 * MOST_SIDE));
    PUSH(arena, features, log2_up_to(arena, side(arena, FORMULA_MIN), MOST_SIDE));
    PUSH(arena, features,
         log2_up_to(arena, formula_value(arena, INPUTS[INPUT_PIXEL_RATIO].name, 0), 3));

    if (ir_uses_input(program, INPUT_PRESENCE))
        PUSH(arena, features,
             FORMULA(arena, LESS, formula_number(arena, 0),
                     formula_value(arena, INPUTS[INPUT_PRESENCE].name, 0)));

    const Formula *gap = contrast(arena, program), *any_moved = nullptr;
    if (gap)
        PUSH(arena, features,
             FORMULA(arena, LOG2, FORMULA(arena, MAX, gap, formula_number(arena, LEAST_CONTRAST))));
    Numbers numbers = find_numbers(arena, program);
    EACH (number, numbers) {
        if (number->has_span) {
            add_number(arena, number, &features);
            any_moved = join(arena, FORMULA_MAX, any_moved, is_moved(arena, number));
        }
    }
    // With this, the defaults keep their step even where no power explains the others.
    if (any_moved)
        PUSH(arena, features, any_moved);
    return features;
}

static const Formula *is_outside(Arena *arena, const Formula *value, double low, double high) {
    return FORMULA(arena, MAX, FORMULA(arena, LESS, value, formula_number(arena, low)),
                   FORMULA(arena, LESS, formula_number(arena, high), value));
}

const Formula *features_domain(Arena *arena, const Program *program) {
    const Formula *shorter = side(arena, FORMULA_MIN);
    const Formula *least = FORMULA(
        arena, MAX, formula_number(arena, LEAST_SIDE),
        FORMULA(arena, DIVIDE, side(arena, FORMULA_MAX), formula_number(arena, WIDEST_ASPECT)));
    const Formula *outside = FORMULA(arena, MAX, formula_value(arena, IS_EXACT, 0),
                                     FORMULA(arena, LESS, shorter, least));
    Numbers numbers = find_numbers(arena, program);
    EACH (number, numbers)
        outside = FORMULA(
            arena, MAX, outside,
            number->has_span ? is_outside(arena, value_of(arena, number), number->low, number->high)
                             : is_moved(arena, number));
    return FORMULA(arena, SUBTRACT, formula_number(arena, 1), outside);
}

// Values near the default are what pages set most, and the ends are where trouble is likeliest.
static float roll_number(Dice *dice, const Number *number) {
    double share = dice_roll(dice, -1.15, 1.15), usual = usual_value(number) + number->offset;
    double end = (share < 0 ? number->low : number->high) + number->offset;
    double value = usual * pow(end / usual, fmin(share * share, 1)) - number->offset;
    value = number->node->uniform->declared == TYPE_FLOAT ? value : round(value);
    return CLAMP((float)value, number->low, number->high);
}

void features_vary(Arena *arena, const Program *program, Dice *dice, Scene *scene) {
    Numbers numbers = find_numbers(arena, program);
    Setting setting = {};
    EACH (number, numbers) {
        setting.name = number->node->name;
        setting.value[number->lane] = number->has_span ? roll_number(dice, number) : 0;
        if (number->has_span && number->lane == number->node->type->count - 1 &&
            dice_roll(dice, 0, 1) > UNMOVED_SHARE)
            scene_set(arena, scene, setting);
    }
}
