#include "frame/graph.h"

#include <string.h>

#include "ir/copy.h"
#include "ir/passes.h"

Graph *graph_new(Arena *arena, Origin origin) {
    Graph *graph = NEW(arena, Graph);
    *graph = (Graph){.arena = arena, .origin = origin};
    const char *size = INPUTS[INPUT_SIZE].name;
    graph_define(graph, (Variable){CANVAS_SIZE,
                                   {formula_value(arena, size, 0), formula_value(arena, size, 1)}});
    graph_add_target(graph, (Target){"canvas", FORMAT_BYTES, formula_value(arena, CANVAS_SIZE, 0),
                                     formula_value(arena, CANVAS_SIZE, 1)});
    return graph;
}

Graph *graph_of_program(Arena *arena, const Program *program) {
    Graph *graph = graph_new(arena, program->origin);
    Program *copy = ir_copy_program(arena, program);
    EACH (node, copy->uniforms)
        if ((*node)->uniform->input == INPUT_PARAMETER)
            PUSH(arena, graph->parameters, *node);
    graph_insert_pass(graph, 0, (Pass){.program = copy});
    return graph;
}

#define COPY_LIST(arena, to, from) \
    EACH (item, from)              \
    PUSH(arena, to, *item)

Graph *graph_copy(Arena *arena, const Graph *graph) {
    Graph *copy = NEW(arena, Graph);
    *copy = (Graph){.arena = arena, .origin = graph->origin, .frame_rate = graph->frame_rate};
    COPY_LIST(arena, copy->parameters, graph->parameters);
    COPY_LIST(arena, copy->variables, graph->variables);
    COPY_LIST(arena, copy->targets, graph->targets);
    COPY_LIST(arena, copy->passes, graph->passes);
    return copy;
}

const Variable *graph_variable(const Graph *graph, const char *name) {
    EACH (variable, graph->variables)
        if (g_str_equal(variable->name, name))
            return variable;
    return nullptr;
}

static bool variable_reads(const Variable *variable, const char *name) {
    for (int lane = 0; lane < 4; lane++)
        if (formula_reads(variable->lanes[lane], name))
            return true;
    return false;
}

// Moves the variable at `index`, and those that it reads in turn, to the end of `sorted`.
static void place_variable(Graph *sorted, const Graph *graph, bool *is_placed, int index) {
    if (is_placed[index])
        return;
    is_placed[index] = true;
    const Variable *variable = &graph->variables.items[index];
    for (int i = 0; i < graph->variables.count; i++)
        if (variable_reads(variable, graph->variables.items[i].name))
            place_variable(sorted, graph, is_placed, i);
    PUSH(graph->arena, sorted->variables, *variable);
}

void graph_define(Graph *graph, Variable variable) {
    Variable *old = (Variable *)graph_variable(graph, variable.name);
    if (old)
        *old = variable;
    else
        PUSH(graph->arena, graph->variables, variable);

    Graph sorted = {};
    bool *is_placed = NEW_ARRAY(graph->arena, bool, graph->variables.count);
    for (int i = 0; i < graph->variables.count; i++)
        place_variable(&sorted, graph, is_placed, i);
    graph->variables = sorted.variables;
}

int graph_add_target(Graph *graph, Target target) {
    PUSH(graph->arena, graph->targets, target);
    return graph->targets.count - 1;
}

void graph_insert_pass(Graph *graph, int index, Pass pass) {
    PUSH(graph->arena, graph->passes, pass);
    Pass *place = &graph->passes.items[index];
    memmove(place + 1, place, (graph->passes.count - 1 - index) * sizeof pass);
    *place = pass;
}

Pass *graph_main_pass(const Graph *graph) {
    Pass *last = nullptr;
    EACH (pass, graph->passes)
        if (pass->target == CANVAS)
            last = pass;
    return last;
}

bool pass_reads_targets(const Pass *pass) {
    for (int i = 0; i < pass->program->textures.count; i++)
        if (pass->reads[i].target != CANVAS)
            return true;
    return false;
}

bool graph_caches(const Graph *graph, const Pass *pass) {
    EACH (other, graph->passes)
        if (other != pass && other->target == pass->target)
            return false;
    return pass->target != CANVAS && pass->schedule == SCHEDULE_ON_CHANGE;
}

int graph_image_index(NodeList images, const Node *texture) {
    for (int i = 0; i < images.count; i++) {
        const Node *image = images.items[i];
        if (g_str_equal(image->name, texture->name) &&
            g_strcmp0(image->texture->source, texture->texture->source) == 0 &&
            image->texture->bottom_up == texture->texture->bottom_up)
            return i;
    }
    return -1;
}

NodeList graph_images(Arena *arena, const Graph *graph) {
    NodeList images = {};
    EACH (pass, graph->passes) {
        for (int i = 0; i < pass->program->textures.count; i++) {
            Node *texture = pass->program->textures.items[i];
            if (pass->reads[i].target == CANVAS && graph_image_index(images, texture) < 0)
                PUSH(arena, images, texture);
        }
    }
    return images;
}

int graph_step_length(const Graph *graph) {
    int length = graph->passes.count;
    while (length && graph->passes.items[length - 1].schedule != SCHEDULE_EACH_STEP)
        length--;
    return length;
}

bool graph_uses_input(const Graph *graph, Input input) {
    const char *name = INPUTS[input].name;
    bool is_used = formula_reads(graph->frame_rate, name);
    is_used |= input == INPUT_TIME && graph_has_state(graph);
    EACH (variable, graph->variables)
        is_used |= variable_reads(variable, name);
    EACH (target, graph->targets)
        is_used |= formula_reads(target->width, name) || formula_reads(target->height, name);
    EACH (pass, graph->passes)
        is_used |= formula_reads(pass->condition, name) ||
                   formula_reads(pass->tiles.cell_size, name) ||
                   ir_uses_input(pass->program, input);
    return is_used;
}
