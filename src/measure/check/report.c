#include "measure/check/report.h"

#include <string.h>

ScrimLine report_line(Arena *arena, Location where) {
    return (ScrimLine){where.file ? where.file->path : "", where.line, location_line(arena, where)};
}

typedef LIST(ScrimValue) Values;

// Those of the uniforms whose values differ between the scenes.
static Values differences(Arena *arena, const Program *program, NodeList uniforms,
                          const Scene *scene, const Scene *plain) {
    Values values = {};
    EACH (node, uniforms) {
        ScrimValue value = {.name = uniform_name(*node), .lanes = (*node)->type->count};
        float usual[4];
        scene_value(scene, program, *node, value.value);
        scene_value(plain, program, *node, usual);
        bool differs = false;
        for (int lane = 0; lane < value.lanes; lane++)
            differs |= value.value[lane] != usual[lane];
        if (differs)
            PUSH(arena, values, value);
    }
    return values;
}

ScrimSpot report_spot(Arena *arena, const Probe *probe, Spot spot) {
    const Scene *scene = &spot.scene;
    Scene plain = {scene->width, scene->height, scene->time, .is_dark = scene->is_dark};
    if (scene->has_pointer && probe->reads_pointer) {
        plain.has_pointer = true;
        memcpy(plain.pointer, scene->pointer, sizeof plain.pointer);
    }
    Program *reader = ir_program(arena, probe->graph->origin);
    for (Input input = INPUT_PARAMETER + 1; input < INPUT_COUNT; input++)
        if (graph_uses_input(probe->graph, input))
            ir_input(reader, input);
    Values inputs = differences(arena, reader, reader->uniforms, scene, &plain);
    Values parameters = differences(arena, reader, probe->graph->parameters, scene, &plain);
    return (ScrimSpot){
        .scene = {plain.width, plain.height, plain.time, plain.has_pointer, plain.pointer[0],
                  plain.pointer[1], plain.is_dark, inputs.items, inputs.count},
        .x = spot.x,
        .y = spot.y,
        .parameters = parameters.items,
        .parameter_count = parameters.count,
    };
}
