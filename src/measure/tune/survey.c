#include "measure/tune/survey.h"

#include <math.h>

#include "ir/passes.h"
#include "measure/rare/rare.h"

static const double PILOT_TIMES[] = {11.7, 2.3, 47.1, 5.9, 23.3, 101.9};
constexpr int PILOTS = G_N_ELEMENTS(PILOT_TIMES);

// A dear shader gets fewer scenes, and fewer windows in each.
constexpr int FEWEST_SCENES = 8;
constexpr int MOST_SCENES = 60;
constexpr int FEWEST_WINDOWS = 4;
constexpr int MOST_WINDOWS = 12;

// How many windows all trials draw, for each one in a first look at a fitted scene.
constexpr int DRAWS_A_WINDOW = 20;

// Of the scenes, those in which every number has its default.
constexpr double DEFAULTS_SHARE = 0.25;

static Scene roll_scene(Arena *arena, const Program *program, uint64_t seed) {
    Dice dice = {~seed};
    int side =
        (int)(LEAST_SIDE * pow((double)MOST_SIDE / LEAST_SIDE, sqrt(dice_roll(&dice, 0, 1))));
    bool is_usual = dice_roll(&dice, 0, 1) < DEFAULTS_SHARE;
    Scope scope = {side, side, .varies_colors = !is_usual || dice_roll(&dice, 0, 1) < 0.5};
    Scene scene = scene_from_seed(arena, &program->uniforms, scope, seed);
    if (!is_usual)
        features_vary(arena, program, &dice, &scene);
    return scene;
}

// The commonest use: early in a visit, and with the pointer elsewhere.
static Scene roll_pilot(Arena *arena, const Subject *subject, uint64_t seed) {
    Scope scope = {.varies_colors = seed % 2};
    const NodeList *uniforms = &subject->program->uniforms;
    int count = scene_dial_count(uniforms, scope);
    double *dials = NEW_ARRAY(arena, double, count);
    Dice dice = {seed};
    for (int i = 0; i < count; i++)
        dials[i] = i == DIAL_BUTTON ? 0 : dice_roll(&dice, 0, 1);
    Scene scene = scene_from_dials(arena, uniforms, scope, dials);
    scene_resize(&scene, LARGE_WIDTH, LARGE_HEIGHT);
    scene.pixel_ratio = 2;
    scene.time = PILOT_TIMES[seed];
    return scene;
}

bool survey_open(Arena *arena, const Subject *subject, Survey *survey) {
    const Program *program = subject->program;
    *survey = (Survey){.arena = arena,
                       .subject = subject,
                       .graph = graph_of_program(arena, program),
                       .features = features_find(arena, program)};
    Reference model = {subject, .exact = pipelines_new(arena, survey->graph, subject->budget->log)};
    if (!model.exact)
        return false;

    double windows = WORK_ALLOWED / (DRAWS_A_WINDOW * WINDOW_PIXELS * fmax(subject->cost, 1));
    model.batch = (int)CLAMP(windows / MOST_SCENES, FEWEST_WINDOWS, MOST_WINDOWS);
    int scenes = (int)CLAMP(windows / model.batch, FEWEST_SCENES, MOST_SCENES);
    uint64_t seed = 0;
    for (int i = 0; i < PILOTS; i++) {
        model.scene = roll_pilot(arena, subject, seed++);
        PUSH(arena, survey->pilots, reference_new(arena, model));
        PUSH(arena, survey->checked, survey->pilots.items[i]);
    }
    for (int i = 0; i < MIN(scenes, 6 * survey->features.count); i++) {
        model.scene = roll_scene(arena, program, seed++);
        PUSH(arena, survey->fitted, reference_new(arena, model));
    }
    // Pictures go wrong in ways of their own after hours, which the fit can keep apart.
    for (int i = 0; i < 2 * scenes; i++) {
        model.scene = roll_scene(arena, program, seed++);
        bool is_held_out = model.scene.time < LONG_VISIT && i % 8 < 5;
        ReferenceList *list = is_held_out ? &survey->held_out : &survey->checked;
        PUSH(arena, *list, reference_new(arena, model));
    }
    return true;
}

bool survey_sees_all(Survey *survey) {
    if (survey->rarities != RARITIES_UNKNOWN)
        return survey->rarities == RARITIES_SIGHTED;
    Scope scope = {LEAST_SIDE, MOST_SIDE, .varies_colors = true, .varies_numbers = true};
    const Rarities *found = rarities_find(survey->arena, survey->subject->program, scope);
    survey->rarities = found && !found->unseen.count ? RARITIES_SIGHTED : RARITIES_UNSEEN;
    if (survey->rarities == RARITIES_UNSEEN)
        return false;
    const Reference *model = survey->pilots.items[0];
    EACH (sighting, found->sightings) {
        Reference given = {model->subject,   model->exact,
                           sighting->scene,  .batch = FEWEST_WINDOWS,
                           .has_spot = true, .spot = {sighting->x, sighting->y}};
        PUSH(survey->arena, survey->sightings, reference_new(survey->arena, given));
    }
    return true;
}
