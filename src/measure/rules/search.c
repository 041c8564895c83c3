// Every step is first surveyed, with a window in each of many scenes. The cheapest is then held to
// scenes that played no part in choosing it, and to a close look at the scenes where it did worst.
// What fails is ruled out, and the next cheapest has its turn.
#include "measure/rules/search.h"

#include <math.h>

// In the order that they are tried, up to a zero. Passes start with the steps that most often win,
// in case the budget ends early. They take even ones, so that tiles keep a GPU's 2x2 quads whole.
constexpr int MOST_STEPS = 9;
static const int GRID_STEPS[MOST_STEPS + 1] = {32, 24, 16, 12, 8, 6, 4, 3, 2};
static const int PASS_STEPS[MOST_STEPS + 1] = {6, 4, 12, 8, 16, 2};

typedef struct {
    double squares, off;
} Limit;

// 45 dB is a mean square of 2.06, of which rounding and dither take 0.3. One scene has to stay
// well inside the rest, and the mean of many well inside that, as some scenes go unseen.
static const Limit SCENE_LIMIT = {1.0, 0.0006};
static const Limit SURVEY_LIMIT = {0.45, 0.00025};

// A loose tolerance on colours lets faint detail through in scenes that go unseen, so each tighter
// rung may cost this much more.
constexpr double CAUTION = 0.03;

// A survey has this over the shader's cost in batches, within bounds.
constexpr double SURVEY_WORK = 100000;
constexpr int FEWEST_BATCHES = 5;
constexpr int MOST_BATCHES = 64;
constexpr int SUSPECTS = 8;
constexpr int BATCHES_FOR_A_SUSPECT = 2;

// A survey drops an option as soon as its error is this many times the limit.
constexpr int HOPELESS = 4;

// What is known of one step.
typedef struct {
    int step;
    LIST(Trial) trials;    // of the surveys
    Outcome sums[OPTIONS]; // of those
    double work;           // of shading all of them
    bool is_ruled_out[OPTIONS];
    bool is_validated;
} Evidence;

typedef struct {
    Arena *arena;
    const Rig *rig;
    Quest quest;
    int batches; // in a survey
} Search;

static void add_outcomes(Outcome sums[OPTIONS], const Trial *trial) {
    for (int option = 0; option < OPTIONS; option++) {
        const Outcome *outcome = &trial->outcomes[option];
        sums[option].squares += outcome->squares;
        sums[option].off += outcome->off;
        sums[option].coverage.shaded += outcome->coverage.shaded;
        sums[option].coverage.work +=
            outcome->coverage.shaded * rules_cost_of_every_pixel(trial->cost);
        sums[option].coverage.drawn += outcome->coverage.drawn;
    }
}

static double share_of(Limit limit, const Outcome *outcome) {
    double share = MAX(outcome->squares / limit.squares, outcome->off / limit.off);
    return isnan(share) ? INFINITY : share;
}

static void rule_out(Evidence *evidence, const Outcome sums[OPTIONS], Limit limit, int trials) {
    for (int option = 0; option < OPTIONS; option++)
        evidence->is_ruled_out[option] |= share_of(limit, &sums[option]) > trials;
}

// Without trials, this is the least that the step could cost.
static Choice cheapest_option(const Search *search, const Evidence *evidence) {
    Choice best = {.cost = INFINITY};
    double best_price = INFINITY;
    double caution = rig_prices(search->rig)->method == METHOD_TILES ? CAUTION : 0;
    int trials = MAX(evidence->trials.count, 1);
    for (int option = 0; option < OPTIONS; option++) {
        Coverage sum = evidence->sums[option].coverage;
        Coverage mean = {sum.shaded / trials, sum.work / MAX(evidence->work, 1),
                         sum.drawn / trials};
        double cost = rules_cost_of_frame(rig_prices(search->rig), evidence->step,
                                          option_tile_cells(option), mean);
        double price = cost * (1 - caution * option_rung(option));
        if (!evidence->is_ruled_out[option] && price < best_price) {
            best = (Choice){evidence->step, option, cost, mean};
            best_price = price;
        }
    }
    return best;
}

static void give_up(Evidence *evidence) {
    for (int option = 0; option < OPTIONS; option++)
        evidence->is_ruled_out[option] = true;
}

// Adds a survey of new scenes. It stops early when the step is sure to fail, or far too dear.
static void survey(const Search *search, Evidence *evidence, double cost_to_beat) {
    int planned = evidence->trials.count + search->batches * TRIAL_BATCH;
    while (evidence->trials.count < planned) {
        Trial batch[TRIAL_BATCH] = {};
        uint64_t seed = (uint64_t)search->quest.scope.side << 32 | evidence->trials.count;
        for (int i = 0; i < TRIAL_BATCH; i++)
            batch[i].scene_seed = seed + i;
        double doubt = 1 + 2 / sqrt(evidence->trials.count + 1);
        if (cheapest_option(search, evidence).cost > cost_to_beat * doubt ||
            !rig_run(search->rig, search->quest.scope, evidence->step, seed, batch)) {
            give_up(evidence);
            return;
        }
        for (int i = 0; i < TRIAL_BATCH; i++) {
            PUSH(search->arena, evidence->trials, batch[i]);
            add_outcomes(evidence->sums, &batch[i]);
            evidence->work += rules_cost_of_every_pixel(batch[i].cost);
        }
        rule_out(evidence, evidence->sums, SURVEY_LIMIT,
                 MIN(planned, HOPELESS * evidence->trials.count));
    }
}

static void examine_scene(const Search *search, Evidence *evidence, uint64_t scene_seed) {
    Outcome sums[OPTIONS] = {};
    for (int round = 0; round < BATCHES_FOR_A_SUSPECT; round++) {
        Trial batch[TRIAL_BATCH] = {};
        for (int i = 0; i < TRIAL_BATCH; i++)
            batch[i].scene_seed = scene_seed;
        uint64_t seed = (scene_seed * BATCHES_FOR_A_SUSPECT + round) * TRIAL_BATCH;
        if (!rig_run(search->rig, search->quest.scope, evidence->step, seed, batch)) {
            give_up(evidence);
            return;
        }
        for (int i = 0; i < TRIAL_BATCH; i++)
            add_outcomes(sums, &batch[i]);
    }
    rule_out(evidence, sums, SCENE_LIMIT, BATCHES_FOR_A_SUSPECT * TRIAL_BATCH);
}

// A scene is a suspect when its one window was past the limit.
static void examine_suspects(const Search *search, Evidence *evidence) {
    bool *is_examined = NEW_ARRAY(search->arena, bool, evidence->trials.count);
    for (int round = 0; round < SUSPECTS; round++) {
        Choice choice = cheapest_option(search, evidence);
        double worst = 1;
        int suspect = -1;
        for (int i = 0; i < evidence->trials.count && isfinite(choice.cost); i++) {
            double share =
                share_of(SCENE_LIMIT, &evidence->trials.items[i].outcomes[choice.option]);
            if (!is_examined[i] && share > worst) {
                worst = share;
                suspect = i;
            }
        }
        if (suspect < 0)
            return;
        is_examined[suspect] = true;
        examine_scene(search, evidence, evidence->trials.items[suspect].scene_seed);
    }
}

static Evidence open_evidence(const Search *search, int step) {
    Method method = rig_prices(search->rig)->method;
    const Choice *wider = search->quest.wider;
    bool fits = !wider || step <= wider->step;
    Evidence evidence = {.step = step};
    for (int option = 0; option < OPTIONS; option++) {
        int cells = option_tile_cells(option);
        bool suits = method == METHOD_SMOOTH || (method == METHOD_GRID) == (cells == 0);
        evidence.is_ruled_out[option] =
            !fits || !suits || (wider && cells != option_tile_cells(wider->option));
    }
    return evidence;
}

// The step with the cheapest choice of all, if that is cheap enough.
static Evidence *find_leader(const Search *search, Evidence *steps, int count, Choice *choice) {
    Evidence *leader = nullptr;
    *choice = (Choice){.cost = search->quest.cost_to_beat};
    for (int i = 0; i < count; i++) {
        Choice own = cheapest_option(search, &steps[i]);
        if (steps[i].trials.count && own.cost < choice->cost) {
            *choice = own;
            leader = &steps[i];
        }
    }
    return leader;
}

// Stretching's mean square error falls no faster than the fourth power of the step.
static void rule_out_finer_grids(const Evidence *surveyed, Evidence *steps, int count) {
    double squares = surveyed->sums[0].squares / MAX(surveyed->trials.count, 1);
    for (Evidence *finer = steps; finer < steps + count; finer++) {
        double least = squares * pow((double)finer->step / surveyed->step, 4);
        if (finer->step < surveyed->step && least > HOPELESS * SURVEY_LIMIT.squares)
            give_up(finer);
    }
}

// A step is surveyed only once it could beat the leader, and never with the work that validating
// the leader will take.
static Evidence *find_hopeful(const Search *search, Evidence *steps, int count,
                              const Evidence *leader, double cost_to_beat) {
    int batches = 2 * (search->batches + BATCHES_FOR_A_SUSPECT);
    for (Evidence *each = steps; each < steps + count; each++) {
        if (!each->trials.count && cheapest_option(search, each).cost < cost_to_beat &&
            (!leader || rig_affords(search->rig, each->step, batches)))
            return each;
    }
    return nullptr;
}

// In a smaller picture, a window sees more of the whole.
static int batches_in_survey(const Rig *rig, Scope scope) {
    double batches = SURVEY_WORK / rig_prices(rig)->whole * scope.side / LARGE_SIDE;
    return CLAMP((int)batches, FEWEST_BATCHES, MOST_BATCHES);
}

bool search_choice(const Rig *rig, Quest quest, Choice *choice) {
    g_autoptr(Arena) arena = arena_new();
    Search search = {arena, rig, quest, batches_in_survey(rig, quest.scope)};
    bool is_grid = rig_prices(rig)->method == METHOD_GRID;
    Evidence steps[MOST_STEPS];
    int count = 0;
    for (const int *step = is_grid ? GRID_STEPS : PASS_STEPS; *step; step++)
        steps[count++] = open_evidence(&search, *step);

    for (;;) {
        Evidence *leader = find_leader(&search, steps, count, choice);
        Evidence *hopeful = find_hopeful(&search, steps, count, leader, choice->cost);
        if (hopeful) {
            survey(&search, hopeful, choice->cost);
            if (is_grid)
                rule_out_finer_grids(hopeful, steps, count);
        } else if (leader && !leader->is_validated) {
            survey(&search, leader, quest.cost_to_beat);
            examine_suspects(&search, leader);
            leader->is_validated = true;
        } else {
            return leader;
        }
    }
}
