#include "measure/tune/tune.h"

#include <math.h>

#include "ir/passes.h"
#include "measure/tune/choose.h"
#include "measure/tune/fit.h"
#include "measure/tune/rate.h"

// A shader that costs less is left alone.
constexpr double LEAST_COST = 24;

// Past this gain, a frame costs too little for hoisting to be worth its bytes.
constexpr double NEGLIGIBLE_FRAME_GAIN = 50;

// The found step where it applies, and elsewhere 0.
static const Formula *where_measured(Graph *graph, const Program *program, const char *name,
                                     Found found) {
    static const char DOMAIN[] = "plan is measured";
    Arena *arena = graph->arena;
    graph_define(graph, (Variable){DOMAIN, {features_domain(arena, program)}});
    graph_define(graph, (Variable){name,
                                   {FORMULA(arena, SELECT, formula_value(arena, DOMAIN, 0),
                                            found.step, formula_number(arena, 0))}});
    const Formula *step = formula_value(arena, name, 0);
    return FORMULA(arena, SELECT, FORMULA(arena, LESS, step, formula_number(arena, found.least)),
                   formula_number(arena, 0), step);
}

static Graph *apply_choice(const Graph *original, int pass, const Choice *choice) {
    Arena *arena = original->arena;
    Graph *graph = graph_copy(arena, original);
    // Baking is exact, so it holds for any values.
    const Formula *step =
        choice->plan.method == METHOD_BAKE
            ? FORMULA(arena, SUBTRACT, formula_number(arena, 1), formula_value(arena, IS_EXACT, 0))
            : where_measured(graph, graph->passes.items[pass].program, "plan fit", choice->found);
    return plan_apply(arena, graph, pass, &choice->plan, step).graph;
}

static void limit_rate(Graph *graph, const Program *program, Found found) {
    Arena *arena = graph->arena;
    graph_define(graph, (Variable){"frame interval",
                                   {FORMULA(arena, FLOOR,
                                            where_measured(graph, program, "rate fit", found))}});
    const Formula *interval = formula_value(arena, "frame interval", 0);
    graph->frame_rate =
        FORMULA(arena, SELECT, interval,
                FORMULA(arena, DIVIDE, formula_number(arena, NOMINAL_FRAME_RATE), interval),
                formula_number(arena, 0));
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
    g_string_assign(text, METHODS[choice->plan.method]);
    if (choice->plan.method != METHOD_BAKE)
        describe_size(text, choice->spacing);
    if (choice->plan.tile_cells)
        g_string_append_printf(text, ", with about %.0f%% of pixels shaded in full",
                               MAX(100 * choice->coverage.shaded, 1));
    g_string_append_printf(text, ": about %.*fx less work a frame in a large window", saving < 10,
                           saving);
}

static Graph *tune_pass(Graph *graph, int pass, GString *summary, double *saving) {
    Arena *arena = graph->arena;
    const Program *program = graph->passes.items[pass].program;
    g_autoptr(Log) quiet = scrim_log_new();
    Budget budget = {.log = quiet};
    Subject subject;
    Survey survey;
    if (!subject_open(arena, program, &budget, &subject) || subject.cost < LEAST_COST ||
        !survey_open(arena, &subject, &survey))
        return graph;

    Choice choice = choose_plan(&survey, true);
    if (choice.found.step) {
        *saving = cost_of_every_pixel(subject.cost) / choice.cost;
        graph->passes.items[pass].hoists = *saving < NEGLIGIBLE_FRAME_GAIN;
        graph = apply_choice(graph, pass, &choice);
        describe(summary, &choice, *saving);
    }
    Found rate = ir_uses_input(program, INPUT_TIME) ? rate_find(&survey) : (Found){};
    if (rate.step) {
        limit_rate(graph, program, rate);
        double usual = fit_evaluate(graph, graph->frame_rate, &survey.pilots.items[0]->scene);
        if (usual)
            g_string_append_printf(summary, "; %.0f frames a second", usual);
    }
    return graph;
}

Tuning graph_tune(Arena *arena, const Graph *original) {
    Graph *graph = graph_copy(arena, original);
    GString *text = g_string_assign(arena_text(arena), "every pixel");
    EACH (pass, graph->passes)
        pass->hoists = true;
    double saving = 1;
    if (graph->passes.count == 1)
        graph = tune_pass(graph, 0, text, &saving);
    return (Tuning){graph, text->str, saving};
}
