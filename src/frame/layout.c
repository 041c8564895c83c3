#include "frame/layout.h"

#include <math.h>
#include <string.h>

#include "base/limits.h"

Layout layout_new(Arena *arena, const Graph *graph) {
    Program *inputs = ir_program(arena, graph->origin);
    for (Input input = INPUT_PARAMETER + 1; input < INPUT_COUNT; input++)
        ir_input(inputs, input);
    int most_values = INPUT_COUNT + graph->parameters.count + graph->variables.count + 2;
    return (Layout){.graph = graph,
                    .inputs = inputs,
                    .values = NEW_ARRAY(arena, Setting, most_values),
                    .runs = NEW_ARRAY(arena, bool, graph->passes.count),
                    .targets = NEW_ARRAY(arena, TargetLayout, graph->targets.count)};
}

static void add_uniforms(Layout *layout, const Scene *scene, NodeList uniforms) {
    EACH (node, uniforms) {
        Setting *setting = &layout->values[layout->value_count++];
        setting->name = uniform_name(*node);
        scene_value(scene, layout->inputs, *node, setting->value);
    }
}

static void add_unless_set(Layout *layout, const Scene *scene, Setting setting) {
    for (int i = scene->setting_count - 1; i >= 0; i--)
        if (g_str_equal(scene->settings[i].name, setting.name))
            setting = scene->settings[i];
    layout->values[layout->value_count++] = setting;
}

static void find_values(Layout *layout, const Scene *scene) {
    layout->value_count = 0;
    add_uniforms(layout, scene, layout->inputs->uniforms);
    add_uniforms(layout, scene, layout->graph->parameters);
    add_unless_set(layout, scene, (Setting){COARSENESS, {1}});
    add_unless_set(layout, scene, (Setting){IS_EXACT, {0}});
    EACH (variable, layout->graph->variables) {
        Setting setting = {.name = variable->name};
        for (int lane = 0; lane < variable_lanes(variable); lane++)
            setting.value[lane] = (float)layout_evaluate(layout, variable->lanes[lane]);
        add_unless_set(layout, scene, setting);
    }
}

static int side_of(const Layout *layout, const Formula *formula) {
    return (int)fmin(fmax(layout_evaluate(layout, formula), 1), LIMIT_PICTURE_SIDE);
}

static Rect whole(const TargetLayout *target) {
    return (Rect){0, 0, target->width, target->height};
}

// `rect` scaled, rounded outwards and then widened by `margin`.
static Rect scale_rect(Rect rect, double across, double down, int margin) {
    return rect_between((int)floor(rect.x * across) - margin, (int)floor(rect.y * down) - margin,
                        (int)ceil((rect.x + rect.width) * across) + margin,
                        (int)ceil((rect.y + rect.height) * down) + margin);
}

Rect layout_turn(const Layout *layout, int target, Rect rect) {
    if (target == CANVAS && layout->graph->origin == ORIGIN_BOTTOM_LEFT)
        rect.y = layout->targets[CANVAS].height - rect.y - rect.height;
    return rect;
}

Rect layout_quads(const Layout *layout, int target, Rect rect) {
    return rect_overlap(whole(&layout->targets[target]),
                        scale_rect(scale_rect(rect, 0.5, 0.5, 0), 2, 2, 0));
}

static void need(Layout *layout, int target, Rect rect) {
    Rect *needed = &layout->targets[target].needed;
    *needed = rect_union(*needed, layout_quads(layout, target, rect));
}

void layout_cell(const Layout *layout, const Pass *pass, double cell[2]) {
    const TargetLayout *canvas = &layout->targets[CANVAS];
    for (int lane = 0; lane < 2; lane++) {
        cell[lane] = fmax(layout_evaluate(layout, pass->tiles.cell_size), 1);
        Formula side = {FORMULA_VALUE, .name = INPUTS[INPUT_SIZE].name, .lane = lane};
        if (pass->target == CANVAS)
            cell[lane] *= (lane ? canvas->height : canvas->width) / layout_evaluate(layout, &side);
    }
}

static Rect needed_from_origin(const Layout *layout, int target) {
    return layout_turn(layout, target, layout->targets[target].needed);
}

Rect layout_tiles(const Layout *layout, const Pass *pass) {
    double cell[2];
    layout_cell(layout, pass, cell);
    Rect tiles =
        scale_rect(needed_from_origin(layout, pass->target), 1 / (cell[0] * pass->tiles.cells),
                   1 / (cell[1] * pass->tiles.cells), 0);
    return rect_overlap(tiles, whole(&layout->targets[pass->tiles.marks]));
}

static void need_reads(Layout *layout, const Pass *pass) {
    const TargetLayout *own = &layout->targets[pass->target];
    for (int i = 0; i < pass->program->textures.count; i++) {
        Read read = pass->reads[i];
        const TargetLayout *source = &layout->targets[read.target];
        Rect near =
            scale_rect(needed_from_origin(layout, pass->target), (double)source->width / own->width,
                       (double)source->height / own->height, read.radius);
        if (read.target != CANVAS)
            need(layout, read.target, read.radius ? near : whole(source));
    }
    if (pass->tiles.marks)
        need(layout, pass->tiles.marks, layout_tiles(layout, pass));
}

void layout_update(Layout *layout, const Scene *scene, Rect window) {
    const Graph *graph = layout->graph;
    find_values(layout, scene);
    for (int i = 0; i < graph->targets.count; i++)
        layout->targets[i] =
            (TargetLayout){.width = side_of(layout, graph->targets.items[i].width),
                           .height = side_of(layout, graph->targets.items[i].height)};

    const TargetLayout *canvas = &layout->targets[CANVAS];
    bool is_stretched = canvas->width != scene->width || canvas->height != scene->height;
    need(layout, CANVAS,
         scale_rect(window, (double)canvas->width / scene->width,
                    (double)canvas->height / scene->height, is_stretched));
    EACH (pass, graph->passes)
        if (pass->schedule == SCHEDULE_EACH_STEP)
            need(layout, pass->target, whole(&layout->targets[pass->target]));

    for (int i = graph->passes.count - 1; i >= 0; i--) {
        const Pass *pass = &graph->passes.items[i];
        layout->runs[i] = !rect_is_empty(layout->targets[pass->target].needed) &&
                          (!pass->condition || fabs(layout_evaluate(layout, pass->condition)) > 0);
        if (layout->runs[i])
            need_reads(layout, pass);
    }
}
