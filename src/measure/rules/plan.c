// The tuner: lets the methods compete in a large window, then extends the winner to other sizes and
// parameter values for as long as it still looks the same.
#include "measure/tune/plan.h"

#include "ir/passes.h"
#include "measure/rules/rate.h"
#include "measure/rules/search.h"
#include "measure/rules/split.h"

constexpr double WORK_ALLOWED = 1.2e11;

// A shader that costs less is left alone.
constexpr double LEAST_COST = 24;

// Passes cost memory and script, and cost time at moments when every tile is marked. So they must
// beat what is simpler by this much.
constexpr double LEAST_GAIN = 1.3;

// Once a plan has paid for its script, a rule for another size need only gain this much.
constexpr double LEAST_RULE_GAIN = 1.15;

// Splitting is only tried for a shader that has gained less than this.
constexpr double AMPLE_GAIN = 4;

// Past this gain, a frame costs too little for hoisting to be worth its bytes.
constexpr double NEGLIGIBLE_FRAME_GAIN = 50;

// The sizes that get rules, each half the one before.
constexpr int SIDES = 4;

typedef struct {
    Passes passes;
    const Rig *rig; // nullptr when nothing is approximated
    Choice choice;
} Candidate;

typedef struct {
    Arena *arena;
    Budget budget;
    Subject whole;
    double plain_cost; // of shading every pixel, with steady work hoisted
    bool has_winner;
    Candidate winner;
} Tuner;

bool plan_span(const Uniform *parameter, float *low, float *high) {
    bool is_unit = parameter->is_color || parameter->declared == TYPE_BOOL;
    *low = is_unit ? 0 : parameter->low;
    *high = is_unit ? 1 : parameter->high;
    return is_unit || parameter->has_range;
}

static double saving(const Tuner *tuner) {
    return rules_cost_of_every_pixel(tuner->whole.cost) / tuner->winner.choice.cost;
}

static bool price_bake(Tuner *tuner, Candidate *candidate) {
    Subject baked, fill;
    if (!rules_subject_open(tuner->arena, candidate->passes.baked, &tuner->budget, &baked) ||
        !rules_subject_open(tuner->arena, candidate->passes.fill, &tuner->budget, &fill))
        return false;
    Prices prices = {.method = METHOD_BAKE,
                     .fill = rules_subject_tail_cost(&fill, &baked, &tuner->whole)};
    candidate->choice =
        (Choice){.step = 1, .cost = rules_cost_of_frame(&prices, 1, 0, (Coverage){})};
    return true;
}

// Whether a method could win if its programs cost nothing.
static bool could_win(const Tuner *tuner, Method method) {
    double least = rules_cost_of_frame(&(Prices){.method = method}, LARGE_SIDE, 0, (Coverage){});
    return least * LEAST_GAIN < tuner->winner.choice.cost;
}

static void compete(Tuner *tuner, Passes passes) {
    Candidate candidate = {.passes = passes};
    Quest quest = {{LARGE_SIDE, REACH_DEFAULTS}, tuner->winner.choice.cost / LEAST_GAIN, nullptr};
    bool is_sound;
    if (passes.method == METHOD_BAKE) {
        is_sound = price_bake(tuner, &candidate);
    } else {
        candidate.rig = rig_new(tuner->arena, &tuner->whole, &passes, &tuner->budget);
        is_sound = candidate.rig && search_choice(candidate.rig, quest, &candidate.choice);
    }
    if (is_sound && candidate.choice.cost < quest.cost_to_beat) {
        tuner->winner = candidate;
        tuner->has_winner = true;
    }
}

static void compete_splits(Tuner *tuner) {
    static const Method SPLITS[] = {METHOD_BAKE, METHOD_REST, METHOD_SMOOTH};
    const Spine *spine = spine_new(tuner->arena, tuner->whole.program, &tuner->budget);
    for (size_t i = 0; spine && i < G_N_ELEMENTS(SPLITS); i++) {
        // A still picture is drawn once in any case, so baking it would save nothing.
        bool moves = spine->links.items[spine->links.count - 1].depends & ON_MOTION;
        Passes passes;
        if ((moves || SPLITS[i] == METHOD_SMOOTH) && could_win(tuner, SPLITS[i]) &&
            split_inside(tuner->arena, spine, SPLITS[i], &tuner->budget, &passes))
            compete(tuner, passes);
    }
}

static void find_winner(Tuner *tuner) {
    const Program *program = tuner->whole.program;
    tuner->plain_cost = rules_cost_of_every_pixel(tuner->whole.hoisted_cost);
    tuner->winner.choice.cost = tuner->plain_cost;
    compete(tuner, split_at_color(tuner->arena, program, METHOD_GRID));

    // A discarded pixel of a tile would let the fill show through.
    if (!could_win(tuner, METHOD_REST) || ir_uses_op(program, OP_DISCARD))
        return;
    if (could_win(tuner, METHOD_TILES))
        compete(tuner, split_at_color(tuner->arena, program, METHOD_TILES));
    if (saving(tuner) < AMPLE_GAIN)
        compete_splits(tuner);
}

static void add_rule(Tuner *tuner, Plan *plan, Scope scope, Choice choice) {
    float tolerance = option_tolerance(tuner->winner.passes.method, choice.option);
    PUSH(tuner->arena, plan->rules, (Rule){scope.side, scope.reach, choice.step, tolerance});
}

// A rule also fits sizes above its own that have none, so each reach ends at its first gap. The
// narrowest reach comes first: it is the cheapest to draw, and the last to go short of budget.
static void add_rules(Tuner *tuner, Plan *plan) {
    const Candidate *winner = &tuner->winner;
    if (!winner->rig) {
        add_rule(tuner, plan, (Scope){0, REACH_ALL}, winner->choice);
        return;
    }
    Choice choices[SIDES] = {winner->choice};
    add_rule(tuner, plan, (Scope){LARGE_SIDE, REACH_DEFAULTS}, winner->choice);
    int sides = SIDES;
    for (Reach reach = REACH_DEFAULTS; reach < REACH_COUNT; reach++) {
        bool is_first = reach == REACH_DEFAULTS;
        if (!is_first && !scenes_widen_at(plan->program, reach))
            continue;
        for (int i = is_first; i < sides; i++) {
            Choice wider = choices[i - is_first];
            Quest quest = {{LARGE_SIDE >> i, reach}, tuner->plain_cost / LEAST_RULE_GAIN, &wider};
            if (search_choice(winner->rig, quest, &choices[i]))
                add_rule(tuner, plan, quest.scope, choices[i]);
            else
                sides = i;
        }
    }
}

// A wider reach holds the narrower, so it never gets fewer frames.
static void add_frame_rates(Tuner *tuner, Plan *plan) {
    int rate = 0;
    for (Reach reach = REACH_DEFAULTS; reach < REACH_COUNT; reach++) {
        if (reach == REACH_DEFAULTS || scenes_widen_at(plan->program, reach)) {
            int own = rate_lowest_smooth(&tuner->whole, reach, &tuner->budget);
            if (!own)
                return;
            rate = MAX(rate, own);
        }
        plan->frame_rates[reach] = rate;
    }
}

static const char *summarize(const Tuner *tuner, const Plan *plan) {
    static const char *const METHODS[] = {
        [METHOD_GRID] = "a smaller canvas",
        [METHOD_TILES] = "a coarse pass",
        [METHOD_SMOOTH] = "a coarse pass of its smooth values",
        [METHOD_REST] = "a baked picture and a coarse pass of what moves",
        [METHOD_BAKE] = "its still work baked once",
    };
    const Candidate *winner = &tuner->winner;
    GString *text = arena_text(tuner->arena);
    g_string_append(text, tuner->has_winner ? METHODS[winner->passes.method] : "every pixel");
    if (winner->rig)
        g_string_append_printf(text, " at 1/%d size", winner->choice.step);
    if (winner->choice.option)
        g_string_append_printf(text, ", with about %.0f%% of pixels shaded in full",
                               MAX(100 * winner->choice.coverage.shaded, 1));
    if (tuner->has_winner)
        g_string_append_printf(text, ": about %.*fx less work a frame in a large window",
                               plan->saving < 10, plan->saving);
    if (plan->frame_rates[REACH_DEFAULTS])
        g_string_append_printf(text, "; %d frames a second", plan->frame_rates[REACH_DEFAULTS]);
    return text->str;
}

const Plan *plan_tune(Arena *arena, const Program *program) {
    g_autoptr(Log) quiet = scrim_log_new();
    Tuner tuner = {.arena = arena, .budget = {WORK_ALLOWED, quiet}};
    Plan *plan = NEW(arena, Plan);
    *plan = (Plan){.program = program, .saving = 1};

    if (rules_subject_open(arena, program, &tuner.budget, &tuner.whole) &&
        tuner.whole.cost >= LEAST_COST) {
        if (ir_find_input(program, INPUT_TIME))
            add_frame_rates(&tuner, plan);
        find_winner(&tuner);
    }
    if (tuner.has_winner) {
        add_rules(&tuner, plan);
        plan->saving = saving(&tuner);
        tuner.winner.passes.tile_cells = option_tile_cells(tuner.winner.choice.option);
        if (tuner.winner.passes.method != METHOD_GRID)
            plan->passes = arena_copy(arena, &tuner.winner.passes, sizeof(Passes));
    }
    plan->hoists = plan->saving < NEGLIGIBLE_FRAME_GAIN;
    plan->summary = summarize(&tuner, plan);
    return plan;
}
