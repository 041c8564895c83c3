// Each method finds its best options in a few large scenes. The cheapest then has its step fitted
// and proved for all sizes and parameters, and gives way to the next if that leaves it dearer.
#include "measure/tune/choose.h"

#include <math.h>
#include <string.h>

#include "ir/passes.h"
#include "measure/tune/fit.h"
#include "measure/tune/split.h"
#include "rewrite/rewire.h"

// Passes cost memory and script, and cost time at moments when every tile is marked. So a plan must
// beat every pixel by this much, and a later method an earlier by the second.
constexpr double LEAST_GAIN = 1.25;
constexpr double LEAST_LEAD = 1.1;

// A method is still tried when it would cost this much more than the leader, which may yet fail.
constexpr double RESERVE = 1.5;

// Splitting is only tried for a shader that has gained less than this.
constexpr double AMPLE_GAIN = 5;

constexpr int STEPS_AN_OCTAVE = 8;
constexpr int MOST_STEPS = 44;

// Tiles are about 16 pixels wide. The steps that most often win come first.
static const struct {
    int step, cells;
} TILINGS[] = {{8, 2}, {4, 4}, {16, 2}, {12, 2}, {6, 4}, {2, 4}};

// What a value's error does to the colour is unknown, so values have the longer ladder.
static const double COLOR_TOLERANCES[] = {2.5 / 255, 5.5 / 255, 10.5 / 255, 20.5 / 255};
static const double VALUE_TOLERANCES[] = {0.0001, 0.0004, 0.0016, 0.006, 0.025, 0.1};

// The risk of a loose tolerance is counted as this much more cost.
constexpr double CAUTION = 1.06;

typedef struct {
    Candidate candidate;
    double longest; // step
    double cost;
} Entry;

typedef struct {
    Arena *arena;
    Survey *survey;
    const Subject *own;
    bool is_canvas;
    Prices prices;
    double plain;  // the cost of a frame of every pixel
    double leader; // the cost of the cheapest entry, or of a frame
    LIST(Entry) entries;
} Contest;

static Outcome run_step(const void *candidate, Reference *reference, double step) {
    return trial_run(candidate, reference, step);
}

static double cost_to_beat(const Contest *contest) {
    return fmin(contest->plain / LEAST_GAIN, contest->leader * RESERVE);
}

static bool can_afford(const Contest *contest) {
    return budget_used(contest->survey->subject->budget) < PILOT_SHARE;
}

static void enter(Contest *contest, Entry entry) {
    if (entry.cost * LEAST_GAIN >= contest->plain)
        return;
    PUSH(contest->arena, contest->entries, entry);
    contest->leader = fmin(contest->leader, entry.cost);
}

// The steps up to `longest` that could be worth a plan. Those of tiles are rounded down to
// even numbers, so each leaves room for the formula to stray.
static Test test_of(const Contest *contest, const Candidate *candidate, double longest) {
    double *steps = NEW_ARRAY(contest->arena, double, MOST_STEPS);
    Test test = {run_step, candidate, steps, .cost = contest->plain / LEAST_LEAD};
    for (int i = 1; i <= MOST_STEPS; i++) {
        double step = exp2((double)i / STEPS_AN_OCTAVE), least = round(90 * step) / 100;
        if (candidate->plan.tile_cells) {
            least = 2 * i;
            step = least + 1.5;
        }
        if (least > longest || candidate_least_cost(candidate, step) * LEAST_GAIN >= contest->plain)
            continue;
        test.least = test.count ? test.least : least;
        steps[test.count++] = step;
    }
    return test;
}

// Makes the plan's graph, if it could be cheap enough at that step.
static bool prepare(const Contest *contest, Candidate *candidate, double step) {
    if (!can_afford(contest) || candidate_least_cost(candidate, step) >= cost_to_beat(contest))
        return false;
    if (!candidate->pipelines) {
        candidate->planned = plan_apply(contest->arena, contest->survey->graph, 0, &candidate->plan,
                                        formula_number(contest->arena, 1));
        candidate->pipelines = pipelines_new(contest->arena, candidate->planned.graph,
                                             contest->survey->subject->budget->log);
    }
    return candidate->pipelines;
}

// Tries a plan without tiles at those shares, and keeps it in `best` if it is cheaper. Returns its
// longest step, or 0.
static double try_shares(const Contest *contest, Candidate *candidate, double across, double down,
                         Entry *best) {
    constexpr double LONGEST = 1 << (MOST_STEPS / STEPS_AN_OCTAVE + 1);
    candidate->plan.shares[0] = across;
    candidate->plan.shares[1] = down;
    if (!prepare(contest, candidate, LONGEST))
        return 0;
    Test test = test_of(contest, candidate, LONGEST);
    Outcome outcome;
    int longest = search_longest(contest->survey, &test, &outcome);
    if (longest >= 0 && outcome.cost * LEAST_LEAD < best->cost)
        *best = (Entry){*candidate, LONGEST, outcome.cost};
    return longest < 0 ? 0 : test.steps[longest];
}

// Some pictures are much smoother one way than the other, or change in one direction alone.
static Entry try_grids(const Contest *contest, Candidate *candidate) {
    Entry best = {*candidate, .cost = INFINITY};
    try_shares(contest, candidate, 1, 1, &best);
    double across = try_shares(contest, candidate, 1, 0, &best);
    double down = try_shares(contest, candidate, 0, 1, &best);
    double longer = fmax(across, down);
    if (across && down && fmin(across, down) < 0.75 * longer)
        try_shares(contest, candidate, round(100 * across / longer) / 100,
                   round(100 * down / longer) / 100, &best);
    return best;
}

static void enter_scaled(Contest *contest) {
    Candidate shrunk = {.plan = {METHOD_SHRINK, .shares = {1, 1}}, .prices = contest->prices};
    Entry plain = try_grids(contest, &shrunk), sharp = {.cost = INFINITY};
    enter(contest, plain);
    Candidate sharpened = {.plan = {METHOD_SHARPEN}, .prices = contest->prices};
    const double *shares = plain.candidate.plan.shares;
    if (contest->is_canvas)
        try_shares(contest, &sharpened, shares[0], shares[1], &sharp);
    if (sharp.cost < plain.cost * RESERVE)
        enter(contest, sharp);
}

// Finds the two loosest tolerances that pass. The second is for when faint detail slips through the
// first in other scenes.
static void try_tolerances(const Contest *contest, Candidate candidate, double step, Entry *found) {
    bool is_color = candidate.plan.method == METHOD_TILES;
    const double *tolerances = is_color ? COLOR_TOLERANCES : VALUE_TOLERANCES;
    int rung = is_color ? G_N_ELEMENTS(COLOR_TOLERANCES) : G_N_ELEMENTS(VALUE_TOLERANCES);
    Test test = {.run = run_step, .context = &candidate};
    for (int count = 0; count < 2 && rung-- && can_afford(contest);) {
        candidate.plan.tolerance = tolerances[rung];
        Outcome outcome = search_pilots(contest->survey, &test, step);
        if (outcome.is_same)
            found[count++] = (Entry){candidate, step, outcome.cost};
        if (outcome.is_same && outcome.cost >= cost_to_beat(contest))
            return;
    }
}

static void enter_tiles(Contest *contest, Candidate model) {
    Candidate by_cells[2] = {model, model};
    Entry best[2] = {{.cost = INFINITY}, {.cost = INFINITY}};
    int longest = INT_MAX;
    for (size_t i = 0; i < G_N_ELEMENTS(TILINGS); i++) {
        int step = TILINGS[i].step;
        Candidate *candidate = &by_cells[TILINGS[i].cells > 2];
        candidate->plan.tile_cells = TILINGS[i].cells;
        Entry found[2] = {{.cost = INFINITY}, {.cost = INFINITY}};
        if (step > longest || candidate_least_cost(candidate, step) >= best[0].cost ||
            !prepare(contest, candidate, step))
            continue;
        try_tolerances(contest, *candidate, step, found);
        // A longer step would miss more still, or mark more.
        if (found[0].cost >= contest->plain)
            longest = step;
        if (found[0].cost < best[0].cost)
            memcpy(best, found, sizeof best);
    }
    // Where the tighter costs hardly more, it goes first.
    best[0].cost *= CAUTION;
    enter(contest, best[0]);
    enter(contest, best[1]);
}

// A tail is profiled without its head's values, which may let it skip work; but it does at least
// what the head leaves undone.
static bool split(const Contest *contest, Splitter *splitter, Candidate *candidate) {
    Budget *budget = contest->survey->subject->budget;
    Subject head, tail;
    if (candidate_least_cost(candidate, MOST_SIDE) >= cost_to_beat(contest) ||
        !splitter_split(splitter, &candidate->plan) ||
        !subject_open(contest->arena, candidate->plan.head, budget, &head) ||
        !subject_open(contest->arena, candidate->plan.tail, budget, &tail))
        return false;
    candidate->prices.head = subject_hoisted_cost(&head);
    if (candidate->plan.method != METHOD_REST)
        candidate->prices.tail =
            fmax(subject_hoisted_cost(&tail), contest->prices.whole - candidate->prices.head);
    return true;
}

// Halves are cheaper to stretch, but too rough for some tails, and for any derivative.
static void enter_smooth(Contest *contest, Candidate candidate) {
    TexelFormat first = ir_uses_quads(candidate.plan.tail) ? FORMAT_FLOATS : FORMAT_HALVES;
    int entries = contest->entries.count;
    for (TexelFormat format = first; format <= FORMAT_FLOATS && contest->entries.count == entries;
         format++) {
        candidate.plan.format = format;
        Candidate untiled = candidate;
        enter(contest, try_grids(contest, &untiled));
        if (contest->entries.count == entries)
            enter_tiles(contest, candidate);
    }
}

static void enter_splits(Contest *contest) {
    // Even with everything baked, a split has a pass at full size.
    Candidate bake = {.plan = {METHOD_BAKE, .format = FORMAT_FLOATS}, .prices = contest->prices};
    if (candidate_least_cost(&bake, 1) >= cost_to_beat(contest))
        return;
    Splitter *splitter = splitter_new(contest->arena, contest->survey->subject);
    if (!splitter)
        return;
    if (split(contest, splitter, &bake))
        enter(contest, (Entry){bake, 1, candidate_least_cost(&bake, 1)});
    Candidate rest = {.plan = {METHOD_REST, .format = FORMAT_HALVES, .shares = {1, 1}},
                      .prices = contest->prices};
    if (split(contest, splitter, &rest))
        enter_tiles(contest, rest);
    Candidate smooth = {.plan = {METHOD_SMOOTH, .format = FORMAT_HALVES, .shares = {1, 1}},
                        .prices = contest->prices};
    if (split(contest, splitter, &smooth))
        enter_smooth(contest, smooth);
}

static void enter_layers(Contest *contest) {
    const Program *program = contest->own->program;
    // A discarded pixel of a tile would let the fill show through.
    if (ir_uses_op(program, OP_DISCARD) || program->textures.count == MOST_READS)
        return;
    // Other targets may hold values that bytes cannot.
    TexelFormat format = contest->is_canvas ? FORMAT_BYTES : FORMAT_HALVES;
    enter_tiles(contest,
                (Candidate){.plan = {METHOD_TILES, .format = format}, .prices = contest->prices});
    // A split of several passes' work would be no plan for one of them.
    if (contest->own == contest->survey->subject && contest->leader * AMPLE_GAIN > contest->plain &&
        can_afford(contest))
        enter_splits(contest);
}

// What the formula makes of the pilots, in the geometric mean.
static void price_choice(const Contest *contest, const Candidate *candidate, Choice *choice) {
    const Survey *survey = contest->survey;
    double cost = 0, steps = 0;
    EACH (pilot, survey->pilots) {
        double step = fit_evaluate(survey->graph, choice->found.step, &(*pilot)->scene);
        Outcome outcome =
            step < choice->found.least ? (Outcome){} : trial_run(candidate, *pilot, step);
        cost += log(outcome.is_same ? outcome.cost : contest->plain) / survey->pilots.count;
        steps += log(step) / survey->pilots.count;
        choice->coverage.shaded += outcome.coverage.shaded / survey->pilots.count;
    }
    choice->cost = exp(cost);
    candidate_spacing(candidate, exp(steps), choice->spacing);
}

static Choice prove(const Contest *contest, const Entry *entry) {
    const Candidate *candidate = &entry->candidate;
    Choice choice = {.plan = candidate->plan, .cost = INFINITY};
    if (candidate->plan.method == METHOD_BAKE) {
        choice.found = (Found){formula_number(contest->arena, 1), 1};
        choice.cost = entry->cost;
    } else if (survey_sees_all(contest->survey)) {
        Test test = test_of(contest, candidate, entry->longest);
        choice.found = search_formula(contest->arena, contest->survey, &test);
        if (choice.found.step)
            price_choice(contest, candidate, &choice);
    }
    return choice;
}

static int compare_entries(const void *first, const void *second) {
    const Entry *a = first, *b = second;
    return (a->cost > b->cost) - (a->cost < b->cost);
}

Choice choose_plan(Survey *survey, const Subject *own, bool is_canvas, bool may_scale) {
    double whole = subject_hoisted_cost(own), plain = cost_of_every_pixel(whole);
    Contest contest = {
        survey->arena, survey, own, is_canvas, {.whole = whole, .steady = own->cost - whole},
        plain,         plain,  {}};
    if (may_scale)
        enter_scaled(&contest);
    enter_layers(&contest);

    if (contest.entries.count)
        qsort(contest.entries.items, contest.entries.count, sizeof(Entry), compare_entries);
    Choice best = {.cost = plain};
    EACH (entry, contest.entries) {
        if (entry->cost * LEAST_GAIN > best.cost)
            break;
        Choice choice = prove(&contest, entry);
        if (choice.cost * LEAST_LEAD < best.cost)
            best = choice;
    }
    return best;
}
