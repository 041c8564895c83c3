#include "frame/descriptor.h"

#include <math.h>

#include "frame/shaders.h"
#include "ir/passes.h"

typedef struct {
    Arena *arena;
    const Graph *graph;
    DescriptorOptions options;
    NodeList images;
} Describer;

// JSON has no infinity, and a formula loses nothing by a number past every float.
static json_t *describe_number(double number) {
    bool is_whole = number == trunc(number) && fabs(number) < 1e9;
    return is_whole ? json_integer((json_int_t)number) : json_real(CLAMP(number, -1e300, 1e300));
}

static json_t *describe_formula(const Formula *formula) {
    if (!formula)
        return nullptr;
    if (formula->op == FORMULA_NUMBER)
        return describe_number(formula->number);
    if (formula->op == FORMULA_VALUE)
        return json_pack("{ss si}", "name", formula->name, "lane", formula->lane);
    json_t *list = json_pack("[s]", FORMULAS[formula->op].name);
    for (int i = 0; i < FORMULAS[formula->op].arity; i++)
        json_array_append_new(list, describe_formula(formula->args[i]));
    return list;
}

// A flag is left out when it is false.
static json_t *flag(bool is_set) {
    return is_set ? json_true() : nullptr;
}

// One that is only fetched from needs no filtering, which not every GPU has for floats.
static bool is_sampled(const Program *program, const Node *texture) {
    EACH (function, program->functions) {
        EACH_NODE_WITHIN (node, &(*function)->body) {
            if (node->op == OP_FETCH || node->op == OP_TEXTURE_SIZE)
                continue;
            for (int i = 0; i < node->arg_count; i++)
                if (node->args[i] == texture)
                    return true;
        }
    }
    return false;
}

static json_t *describe_read(const Describer *describer, const Pass *pass, int index) {
    static const char *const FILTERS[] = {
        [FILTER_MIPMAP] = "mipmap", [FILTER_LINEAR] = "linear", [FILTER_NEAREST] = "nearest"};
    static const char *const WRAPS[] = {
        [WRAP_REPEAT] = "repeat", [WRAP_CLAMP] = "clamp", [WRAP_MIRROR] = "mirror"};
    const Node *node = pass->program->textures.items[index];
    Filter filter = node->texture->filter;
    if (filter == FILTER_LINEAR && !is_sampled(pass->program, node))
        filter = FILTER_NEAREST;
    int target = pass->reads[index].target;
    return json_pack("{si ss ss}", target == CANVAS ? "image" : "target",
                     target == CANVAS ? graph_image_index(describer->images, node) : target,
                     "filter", FILTERS[filter], "wrap", WRAPS[node->texture->wrap]);
}

static json_t *describe_reads(const Describer *describer, const Pass *pass) {
    json_t *reads = json_array();
    for (int i = 0; i < pass->program->textures.count; i++)
        json_array_append_new(reads, describe_read(describer, pass, i));
    if (pass->tiles.marks)
        json_array_append_new(reads, json_pack("{si ss ss}", "target", pass->tiles.marks, "filter",
                                               "nearest", "wrap", "clamp"));
    return reads;
}

static json_t *describe_tiles(const Describer *describer, const Pass *pass) {
    if (!pass->tiles.marks)
        return nullptr;
    Arena *arena = describer->arena;
    const Target *target = &describer->graph->targets.items[pass->target];
    json_t *cell = json_array();
    for (int lane = 0; lane < 2; lane++) {
        const Formula *side = pass->target == CANVAS
                                  ? formula_value(arena, INPUTS[INPUT_SIZE].name, lane)
                              : lane ? target->height
                                     : target->width;
        json_array_append_new(
            cell, describe_formula(FORMULA(arena, DIVIDE, pass->tiles.cell_size, side)));
    }
    return cell;
}

static json_t *describe_shaders(const Describer *describer, const Pass *pass, Language language) {
    Arena *arena = describer->arena;
    Stages stages = pass_stages(arena, pass, language);
    const Program *program = stages.fragment;
    json_t *uniforms = json_object();
    for (int i = 0; i < program->uniforms.count; i++)
        json_object_set_new(uniforms, program->uniforms.items[i]->name,
                            json_integer(write_uniform_offset(program, i)));
    bool is_readable = describer->options.is_readable;
    return json_pack("{so si ss ss}", "uniforms", uniforms, "floats",
                     MAX(4, write_uniform_offset(program, program->uniforms.count)), "vertex",
                     write_stage(arena, stages.vertex, language, is_readable), "fragment",
                     write_stage(arena, program, language, is_readable));
}

static json_t *describe_pass(const Describer *describer, const Pass *pass) {
    DescriptorOptions options = describer->options;
    bool is_step = pass->schedule == SCHEDULE_EACH_STEP;
    return json_pack(
        "{si so* so* so* so* so so* so*}", "target", pass->target, "turns",
        is_step ? json_integer(pass->repeats + 1) : nullptr, "isCached",
        flag(graph_caches(describer->graph, pass)), "condition", describe_formula(pass->condition),
        "tileCell", describe_tiles(describer, pass), "reads", describe_reads(describer, pass),
        "glsl", options.has_glsl ? describe_shaders(describer, pass, LANGUAGE_GLSL) : nullptr,
        "wgsl", options.has_wgsl ? describe_shaders(describer, pass, LANGUAGE_WGSL) : nullptr);
}

static json_t *describe_target(const Target *target) {
    static const char *const FORMATS[] = {
        [FORMAT_BYTES] = "bytes", [FORMAT_HALVES] = "halves", [FORMAT_FLOATS] = "floats"};
    return json_pack("{ss so so}", "format", FORMATS[target->format], "width",
                     describe_formula(target->width), "height", describe_formula(target->height));
}

static json_t *describe_variable(const Variable *variable) {
    json_t *lanes = json_array();
    for (int lane = 0; lane < variable_lanes(variable); lane++)
        json_array_append_new(lanes, describe_formula(variable->lanes[lane]));
    return lanes;
}

json_t *graph_describe(const Graph *graph, DescriptorOptions options) {
    g_autoptr(Arena) arena = arena_new();
    Describer describer = {arena, graph, options, graph_images(arena, graph)};
    json_t *inputs = json_array(), *images = json_array(), *variables = json_object(),
           *targets = json_array(), *passes = json_array();
    for (Input input = INPUT_PARAMETER + 1; input < INPUT_COUNT; input++)
        if (graph_uses_input(graph, input))
            json_array_append_new(inputs, json_string(INPUTS[input].name));
    EACH (image, describer.images)
        json_array_append_new(images, json_pack("{ss sb}", "name", (*image)->name, "isBottomUp",
                                                (*image)->texture->bottom_up));
    EACH (variable, graph->variables)
        json_object_set_new(variables, variable->name, describe_variable(variable));
    EACH (target, graph->targets)
        json_array_append_new(targets, describe_target(target));
    EACH (pass, graph->passes)
        json_array_append_new(passes, describe_pass(&describer, pass));

    return json_pack("{sb so so* so so so so so*}", "isFromBottom",
                     graph->origin == ORIGIN_BOTTOM_LEFT, "inputs", inputs, "hasState",
                     flag(graph_has_state(graph)), "images", images, "variables", variables,
                     "targets", targets, "passes", passes, "frameRate",
                     describe_formula(graph->frame_rate));
}

PartList graph_parts(Arena *arena, const Graph *graph, Language language) {
    bool is_webgl = language == LANGUAGE_GLSL;
    PartList parts = {};
    PUSH(arena, parts, is_webgl ? "webgl" : "webgpu");
    if (graph->targets.count > 1 || graph_images(arena, graph).count) {
        PUSH(arena, parts, "surfaces");
        PUSH(arena, parts, is_webgl ? "webglTextures" : "webgpuTextures");
    }
    if (graph_has_state(graph))
        PUSH(arena, parts, "state");
    return parts;
}
