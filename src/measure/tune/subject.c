#include "measure/tune/subject.h"

#include "ir/copy.h"
#include "measure/scenes.h"
#include "rewrite/hoist.h"

constexpr int PROFILE_SCENES = 8;
constexpr int PROFILE_COLUMNS = 12;
constexpr int PROFILE_ROWS = 8;
constexpr int WORK_PER_SAMPLE = 300; // the tuner's own, beside the shader's

void budget_spend(Budget *budget, double samples, double cost) {
    budget->spent += (int64_t)(samples * (cost + WORK_PER_SAMPLE));
}

double budget_used(const Budget *budget) {
    return (double)budget->spent / WORK_ALLOWED;
}

Scene subject_scene(Arena *arena, const Subject *subject, uint64_t seed) {
    Scope scope = {.least_side = LARGE_HEIGHT, .most_side = LARGE_HEIGHT};
    Scene scene = scene_from_seed(arena, &subject->program->uniforms, scope, seed);
    scene_resize(&scene, LARGE_WIDTH, LARGE_HEIGHT);
    scene.pixel_ratio = 2;
    return scene;
}

bool subject_open(Arena *arena, const Program *program, Budget *budget, Subject *subject) {
    *subject = (Subject){program, renderer_new(arena, program, KERNELS_BEST, budget->log), budget,
                         NEW_ARRAY(arena, double, program->node_count), 0};
    if (!subject->renderer)
        return false;
    for (int i = 0; i < PROFILE_SCENES; i++) {
        Scene scene = subject_scene(arena, subject, i);
        Lattice lattice = lattice_over(&scene, PROFILE_COLUMNS, PROFILE_ROWS);
        if (!renderer_profile(subject->renderer, &scene, lattice, subject->node_costs, budget->log))
            return false;
    }
    for (int id = 0; id < program->node_count; id++)
        subject->cost += subject->node_costs[id] /= PROFILE_SCENES;
    budget_spend(budget, PROFILE_SCENES * PROFILE_COLUMNS * PROFILE_ROWS, subject->cost);
    return true;
}

double subject_hoisted_cost(const Subject *subject) {
    g_autoptr(Arena) arena = arena_new();
    Program *program = ir_copy_program(arena, subject->program);
    double cost = 4 * hoist_steady(program)->globals.count;
    EACH (function, program->functions)
        EACH_NODE_WITHIN (node, &(*function)->body)
            cost += node->id < subject->program->node_count ? subject->node_costs[node->id] : 0;
    return MIN(cost, subject->cost);
}
