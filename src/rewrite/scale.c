#include "rewrite/scale.h"

#include "ir/copy.h"
#include "rewrite/rewire.h"

// A canvas with cells this large costs so little that larger ones would only spoil the picture.
constexpr int LARGEST_GOVERNED_CELL = 16;

static Program *shade_cells(Arena *arena, const Program *original) {
    Program *program = ir_copy_program(arena, original);
    Node *cell = ir_parameter(program, CANVAS_CELL, 2);
    rewire_derivatives(program, cell, "xy");
    Node *pixel = rewire_position(program);
    Builder builder = ir_at_start(program, &program->entry->body);
    ir_store(&builder, pixel, IR(&builder, OP_MULTIPLY, program->position, cell));
    return program;
}

void graph_scale_canvas(Graph *graph, const Formula *step) {
    Arena *arena = graph->arena;
    if (!graph_variable(graph, CANVAS_CELL))
        EACH (pass, graph->passes)
            if (pass->target == CANVAS)
                pass->program = shade_cells(arena, pass->program);

    const Formula *cell = formula_value(arena, COARSENESS, 0);
    if (step)
        cell = FORMULA(arena, MAX, step,
                       FORMULA(arena, MIN, FORMULA(arena, MULTIPLY, step, cell),
                               formula_number(arena, LARGEST_GOVERNED_CELL)));
    graph_define(graph, (Variable){"canvas step", {cell}});

    Variable size = {.name = CANVAS_SIZE}, exact_cell = {.name = CANVAS_CELL};
    for (int lane = 0; lane < 2; lane++) {
        const Formula *side = formula_value(arena, INPUTS[INPUT_SIZE].name, lane);
        size.lanes[lane] = FORMULA(
            arena, CEIL, FORMULA(arena, DIVIDE, side, formula_value(arena, "canvas step", 0)));
        exact_cell.lanes[lane] =
            FORMULA(arena, DIVIDE, side, formula_value(arena, CANVAS_SIZE, lane));
    }
    graph_define(graph, size);
    graph_define(graph, exact_cell);
}
