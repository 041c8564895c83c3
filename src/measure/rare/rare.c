// Terms are taken in turn, the least often active first. A census of random scenes settles those
// that are common, and the others are hunted. That goes in rounds of growing work, since what one
// hunt finds often settles other terms.
#include "measure/rare/rare.h"

#include <stdlib.h>

#include "ir/passes.h"
#include "measure/rare/coverage.h"
#include "measure/rare/hunt.h"

constexpr int CENSUS_SCENES = 16;
constexpr int FEWEST_SCENES = 4;

// Random windows meet a term that changes the average pixel by this much, in nearly every scene.
constexpr float COMMON = 0.04f;
// A term that makes this much of a difference to a sighting has a part in that thing.
constexpr float PLAIN = 0.25f;
// A glimpse this strong shows a thing as well as any other would.
constexpr float STRONG = 0.75f;
// A term that is active at this share of pixels and still not seen is hidden by others.
constexpr double OFTEN = 0.02;

constexpr int ENOUGH_SIGHTINGS = 48;
constexpr int SIZES_OF_HIDDEN_THING = 16;

// In the renderer's cycles. The whole takes about half a second of one core.
static const struct {
    double coverage; // for all terms that were never active
    double hunt;     // for each term
    double end;      // no hunt starts once this much is spent
} ROUNDS[] = {{1e8, 2e7, 4e9}, {5e8, 1e8, 6e9}, {2e9, 1e9, 8e9}};

typedef struct {
    int term;
    const Coverage *coverage;
    Scope scope;
    bool has_left_trace;
    int places_tried, sightings_tried;
} Case;

typedef struct {
    Scene scene;
    Grid grid;
    Shot shot;
} Sample;

typedef struct {
    Arena *arena;
    Lens lens;
    Scope scope;
    Dice dice;
    Sample census[CENSUS_SCENES];
    Rarities *rarities;
    LIST(Sighting) spares;
} Survey;

static Location place_of(const Survey *survey, int term) {
    return survey->lens.terms.list.items[term - 1].node->where;
}

static Sighting sighting_of(const Survey *survey, int term, Glimpse glimpse) {
    return (Sighting){glimpse.scene, glimpse.x, glimpse.y, place_of(survey, term)};
}

static Hunt *new_hunt(Survey *survey, Arena *arena, const Case *open) {
    return hunt_new(arena, survey->arena, &survey->lens, open->scope, open->term,
                    dice_seed(&survey->dice));
}

// A faint glimpse may be of a thing that is only beginning.
static Glimpse strengthen(Hunt *hunt, Glimpse glimpse, double work) {
    for (float wanted = 0; glimpse.strength >= wanted && glimpse.strength < STRONG;) {
        wanted = MIN(2 * glimpse.strength, STRONG);
        glimpse = stronger(glimpse, hunt_for(hunt, wanted, work));
    }
    return glimpse;
}

static void add_sighting(Survey *survey, int term, Glimpse glimpse) {
    PUSH(survey->arena, survey->rarities->sightings, sighting_of(survey, term, glimpse));
}

// Notes a thing, and how it begins. A plan may take short steps under a press or at odd parameters
// for some other reason, so the thing is also looked for without those. Returns the plainer
// glimpse, if it is as strong.
static Glimpse record(Survey *survey, Hunt *hunt, int term, Glimpse glimpse, double work) {
    add_sighting(survey, term, glimpse);
    Glimpse onset = lens_follow(&survey->lens, term, glimpse);
    if (onset.strength > 0 && onset.scene.time != glimpse.scene.time)
        add_sighting(survey, term, onset);
    float wanted = MIN(0.8f * glimpse.strength, PLAIN);
    Glimpse plain = hunt_plainly(hunt, wanted, work);
    if (plain.strength < wanted)
        return glimpse;
    add_sighting(survey, term, plain);
    return plain.strength < 0.8f * glimpse.strength ? glimpse : plain;
}

// A plan's step goes with the size, so it must meet the thing at the ends of their range. Each size
// also puts it elsewhere between a plan's samples, which might otherwise hit it by luck.
static void record_at_sizes(Survey *survey, Hunt *hunt, int term, Glimpse known, int sizes) {
    float strength = MIN(0.8f * known.strength, STRONG);
    for (int size = 0; size < sizes && survey->spares.count < ENOUGH_SIGHTINGS; size++) {
        Glimpse spare = hunt_at_size(hunt, size, known.scene, strength, ROUNDS[0].hunt);
        if (spare.strength >= VISIBLE)
            PUSH(survey->arena, survey->spares, sighting_of(survey, term, spare));
    }
}

// Several terms often draw one thing between them.
static bool shows_in_a_sighting(Survey *survey, Case *open) {
    while (open->sightings_tried < survey->rarities->sightings.count) {
        const Sighting *known = &survey->rarities->sightings.items[open->sightings_tried++];
        Grid grid = grid_around(known->x, known->y, 1, 1);
        if (lens_look(&survey->lens, open->term, &known->scene, grid).strength >= PLAIN)
            return true;
    }
    return false;
}

static bool settles_by_census(Survey *survey, Case *open) {
    Glimpse best = {};
    const Sample *best_sample = survey->census;
    float sum = 0;
    int misses = 0;
    for (int i = 0; i < CENSUS_SCENES; i++) {
        const Sample *sample = &survey->census[i];
        Shot muted;
        float mean;
        lens_shoot(&survey->lens, open->term, &sample->scene, sample->grid, &muted);
        Glimpse glimpse = shots_compare(&sample->shot, &muted, &sample->scene, sample->grid, &mean);
        best_sample = glimpse.strength > best.strength ? sample : best_sample;
        best = stronger(best, glimpse);
        sum += mean;
        misses += glimpse.strength < VISIBLE;
        if (i + 1 >= FEWEST_SCENES && misses <= i / 7 && sum >= COMMON * (float)(i + 1))
            return true;
    }
    open->has_left_trace = best.strength >= TRACE;
    if (open->has_left_trace)
        best = lens_focus(&survey->lens, open->term, &best_sample->scene, best_sample->grid);
    if (best.strength < VISIBLE)
        return false;
    if (shows_in_a_sighting(survey, open))
        return true;
    g_autoptr(Arena) arena = arena_new();
    Hunt *hunt = new_hunt(survey, arena, open);
    best = strengthen(hunt, best, ROUNDS[0].hunt);
    // What covers much of the picture, when it shows at all, needs no help to be met.
    bool is_broad = sum >= COMMON * best.strength * (float)MAX(CENSUS_SCENES - misses, 1);
    if (!is_broad || misses > CENSUS_SCENES / 8)
        best = record(survey, hunt, open->term, best, ROUNDS[0].hunt);
    if (!is_broad)
        record_at_sizes(survey, hunt, open->term, best, EXTREME_SIZES);
    return true;
}

static Glimpse look_where_active(Survey *survey, Case *open) {
    Glimpse best = {};
    while (open->places_tried < open->coverage->place_count && best.strength < PLAIN) {
        const Glimpse *place = &open->coverage->places[open->places_tried++];
        Grid grid = grid_around(place->x, place->y, LENS_SIDE, LENS_SIDE);
        best = stronger(best, lens_focus(&survey->lens, open->term, &place->scene, grid));
    }
    return best;
}

static bool settles_by_hunt(Survey *survey, Case *open, double work) {
    if (shows_in_a_sighting(survey, open))
        return true;
    g_autoptr(Arena) arena = arena_new();
    Hunt *hunt = new_hunt(survey, arena, open);
    if (hunt_proves_idle(hunt)) {
        if (!open->scope.tries_switches || open->scope.varies_numbers)
            return true;
        open->scope.varies_numbers = true;
        return settles_by_hunt(survey, open, work);
    }
    double start = survey->lens.work;
    Glimpse glimpse = look_where_active(survey, open);
    if (glimpse.strength < VISIBLE)
        glimpse = stronger(glimpse, hunt_for(hunt, VISIBLE, work));
    open->has_left_trace |= glimpse.strength >= TRACE;
    if (glimpse.strength < VISIBLE)
        return false;

    work = MAX(2 * (survey->lens.work - start), ROUNDS[0].hunt);
    glimpse = strengthen(hunt, glimpse, work);
    glimpse = record(survey, hunt, open->term, glimpse, work);
    record_at_sizes(survey, hunt, open->term, glimpse,
                    glimpse.strength < PLAIN ? EXTREME_SIZES : SIZES_OF_HIDDEN_THING);
    return true;
}

static double share_active(const Case *open) {
    return (double)open->coverage->active / (double)open->coverage->pixels;
}

static int by_share_active(const void *left, const void *right) {
    double a = share_active(left), b = share_active(right);
    return a != b ? (a > b) - (a < b) : ((const Case *)left)->term - ((const Case *)right)->term;
}

// Returns how many cases are still open, which it moves to the front.
static int run_round(Survey *survey, size_t round, Case *cases, int count) {
    qsort(cases, count, sizeof *cases, by_share_active);
    double end = ROUNDS[round].end;
    int left = 0;
    for (Case *open = cases; open < cases + count; open++) {
        bool is_settled =
            survey->lens.work < end && ((round == 0 && settles_by_census(survey, open)) ||
                                        settles_by_hunt(survey, open, ROUNDS[round].hunt));
        bool is_hidden = share_active(open) >= OFTEN && (round > 0 || open->has_left_trace);
        if (!is_settled && !is_hidden)
            cases[left++] = *open;
    }
    return left;
}

static void take_census(Survey *survey, const Program *program) {
    for (Sample *sample = survey->census; sample < survey->census + CENSUS_SCENES; sample++) {
        Scene *scene = &sample->scene;
        *scene = scene_from_seed(survey->arena, &program->uniforms, survey->scope,
                                 dice_seed(&survey->dice));
        sample->grid = grid_over((Rect){0, 0, scene->width, scene->height}, &survey->dice);
        lens_shoot(&survey->lens, 0, scene, sample->grid, &sample->shot);
    }
}

// What was active but never seen in the picture is hidden or faint. Its place is still worth a
// look.
static void close_cases(Survey *survey, const Case *cases, int count) {
    Rarities *rarities = survey->rarities;
    for (const Case *open = cases; open < cases + count; open++) {
        if (open->coverage->active)
            PUSH(survey->arena, survey->spares,
                 sighting_of(survey, open->term, open->coverage->places[0]));
        else if (!open->has_left_trace &&
                 !survey->lens.terms.list.items[open->term - 1].is_bookkeeping)
            PUSH(survey->arena, rarities->unseen, place_of(survey, open->term));
    }
    EACH (spare, survey->spares)
        if (rarities->sightings.count < ENOUGH_SIGHTINGS)
            PUSH(survey->arena, rarities->sightings, *spare);
}

const Rarities *rarities_find(Arena *arena, const Program *program, Scope scope) {
    g_autoptr(Arena) scratch = arena_new();
    Survey *survey = NEW(scratch, Survey);
    *survey = (Survey){.arena = arena, .scope = scope, .rarities = NEW(arena, Rarities)};
    if (!lens_open(scratch, program, scope, &survey->lens))
        return nullptr;
    take_census(survey, program);

    int count = survey->lens.terms.list.count;
    Coverage *coverage = NEW_ARRAY(scratch, Coverage, count);
    Case *cases = NEW_ARRAY(scratch, Case, count);
    int *indices = NEW_ARRAY(scratch, int, count);
    for (int i = 0; i < count; i++)
        cases[i] = (Case){.term = i + 1, .coverage = &coverage[i], .scope = scope};
    for (size_t round = 0; round < G_N_ELEMENTS(ROUNDS); round++) {
        int unmet = 0;
        for (int i = 0; i < count; i++)
            if (!cases[i].coverage->active && !cases[i].has_left_trace)
                indices[unmet++] = cases[i].term - 1;
        if (!coverage_add(arena, program, &survey->lens, scope, &survey->dice, indices, unmet,
                          ROUNDS[round].coverage, coverage))
            return nullptr;
        count = run_round(survey, round, cases, count);
    }
    close_cases(survey, cases, count);
    return survey->rarities;
}
