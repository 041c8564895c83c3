#include "rewrite/scale.h"

#include "ir/copy.h"
#include "rewrite/rewire.h"

// A canvas with cells this large costs so little that larger ones would only spoil the picture.
constexpr int LARGEST_GOVERNED_CELL = 16;

static Program *shade_cells(Arena *arena, const Program *original, const char *cell_name) {
    Program *program = ir_copy_program(arena, original);
    Node *cell = ir_parameter(program, cell_name, 2);
    rewire_derivatives(program, cell);
    Node *pixel = rewire_position(program);
    Builder builder = ir_at_start(program, &program->entry->body);
    ir_store(&builder, pixel, IR(&builder, OP_MULTIPLY, program->position, cell));
    return program;
}

static const Formula *governed(Arena *arena, const Formula *step) {
    return FORMULA(arena, MAX, step,
                   FORMULA(arena, MIN,
                           FORMULA(arena, MULTIPLY, step, formula_value(arena, COARSENESS, 0)),
                           formula_number(arena, LARGEST_GOVERNED_CELL)));
}

// The canvas's variables come out as CANVAS_SIZE and CANVAS_CELL.
void graph_scale_target(Graph *graph, int target, const char *spacing) {
    Arena *arena = graph->arena;
    Target *scaled = &graph->targets.items[target];
    Variable size = {.name = arena_format(arena, "%s size", scaled->name)};
    Variable cell = {.name = arena_format(arena, "%s cell", scaled->name)};
    for (int lane = 0; lane < 2; lane++) {
        const Formula *side = formula_value(arena, INPUTS[INPUT_SIZE].name, lane);
        const Formula *step = spacing ? governed(arena, formula_value(arena, spacing, lane))
                                      : formula_value(arena, COARSENESS, 0);
        size.lanes[lane] = FORMULA(arena, CEIL, FORMULA(arena, DIVIDE, side, step));
        cell.lanes[lane] = FORMULA(arena, DIVIDE, side, formula_value(arena, size.name, lane));
    }
    graph_define(graph, size);
    graph_define(graph, cell);
    scaled->width = formula_value(arena, size.name, 0);
    scaled->height = formula_value(arena, size.name, 1);
    EACH (pass, graph->passes)
        if (pass->target == target)
            pass->program = shade_cells(arena, pass->program, cell.name);
}

static bool only_stretches(const Program *program, const Node *texture) {
    EACH (function, program->functions)
        EACH_NODE_WITHIN (node, &(*function)->body)
            for (int i = 0; i < node->arg_count; i++)
                if (node->args[i] == texture && node->op != OP_SAMPLE &&
                    node->op != OP_SAMPLE_LEVEL)
                    return false;
    return texture->texture->filter == FILTER_LINEAR && texture->texture->wrap == WRAP_CLAMP;
}

bool graph_can_scale(const Graph *graph, int target) {
    EACH (pass, graph->passes)
        for (int i = 0; target != CANVAS && i < pass->program->textures.count; i++)
            if (pass->reads[i].target == target &&
                !only_stretches(pass->program, pass->program->textures.items[i]))
                return false;
    return true;
}
