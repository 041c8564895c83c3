#include "measure/tune/features.h"

#include <math.h>

#include "ir/passes.h"
#include "measure/tune/subject.h"

// A page's numbers are doubles, and a default is a float.
constexpr double ROUNDING = 1e-6;

// Gives a gap of zero between colours a logarithm.
constexpr double LEAST_GAP = 0.1;

// Up to twice this many seconds, the time plays no part.
constexpr int YOUTH = 128;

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

static NodeList used_parameters(Arena *arena, const Program *program) {
    NodeList used = {};
    EACH (node, program->uniforms)
        if ((*node)->uniform->input == INPUT_PARAMETER && ir_uses_leaf(program, *node))
            PUSH(arena, used, *node);
    return used;
}

static double usual_value(const Number *number) {
    return CLAMP(number->node->uniform->light[number->lane], number->low, number->high);
}

static Numbers find_numbers(Arena *arena, NodeList parameters) {
    Numbers numbers = {};
    EACH (node, parameters) {
        if ((*node)->uniform->is_color)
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

static const Formula *input(Arena *arena, Input which, int lane) {
    return formula_value(arena, INPUTS[which].name, lane);
}

static const Formula *value_of(Arena *arena, const Number *number) {
    return formula_value(arena, number->node->name, number->lane);
}

static const Formula *is_moved(Arena *arena, const Number *number) {
    float light = number->node->uniform->light[number->lane];
    float dark = number->node->uniform->dark[number->lane];
    const Formula *usual = formula_number(arena, light);
    if (dark != light)
        usual =
            FORMULA(arena, SELECT, input(arena, INPUT_DARK, 0), formula_number(arena, dark), usual);
    return FORMULA(arena, LESS, formula_number(arena, ROUNDING * fmaxf(fabsf(light), fabsf(dark))),
                   FORMULA(arena, ABS, FORMULA(arena, SUBTRACT, value_of(arena, number), usual)));
}

// Either may be nullptr.
static const Formula *join(Arena *arena, FormulaOp op, const Formula *a, const Formula *b) {
    return a && b ? arena_copy(arena, &(Formula){op, .args = {a, b}}, sizeof *a) : a ? a : b;
}

static const Formula *side(Arena *arena, FormulaOp which) {
    return join(arena, which, input(arena, INPUT_SIZE, 0), input(arena, INPUT_SIZE, 1));
}

static const Formula *log2_up_to(Arena *arena, const Formula *value, double most) {
    return FORMULA(arena, LOG2, FORMULA(arena, MIN, value, formula_number(arena, most)));
}

// Floats grow coarse as the clock runs on, and many pictures grow rough with them. This counts the
// doublings of the time, so that targets seldom change their size.
static const Formula *age(Arena *arena) {
    const Formula *time = FORMULA(arena, ABS, input(arena, INPUT_TIME, 0));
    return FORMULA(arena, FLOOR,
                   FORMULA(arena, LOG2, FORMULA(arena, MAX, time, formula_number(arena, YOUTH))));
}

// The widest gap between the colours in any channel.
static const Formula *contrast(Arena *arena, NodeList colors) {
    const Formula *widest = nullptr;
    for (int lane = 0; lane < 3; lane++) {
        const Formula *low = nullptr, *high = nullptr;
        EACH (color, colors) {
            low = join(arena, FORMULA_MIN, low, formula_value(arena, (*color)->name, lane));
            high = join(arena, FORMULA_MAX, high, formula_value(arena, (*color)->name, lane));
        }
        widest = join(arena, FORMULA_MAX, widest, FORMULA(arena, SUBTRACT, high, low));
    }
    return widest;
}

// The most by which a channel of any colour is above both others: 1 for pure red, green or blue.
static const Formula *purity(Arena *arena, NodeList colors) {
    const Formula *most = nullptr;
    EACH (color, colors) {
        for (int lane = 0; lane < 3; lane++) {
            const char *name = (*color)->name;
            const Formula *others = FORMULA(arena, MAX, formula_value(arena, name, (lane + 1) % 3),
                                            formula_value(arena, name, (lane + 2) % 3));
            most = join(arena, FORMULA_MAX, most,
                        FORMULA(arena, SUBTRACT, formula_value(arena, name, lane), others));
        }
    }
    return most;
}

// Errors grow with the contrast. Mixes of a pure colour also leave the gamut, and have a crease
// where they are clipped. Few scenes show that, so it is always allowed for.
static void add_colors(Arena *arena, const Program *program, Features *features) {
    NodeList colors = {}, parameters = used_parameters(arena, program);
    EACH (node, parameters)
        if ((*node)->uniform->is_color)
            PUSH(arena, colors, *node);
    if (colors.count < 2)
        return;
    const Formula *gap =
        FORMULA(arena, ADD, contrast(arena, colors), formula_number(arena, LEAST_GAP));
    const Formula *impurity =
        FORMULA(arena, SUBTRACT, formula_number(arena, 1 + LEAST_GAP), purity(arena, colors));
    PUSH(arena, *features, (Feature){FORMULA(arena, LOG2, gap), -1.5, 0});
    PUSH(arena, *features, (Feature){FORMULA(arena, LOG2, impurity), 0.35, 1});
}

// A number has a feature for each way that it can leave its default.
static void add_number(Arena *arena, const Number *number, Features *features) {
    const Formula *value = value_of(arena, number);
    double usual = usual_value(number) + number->offset;
    if (number->offset)
        value = FORMULA(arena, ADD, value, formula_number(arena, number->offset));
    const Formula *bend = formula_number(arena, usual);
    PUSH(arena, *features,
         (Feature){FORMULA(arena, LOG2, FORMULA(arena, MIN, value, bend)), -1, 3});
    PUSH(arena, *features,
         (Feature){FORMULA(arena, LOG2, FORMULA(arena, MAX, value, bend)), -3, 1});
}

Features features_find(Arena *arena, const Program *program) {
    Features features = {};
    // Between them, these give any power of the width, the height or the shorter side.
    const Formula *area =
        log2_up_to(arena, side(arena, FORMULA_MULTIPLY), 2 * MOST_SIDE * MOST_SIDE);
    const Formula *aspect = FORMULA(arena, LOG2, side(arena, FORMULA_DIVIDE));
    PUSH(arena, features, (Feature){area, 0, 0.5});
    PUSH(arena, features, (Feature){aspect, -0.5, 0.5});
    PUSH(arena, features, (Feature){FORMULA(arena, ABS, aspect), -0.5, 0});
    PUSH(arena, features,
         (Feature){log2_up_to(arena, input(arena, INPUT_PIXEL_RATIO, 0), 3), 0, 1});
    if (ir_uses_input(program, INPUT_TIME))
        PUSH(arena, features, (Feature){age(arena), -2, 0});

    // These are zero while the pointer is away, or until it has come.
    static const Input POINTERS[] = {INPUT_PRESENCE, INPUT_MOUSE};
    for (size_t i = 0; i < G_N_ELEMENTS(POINTERS); i++) {
        const Formula *size = FORMULA(arena, ABS, input(arena, POINTERS[i], 0));
        if (ir_uses_input(program, POINTERS[i]))
            PUSH(arena, features,
                 (Feature){FORMULA(arena, LESS, formula_number(arena, 0), size), -INFINITY, 0});
    }

    add_colors(arena, program, &features);
    const Formula *any_moved = nullptr;
    Numbers numbers = find_numbers(arena, used_parameters(arena, program));
    EACH (number, numbers) {
        if (number->has_span) {
            add_number(arena, number, &features);
            any_moved = join(arena, FORMULA_MAX, any_moved, is_moved(arena, number));
        }
    }
    // With this, the defaults keep their step even where no power explains the others.
    if (any_moved)
        PUSH(arena, features, (Feature){any_moved, -INFINITY, 0});
    return features;
}

static const Formula *is_outside(Arena *arena, const Formula *value, double low, double high) {
    return FORMULA(arena, MAX, FORMULA(arena, LESS, value, formula_number(arena, low)),
                   FORMULA(arena, LESS, formula_number(arena, high), value));
}

const Formula *features_domain(Arena *arena, const Graph *graph) {
    const Formula *shorter = side(arena, FORMULA_MIN);
    const Formula *least = FORMULA(
        arena, MAX, formula_number(arena, LEAST_SIDE),
        FORMULA(arena, DIVIDE, side(arena, FORMULA_MAX), formula_number(arena, WIDEST_ASPECT)));
    const Formula *outside = FORMULA(arena, MAX, formula_value(arena, IS_EXACT, 0),
                                     FORMULA(arena, LESS, shorter, least));
    Numbers numbers = find_numbers(arena, graph->parameters);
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
    Numbers numbers = find_numbers(arena, used_parameters(arena, program));
    Setting setting = {};
    EACH (number, numbers) {
        setting.name = number->node->name;
        setting.value[number->lane] = number->has_span ? roll_number(dice, number) : 0;
        if (number->has_span && number->lane == number->node->type->count - 1 &&
            dice_roll(dice, 0, 1) > UNMOVED_SHARE)
            scene_set(arena, scene, setting);
    }
}
