#include "measure/tune/tune.h"

#include <math.h>

#include "ir/passes.h"
#include "measure/tune/choose.h"
#include "measure/tune/fit.h"
#include "measure/tune/rate.h"
#include "measure/tune/whole.h"
#include "rewrite/fuse.h"
#include "rewrite/scale.h"
#include "rewrite/textures.h"

// Past this gain, a frame costs too little for hoisting to be worth its bytes.
constexpr double NEGLIGIBLE_FRAME_GAIN = 50;

static const char DOMAIN[] = "plan is measured";

// The found step where it applies, and elsewhere 0. It takes a variable of that name.
static const Formula *where_measured(Graph *graph, const char *name, Found found) {
    Arena *arena = graph->arena;
    const Formula *zero = formula_number(arena, 0), *step = formula_value(arena, name, 0);
    graph_define(graph, (Variable){DOMAIN, {features_domain(arena, graph)}});
    graph_define(graph, (Variable){name,
                                   {FORMULA(arena, SELECT, formula_value(arena, DOMAIN, 0),
                                            found.step, zero)}});
    return FORMULA(arena, SELECT, FORMULA(arena, LESS, step, formula_number(arena, found.least)),
                   zero, step);
}

static Graph *apply_choice(Graph *graph, int pass, const Choice *choice) {
    Arena *arena = graph->arena;
    const char *target = graph->targets.items[graph->passes.items[pass].target].name;
    // Baking is exact, so it holds for any values.
    const Formula *step =
        choice->plan.method == METHOD_BAKE
            ? FORMULA(arena, SUBTRACT, formula_number(arena, 1), formula_value(arena, IS_EXACT, 0))
            : where_measured(graph, arena_format(arena, "%s fit", target), choice->found);
    return plan_apply(arena, graph, pass, &choice->plan, step).graph;
}

static Graph *limit_rate(const Graph *original, Found found) {
    static const char INTERVAL[] = "frame interval";
    Arena *arena = original->arena;
    Graph *graph = graph_copy(arena, original);
    const Formula *step = where_measured(graph, "frame rate fit", found);
    graph_define(graph, (Variable){INTERVAL, {FORMULA(arena, FLOOR, step)}});
    const Formula *interval = formula_value(arena, INTERVAL, 0);
    graph->frame_rate =
        FORMULA(arena, SELECT, interval,
                FORMULA(arena, DIVIDE, formula_number(arena, NOMINAL_FRAME_RATE), interval),
                formula_number(arena, 0));
    return graph;
}

static void describe_size(GString *text, const double spacing[2]) {
    int digits = fmax(spacing[0], spacing[1]) < 9.95 ? 2 : 0;
    const char *format = digits ? "%.2g" : "%.0f";
    char across[G_ASCII_DTOSTR_BUF_SIZE], down[G_ASCII_DTOSTR_BUF_SIZE];
    g_ascii_formatd(across, sizeof across, format, spacing[0]);
    g_ascii_formatd(down, sizeof down, format, spacing[1]);
    if (g_str_equal(across, down))
        g_string_append_printf(text, " at 1/%s size", across);
    else
        g_string_append_printf(text, " at 1/%s by 1/%s size", across, down);
}

static void describe(GString *text, const Choice *choice, double saving) {
    static const char *const METHODS[] = {
        [METHOD_SHRINK] = "a smaller canvas",
        [METHOD_SHARPEN] = "a smaller, sharpened canvas",
        [METHOD_TILES] = "a coarse pass",
        [METHOD_SMOOTH] = "a coarse pass of its smooth values",
        [METHOD_REST] = "a baked picture and a coarse pass of what moves",
        [METHOD_BAKE] = "its still work baked once",
    };
    g_string_append(text, METHODS[choice->plan.method]);
    if (choice->plan.method != METHOD_BAKE)
        describe_size(text, choice->spacing);
    if (choice->plan.tile_cells)
        g_string_append_printf(text, ", with about %.0f%% of pixels shaded in full",
                               MAX(100 * choice->coverage.shaded, 1));
    g_string_append_printf(text, ": about %.*fx less work a frame in a large window", saving < 10,
                           saving);
}

typedef struct {
    const Graph *exact;
    Graph *graph;
    Budget budgets[2]; // passes that read others have the second, and so never starve those
    GString *plans;    // what the summary says of each pass
    double saving;
    double frame_rate; // in a large window
} Tuner;

// `own` is the pass without those that it reads.
static void thin_pixels(Tuner *tuner, Survey *survey, const Subject *own, int index) {
    const Pass *pass = &tuner->exact->passes.items[index];
    bool is_canvas = pass->target == CANVAS, is_alone = tuner->exact->passes.count == 1;
    Choice choice =
        choose_plan(survey, own, is_canvas, graph_can_scale(tuner->exact, pass->target));
    if (!choice.found.step)
        return;
    double saving = cost_of_every_pixel(own->cost) / choice.cost;
    Graph *planned = graph_copy(tuner->graph->arena, tuner->graph);
    planned->passes.items[index].hoists = saving < NEGLIGIBLE_FRAME_GAIN;
    planned = apply_choice(planned, index, &choice);
    if (!is_alone && !whole_looks_same(survey, tuner->exact, planned))
        return;
    tuner->graph = planned;
    if (is_alone)
        tuner->saving = saving;
    else
        g_string_append_printf(tuner->plans, "%sfor %s, ", tuner->plans->len ? "; " : "",
                               is_canvas ? "the last pass"
                                         : tuner->exact->targets.items[pass->target].name);
    describe(tuner->plans, &choice, saving);
}

static bool moves_alone(const Graph *graph, int index) {
    for (int i = 0; i < graph->passes.count; i++)
        if (ir_uses_input(graph->passes.items[i].program, INPUT_TIME) != (i == index))
            return false;
    return true;
}

// The rate is that of the canvas, or else of the one pass that moves by itself.
static void thin_frames(Tuner *tuner, Survey *survey, int index) {
    const Graph *exact = tuner->exact;
    bool is_canvas = exact->passes.items[index].target == CANVAS;
    if (tuner->graph->frame_rate ||
        !(is_canvas ? graph_uses_input(exact, INPUT_TIME) : moves_alone(exact, index)))
        return;
    Found found = rate_find(survey);
    if (!found.step || (exact->passes.count > 1 && !whole_moves_smoothly(survey, exact, found)))
        return;
    tuner->graph = limit_rate(tuner->graph, found);
    tuner->frame_rate =
        fit_evaluate(tuner->graph, tuner->graph->frame_rate, &survey->pilots.items[0]->scene);
}

// A pass is measured together with those that it reads. A target that never moves is drawn only
// once, and so is not worth it.
static void tune_pass(Tuner *tuner, int index) {
    Arena *arena = tuner->graph->arena;
    const Pass *pass = &tuner->exact->passes.items[index];
    bool is_reader = pass_reads_targets(pass);
    Budget *budget = &tuner->budgets[is_reader];
    if (budget_used(budget) >= PILOT_SHARE)
        return;
    const Program *fused = graph_fuse(arena, tuner->exact, index);
    Subject subject, own;
    Survey survey;
    if (fused && (pass->target == CANVAS || ir_uses_input(fused, INPUT_TIME)) &&
        subject_open(arena, fold_image_sizes(arena, fused), budget, &subject) &&
        (!is_reader || subject_open(arena, pass->program, budget, &own)) &&
        survey_open(arena, &subject, &survey)) {
        thin_pixels(tuner, &survey, is_reader ? &own : &subject, index);
        thin_frames(tuner, &survey, index);
    }
}

// Errors would build up in state from step to step. Passes go from the last, so that those which
// are left keep their places.
Tuning graph_tune(Arena *arena, const Graph *graph) {
    g_autoptr(Log) quiet = scrim_log_new();
    Tuner tuner = {graph,
                   graph_copy(arena, graph),
                   {{.log = quiet}, {.log = quiet}},
                   arena_text(arena),
                   .saving = 1};
    EACH (pass, tuner.graph->passes)
        pass->hoists = true;
    for (int index = graph->passes.count - 1; index >= 0 && !graph_has_state(graph); index--)
        tune_pass(&tuner, index);

    if (!tuner.plans->len)
        g_string_append(tuner.plans, "every pixel");
    if (tuner.frame_rate)
        g_string_append_printf(tuner.plans, "; %.0f frames a second", tuner.frame_rate);
    return (Tuning){tuner.graph, tuner.plans->str, tuner.saving};
}
