#include "measure/rules/cost.h"

#include <math.h>

#include "ir/copy.h"
#include "measure/tune/scenes.h"
#include "rewrite/hoist.h"

// Each is the dearer of what a software renderer and a real GPU were seen to charge, so that a plan
// that wins here wins on both.
constexpr int COST_PIXEL = 100;        // starting a pixel, dithering it and writing it out
constexpr int COST_TEXEL = 45;         // reading one texel
constexpr int COST_STRETCH = 70;       // reading between four, of bytes
constexpr int COST_BAKED_FLOATS = 120; // reading 16 bytes that no other pixel shares
constexpr int COST_MARK = 120;         // weighing one cell, apart from its texels
constexpr int COST_TILE = 4000;        // six vertices
constexpr int COST_TRIANGLES = 12000;  // setting up two that are not empty

// Within a window, edges are where rays march longest and lanes diverge.
constexpr double SHADED_PREMIUM = 1.15;

// Both triangles of a tile shade the quads on their diagonal: this many pixels for each of a side.
constexpr double DIAGONAL_PIXELS = 2.5;

constexpr int PROFILE_SCENES = 8;
constexpr int PROFILE_COLUMNS = 12;
constexpr int PROFILE_ROWS = 8;
constexpr int WORK_PER_SAMPLE = 300; // the tuner's own, beside the shader's

bool rules_subject_profile(Arena *arena, const Program *program, Budget *budget, Subject *subject) {
    *subject = (Subject){program, renderer_new(arena, program, KERNELS_BEST, budget->log),
                         NEW_ARRAY(arena, double, program->node_count), 0, 0};
    if (!subject->renderer)
        return false;
    for (int i = 0; i < PROFILE_SCENES; i++) {
        Scene scene = scene_from_seed(arena, program, (Scope){LARGE_SIDE, REACH_DEFAULTS}, i);
        Lattice lattice = lattice_over(&scene, PROFILE_COLUMNS, PROFILE_ROWS);
        if (!renderer_profile(subject->renderer, &scene, lattice, subject->node_costs, budget->log))
            return false;
    }
    for (int id = 0; id < program->node_count; id++)
        subject->cost += subject->node_costs[id] /= PROFILE_SCENES;
    return rules_budget_spend(budget, subject, PROFILE_SCENES * PROFILE_COLUMNS * PROFILE_ROWS);
}

static double hoisted_cost(const Subject *subject) {
    g_autoptr(Arena) arena = arena_new();
    Program *program = ir_copy_program(arena, subject->program);
    double cost = 4 * hoist_steady(program)->globals.count;
    EACH (function, program->functions)
        EACH_NODE_WITHIN (node, &(*function)->body)
            cost += node->id < subject->program->node_count ? subject->node_costs[node->id] : 0;
    return MIN(cost, subject->cost);
}

bool rules_subject_open(Arena *arena, const Program *program, Budget *budget, Subject *subject) {
    if (!rules_subject_profile(arena, program, budget, subject))
        return false;
    subject->hoisted_cost = hoisted_cost(subject);
    return true;
}

double rules_subject_tail_cost(const Subject *tail, const Subject *head, const Subject *whole) {
    return fmax(tail->hoisted_cost, whole->hoisted_cost - head->hoisted_cost);
}

bool rules_budget_spend(Budget *budget, const Subject *subject, double samples) {
    double work = samples * (subject->cost + WORK_PER_SAMPLE);
    if (work > budget->left)
        return false;
    budget->left -= work;
    return true;
}

double rules_cost_of_every_pixel(double whole) {
    return COST_PIXEL + whole;
}

static double cost_of_tiles(double whole, int step, int cells, Coverage coverage) {
    double texels = 4.0 * (cells + 3) / cells, area = (double)step * step;
    double twice = DIAGONAL_PIXELS * sqrt(coverage.shaded * coverage.drawn) / (step * cells);
    double share =
        MIN(coverage.work * SHADED_PREMIUM, 1) * (1 + twice / MAX(coverage.shaded, 1e-9));
    return (COST_MARK + texels * COST_TEXEL) / area +
           (COST_TILE + coverage.drawn * COST_TRIANGLES) / (area * cells * cells) +
           share * rules_cost_of_every_pixel(whole);
}

double rules_cost_of_frame(const Prices *prices, int step, int tile_cells, Coverage coverage) {
    static const double READS[] = {
        [METHOD_TILES] = COST_STRETCH,
        [METHOD_SMOOTH] = 4 * COST_TEXEL,
        [METHOD_REST] = COST_TEXEL,
        [METHOD_BAKE] = COST_BAKED_FLOATS,
    };
    double cost = 0;
    if (prices->method != METHOD_BAKE)
        cost += rules_cost_of_every_pixel(prices->coarse) / (step * step);
    if (prices->method != METHOD_GRID)
        cost += rules_cost_of_every_pixel(prices->fill) + READS[prices->method];
    return tile_cells ? cost + cost_of_tiles(prices->whole, step, tile_cells, coverage) : cost;
}
