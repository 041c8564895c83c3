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

static const Formula *governed(Arena *arena, const Formula *step) {
    return FORMULA(arena, MAX, step,
                   FORMULA(arena, MIN,
                           FORMULA(arena, MULTIPLY, step, formula_value(arena, COARSENESS, 0)),
                           formula_number(arena, LARGEST_GOVERNED_CELL)));
}

void graph_scale_canvas(Graph *graph, const char *spacing) {
    Arena *arena = graph->arena;
    EACH (pass, graph->passes)
        if (pass->target == CANVAS)
            pass->program = shade_cells(arena, pass->program);

    Variable size = {.name = CANVAS_SIZE}, cell = {.name = CANVAS_CELL};
    for (int lane = 0; lane < 2; lane++) {
        const Formula *side = formula_value(arena, INPUTS[INPUT_SIZE].name, lane);
        const Formula *step = spacing ? governed(arena, formula_value(arena, spacing, lane))
                                      : formula_value(arena, COARSENESS, 0);
        size.lanes[lane] = FORMULA(arena, CEIL, FORMULA(arena, DIVIDE, side, step));
        cell.lanes[lane] = FORMULA(arena, DIVIDE, side, formula_value(arena, CANVAS_SIZE, lane));
    }
    graph_define(graph, size);
    graph_define(graph, cell);
}
