// Prints the suite as JSON, for the executors in a browser.
#include "frame/descriptor.h"
#include "frame/layout.h"
#include "graphs/graphs.h"

static json_t *describe_frame(Arena *arena, const GraphCase *test, const Scene *scene) {
    Layout layout = layout_new(arena, test->graph);
    layout_update(&layout, scene, (Rect){});
    json_t *values = json_object();
    for (const Setting *each = layout.values; !g_str_equal(each->name, COARSENESS); each++) {
        const Node *node = ir_find_named(&layout.inputs->uniforms, each->name);
        json_t *lanes = json_array();
        for (int lane = 0; lane < (node ? node->type->count : 1); lane++)
            json_array_append_new(lanes, json_real(each->value[lane]));
        json_object_set_new(values, each->name, lanes);
    }
    Image expected = graph_case_expect(arena, test, scene);
    return json_pack("{so ss}", "values", values, "expected",
                     arena_take(arena, g_base64_encode(expected.rgba, image_bytes(expected))));
}

int main() {
    g_autoptr(Arena) arena = arena_new();
    GraphCases cases = graph_cases(arena);
    json_auto_t *suite = json_array();
    EACH (test, cases) {
        json_t *frames = json_array();
        for (const Scene *scene = test->scenes; scene->width; scene++)
            json_array_append_new(frames, describe_frame(arena, test, scene));
        DescriptorOptions options = {.has_glsl = true, .has_wgsl = true};
        json_array_append_new(suite,
                              json_pack("{ss so so}", "name", test->name, "graph",
                                        graph_describe(test->graph, options), "frames", frames));
    }
    return json_dumpf(suite, stdout, 0);
}
