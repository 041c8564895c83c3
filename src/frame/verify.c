// Holds a graph to the rules of graph.h.
#include <string.h>

#include "frame/graph.h"
#include "ir/passes.h"

#define REQUIRE(condition, rule) \
    if (!(condition))            \
    return rule

// The lanes of a value that is known once `variables` of the graph's are, or 0.
static int lanes_of(const Graph *graph, int variables, const char *name) {
    for (Input input = INPUT_PARAMETER + 1; input < INPUT_COUNT; input++)
        if (g_str_equal(INPUTS[input].name, name))
            return INPUTS[input].lanes;
    const Node *parameter = ir_find_named(&graph->parameters, name);
    if (parameter)
        return parameter->type->count;
    const Variable *variable = graph_variable(graph, name);
    if (variable && variable - graph->variables.items < variables)
        return variable_lanes(variable);
    return g_str_equal(name, COARSENESS) || g_str_equal(name, IS_EXACT);
}

static bool is_sound(const Graph *graph, int variables, const Formula *formula) {
    if (!formula)
        return false;
    if (formula->op == FORMULA_VALUE)
        return formula->lane < lanes_of(graph, variables, formula->name);
    for (int i = 0; i < FORMULAS[formula->op].arity; i++)
        if (!is_sound(graph, variables, formula->args[i]))
            return false;
    return true;
}

static bool can_evaluate(const Graph *graph, const Formula *formula) {
    return is_sound(graph, graph->variables.count, formula);
}

static const char *verify_read(const Graph *graph, const Pass *pass, int target) {
    REQUIRE(target > CANVAS && target < graph->targets.count, "a pass reads no target");
    bool is_drawn = false;
    EACH (writer, graph->passes) {
        if (writer->target != target)
            continue;
        is_drawn = true;
        REQUIRE(writer < pass || writer->schedule == SCHEDULE_EACH_STEP,
                "a pass reads the step before of a target that takes no steps");
    }
    REQUIRE(is_drawn, "a pass reads a target that none draws");
    return nullptr;
}

static const char *verify_tiles(const Graph *graph, const Pass *pass) {
    REQUIRE(pass->tiles.cells > 0 && pass->tiles.cells < 256 &&
                can_evaluate(graph, pass->tiles.cell_size),
            "tiles have no size");
    REQUIRE(pass->schedule != SCHEDULE_EACH_STEP, "a step has tiles");
    REQUIRE(!ir_uses_op(pass->program, OP_DISCARD), "a pass with tiles discards");
    const char *problem = verify_read(graph, pass, pass->tiles.marks);
    REQUIRE(!problem, problem);
    REQUIRE(graph->targets.items[pass->tiles.marks].format == FORMAT_BYTES, "marks are not bytes");
    return nullptr;
}

static const char *verify_pass(const Graph *graph, const Pass *pass) {
    const Program *program = pass->program;
    const char *problem = ir_verify(program);
    REQUIRE(!problem, problem);
    REQUIRE(program->origin == graph->origin, "a program has another origin than its graph");
    REQUIRE(pass->target >= 0 && pass->target < graph->targets.count, "a pass has no target");
    REQUIRE(pass->target != CANVAS || pass - graph->passes.items >= graph_step_length(graph),
            "a step draws into the canvas");
    REQUIRE(!pass->repeats || pass->schedule == SCHEDULE_EACH_STEP, "only a step may repeat");
    REQUIRE(!pass->condition || can_evaluate(graph, pass->condition),
            "a condition reads an unknown value");
    EACH (node, program->uniforms)
        REQUIRE(!ir_uses_leaf(program, *node) ||
                    (*node)->type->count <=
                        lanes_of(graph, graph->variables.count, uniform_name(*node)),
                "a program reads an unknown value");
    REQUIRE(program->textures.count <= MOST_READS, "a program has too many textures");
    for (int i = 0; i < program->textures.count && !problem; i++)
        if (pass->reads[i].target != CANVAS)
            problem = verify_read(graph, pass, pass->reads[i].target);
    return problem || !pass->tiles.marks ? problem : verify_tiles(graph, pass);
}

const char *graph_verify(const Graph *graph) {
    for (int i = 0; i < graph->variables.count; i++) {
        const Variable *variable = &graph->variables.items[i];
        REQUIRE(strchr(variable->name, ' '), "a variable's name has no space");
        for (int lane = 0; lane < MAX(variable_lanes(variable), 1); lane++)
            REQUIRE(is_sound(graph, i, variable->lanes[lane]), "a variable reads an unknown value");
    }
    EACH (target, graph->targets)
        REQUIRE(can_evaluate(graph, target->width) && can_evaluate(graph, target->height),
                "a target's size reads an unknown value");
    REQUIRE(!graph->frame_rate || can_evaluate(graph, graph->frame_rate),
            "the frame rate reads an unknown value");
    REQUIRE(graph_main_pass(graph), "no pass draws into the canvas");
    EACH (pass, graph->passes) {
        const char *problem = verify_pass(graph, pass);
        REQUIRE(!problem, problem);
    }
    return nullptr;
}
