// A formula is fitted to some scenes, and then lowered until it passes in others too.
#include "measure/tune/search.h"

#include <math.h>

#include "host/host.h"
#include "measure/tune/fit.h"

// A scene that allows no step holds the formula under this share of the least.
constexpr double FAILED_SHARE = 0.8;

// So many of the scenes that hold the formula down are tried again at their best.
constexpr int MOST_SUSPECTS = 5;

// The budget is looked at after each so many scenes.
constexpr int SCENES_AT_ONCE = 16;

// What goes wrong at some time may have begun at this share of it.
constexpr double EARLIEST_SHARE = 0.5;

// Scenes after a long visit matter less.
constexpr double LATE_WEIGHT = 0.2;

// Bisects the first `count` steps, in the pilots or else in one scene.
static int bisect(const Survey *survey, const Test *test, Reference *scene, int count,
                  Outcome *outcome) {
    int passes = -1, fails = count;
    *outcome = (Outcome){};
    while (fails - passes > 1) {
        // Most shaders fail most tests outright, and most scenes pass those that are left.
        int middle = fails == count && passes < 0 && !scene ? 0 : (passes + fails + 1) / 2;
        double step = test->steps[middle];
        Outcome own =
            scene ? test->run(test->context, scene, step) : search_pilots(survey, test, step);
        *(own.is_same ? &passes : &fails) = middle;
        *outcome = own.is_same ? own : *outcome;
    }
    return passes;
}

typedef struct {
    const Test *test;
    Reference *const *scenes;
    double step;
    Outcome *outcomes;
} PilotRun;

static void run_pilot(void *context, int index) {
    PilotRun *run = context;
    run->outcomes[index] = run->test->run(run->test->context, run->scenes[index], run->step);
}

// The first scene goes alone, since it is enough to turn most steps down.
Outcome search_pilots(const Survey *survey, const Test *test, double step) {
    int count = survey->pilots.count;
    g_autofree Outcome *outcomes = g_new0(Outcome, count);
    outcomes[0] = test->run(test->context, survey->pilots.items[0], step);
    if (outcomes[0].is_same)
        host_parallel(count - 1, run_pilot,
                      &(PilotRun){test, survey->pilots.items + 1, step, outcomes + 1});
    Outcome mean = {.is_same = true};
    for (int i = 0; i < count; i++) {
        mean.is_same &= outcomes[i].is_same;
        mean.cost += outcomes[i].cost / count;
        mean.coverage.shaded += outcomes[i].coverage.shaded / count;
    }
    return mean;
}

int search_longest(const Survey *survey, const Test *test, Outcome *outcome) {
    return bisect(survey, test, nullptr, test->count, outcome);
}

// The formula is 2 to the power of `slopes` + `level`, up to `most`. Those two are logarithms too.
typedef struct {
    Arena *arena;
    const Survey *survey;
    const Test *test;
    const Formula *slopes; // nullptr until they are fitted
    double level, most;
    double least_area; // of a picture in which the step pays
} Search;

// One scene's part in a search.
typedef struct {
    const Search *search;
    Reference *scene;
    double height;  // of the slopes
    double ceiling; // infinite when the scene allows what was asked of it
    double gain;    // the logarithm of what the formula's step then saves
} Finding;

// Before the fit this finds the longest step. After it, only one that the formula would pass.
static void examine(void *findings, int index) {
    Finding *finding = (Finding *)findings + index;
    const Search *search = finding->search;
    const Test *test = search->test;
    int count = test->count;
    finding->ceiling = INFINITY;
    if (search->slopes) {
        double step = exp2(fmin(finding->height + search->level, search->most));
        if (step < test->least)
            return;
        Outcome outcome = test->run(test->context, finding->scene, step);
        if (outcome.is_same) {
            finding->gain = test->cost ? log(test->cost / outcome.cost) : 0;
            return;
        }
        while (count && test->steps[count - 1] >= step)
            count--;
    }
    Outcome outcome;
    int longest = bisect(search->survey, test, finding->scene, count, &outcome);
    if (longest < 0)
        finding->ceiling = log2(FAILED_SHARE * test->least);
    else if (longest < test->count - 1)
        finding->ceiling = log2(test->steps[longest]);
}

static double value_earlier(const Search *search, const Formula *formula, Scene scene) {
    scene.time *= EARLIEST_SHARE;
    return fit_evaluate(search->survey->graph, formula, &scene);
}

// A rare thing may well show at other times than it was seen at, so its age excuses nothing.
static double height_in(const Search *search, const Reference *reference) {
    Scene scene = reference->scene;
    scene.time = reference->has_spot ? 0 : scene.time;
    return search->slopes ? value_earlier(search, search->slopes, scene) : 0;
}

static double area_of(const Finding *finding) {
    return (double)finding->scene->scene.width * finding->scene->scene.height;
}

typedef LIST(Finding) Findings;

// Adds a finding for each scene, and lowers the formula to meet them. False when out of budget.
static bool examine_all(Search *search, ReferenceList scenes, Findings *findings) {
    for (int first = 0; first < scenes.count; first += SCENES_AT_ONCE) {
        if (budget_used(search->survey->subject->budget) > 1)
            return false;
        int count = MIN(scenes.count - first, SCENES_AT_ONCE);
        for (Reference **scene = scenes.items + first; scene < scenes.items + first + count;
             scene++)
            PUSH(search->arena, *findings,
                 (Finding){.search = search, .scene = *scene, .height = height_in(search, *scene)});
        Finding *added = findings->items + findings->count - count;
        host_parallel(count, examine, added);
        for (int i = 0; i < count && search->slopes; i++)
            search->level = fmin(search->level, added[i].ceiling - added[i].height);
    }
    return true;
}

static void fit(Search *search, Findings findings) {
    const Survey *survey = search->survey;
    search->level = INFINITY;
    search->most = log2(search->test->steps[search->test->count - 1]);
    Bound *bounds = NEW_ARRAY(search->arena, Bound, findings.count);
    for (int i = 0; i < findings.count; i++) {
        const Scene *scene = &findings.items[i].scene->scene;
        bounds[i] = (Bound){NEW_ARRAY(search->arena, double, survey->features.count),
                            sqrt(area_of(&findings.items[i])) *
                                (scene->time < LONG_VISIT ? 1 : LATE_WEIGHT),
                            findings.items[i].ceiling};
        for (int feature = 0; feature < survey->features.count; feature++)
            bounds[i].features[feature] =
                value_earlier(search, survey->features.items[feature].value, *scene);
    }
    search->slopes =
        fit_slopes(search->arena, survey->features, bounds, findings.count, search->most);

    double highest = -INFINITY, lowest = INFINITY;
    EACH (finding, findings) {
        finding->height = height_in(search, finding->scene);
        highest = fmax(highest, finding->height);
        lowest = fmin(lowest, finding->height);
        search->level = fmin(search->level, finding->ceiling - finding->height);
    }
    search->level = fmin(search->level, search->most - lowest);
    search->most = fmin(search->most, highest + search->level);
}

static int compare_rooms(const void *first, const void *second) {
    const Finding *a = first, *b = second;
    double room_a = a->ceiling - a->height, room_b = b->ceiling - b->height;
    return room_a != room_b ? (room_a > room_b) - (room_a < room_b)
                            : (a->height > b->height) - (a->height < b->height);
}

// The fit may have blamed a scene's features for what belongs to its moment. So the same moment is
// tried in the largest picture, with the defaults; or else nearly square, and with no pointer.
static Reference *at_its_best(const Search *search, const Reference *reference, bool is_square) {
    Scene scene = reference->scene;
    Reference best = {reference->subject, reference->exact, scene, .batch = reference->batch};
    best.scene.setting_count = 0;
    if (is_square) {
        best.scene.has_pointer = false;
        best.scene.press = PRESS_NONE;
        scene_resize(&best.scene, MOST_SIDE + (scene.width > scene.height),
                     MOST_SIDE + (scene.height > scene.width));
        return reference_new(search->arena, best);
    }
    for (int i = 0; i < scene.setting_count; i++)
        if (!ir_find_named(&search->survey->graph->parameters, scene.settings[i].name))
            scene_set(search->arena, &best.scene, scene.settings[i]);
    double scale = fmin((double)MOST_SIDE / MIN(scene.width, scene.height),
                        2.0 * MOST_SIDE / MAX(scene.width, scene.height));
    scene_resize(&best.scene, (int)(scene.width * scale), (int)(scene.height * scale));
    return reference_new(search->arena, best);
}

// What is rare is seen in too few scenes to tell how it goes with the features. So unless the fit
// nearly foresaw it, no step anywhere may be longer than it allows.
static bool hold_to_rarities(Search *search, Findings findings) {
    ReferenceList scenes = {};
    qsort(findings.items, findings.count, sizeof(Finding), compare_rooms);
    for (int i = 0; i < 2 * MIN(MOST_SUSPECTS, findings.count); i++)
        if (isfinite(findings.items[i / 2].ceiling))
            PUSH(search->arena, scenes, at_its_best(search, findings.items[i / 2].scene, i % 2));
    EACH (sighting, search->survey->sightings)
        PUSH(search->arena, scenes, *sighting);

    Findings rarities = {};
    double level = search->level, most = search->most;
    if (!examine_all(search, scenes, &rarities))
        return false;
    EACH (finding, rarities) {
        double expected = fmin(finding->height + level, most);
        bool allows_none = finding->ceiling < log2(search->test->least);
        if (finding->ceiling < expected - 1 || (allows_none && expected > most - 1))
            search->most = fmin(search->most, finding->ceiling);
    }
    return true;
}

// In a small picture, tiles may cover so much that they cost more than they save.
static void find_least_area(Search *search, Findings findings) {
    double worst = 0;
    EACH (largest, findings) {
        double gain = 0;
        EACH (finding, findings)
            gain += area_of(finding) <= area_of(largest) ? finding->gain : 0;
        if (gain < worst) {
            worst = gain;
            search->least_area = area_of(largest);
        }
    }
}

// Constants are rounded down, to keep them short.
static const Formula *write_formula(const Search *search) {
    Arena *arena = search->arena;
    const Formula *level = formula_number(arena, floor(100 * search->level) / 100);
    const Formula *power =
        FORMULA(arena, POW, formula_number(arena, 2), FORMULA(arena, ADD, search->slopes, level));
    double most = floor(100 * exp2(search->most) + 1e-6) / 100;
    const Formula *step = FORMULA(arena, MIN, power, formula_number(arena, most));
    if (!search->least_area)
        return step;
    const char *size = INPUTS[INPUT_SIZE].name;
    const Formula *area =
        FORMULA(arena, MULTIPLY, formula_value(arena, size, 0), formula_value(arena, size, 1));
    return FORMULA(arena, MULTIPLY, step,
                   FORMULA(arena, LESS, formula_number(arena, search->least_area), area));
}

Found search_formula(Arena *arena, const Survey *survey, const Test *test) {
    Search search = {.arena = arena, .survey = survey, .test = test};
    Found found = {.least = test->least};
    Findings findings = {};
    if (!examine_all(&search, survey->fitted, &findings))
        return found;
    fit(&search, findings);
    double level = search.level;
    if (!examine_all(&search, survey->checked, &findings))
        return found;
    // What went wrong there may go with a feature, and need not cost every scene its step.
    if (search.level < level)
        fit(&search, findings);
    if (!examine_all(&search, survey->held_out, &findings))
        return found;
    find_least_area(&search, findings);
    if (hold_to_rarities(&search, findings) && exp2(search.most) >= found.least)
        found.step = write_formula(&search);
    return found;
}
