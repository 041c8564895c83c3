// Prints a shader's plan as JSON: its summary, its parameters and the graph that a page gets.
// With --full after the shader, it has no plan.
#include <stdio.h>

#include "compile/shader.h"
#include "frame/descriptor.h"

static json_t *describe_lanes(const float *values, int count) {
    json_t *lanes = json_array();
    for (int lane = 0; lane < count; lane++)
        json_array_append_new(lanes, json_real(values[lane]));
    return lanes;
}

int main(int, char **argv) {
    g_autoptr(Log) log = scrim_log_new();
    g_autoptr(ScrimShader) shader = argv[1] ? scrim_shader_open(argv[1], nullptr, log) : nullptr;
    bool is_full = shader && g_strcmp0(argv[2], "--full") == 0;
    PageGraph page = shader ? shader_for_page(shader->arena, shader, is_full, log) : (PageGraph){};
    if (!page.graph)
        return 1;

    json_t *parameters = json_array();
    EACH (each, shader->parameters)
        json_array_append_new(parameters,
                              json_pack("{ss ss so}", "name", each->name, "type", each->type,
                                        "value", describe_lanes(each->light, each->lanes)));
    json_auto_t *plan = json_pack(
        "{ss? so so}", "summary", page.summary, "parameters", parameters, "graph",
        graph_describe(page.graph, (DescriptorOptions){.has_glsl = true, .has_wgsl = true}));
    return json_dumpf(plan, stdout, JSON_REAL_PRECISION(17)) != 0;
}
