#include "replay.h"

#include <math.h>

#include "cpu/renderer.h"
#include "ir/copy.h"
#include "ir/passes.h"
#include "page/passes/stages.h"

typedef struct {
    int width, height;
    float *texels;
} Layer;

typedef struct {
    Arena *arena;
    Scene scene;
    Log *log;
} Canvas;

const Rule *replay_rule(const Plan *plan, const Scene *scene) {
    EACH (rule, plan->rules) {
        if (MIN(scene->width, scene->height) >= rule->side &&
            (rule->reach == REACH_ALL || !scene->setting_count))
            return rule;
    }
    return nullptr;
}

static Layer draw(const Canvas *canvas, const Program *program, Lattice lattice, bool has_floats) {
    int count = 4 * lattice.columns * lattice.rows;
    Layer layer = {lattice.columns, lattice.rows, NEW_ARRAY(canvas->arena, float, count)};
    Renderer *renderer = renderer_new(canvas->arena, program, KERNELS_BEST, canvas->log);
    renderer_sample(renderer, &canvas->scene, lattice, layer.texels, canvas->log);
    for (int i = 0; i < count && !has_floats; i++)
        layer.texels[i] = roundf(255 * fminf(fmaxf(layer.texels[i], 0), 1)) / 255;
    return layer;
}

static Lattice every_pixel(int width, int height) {
    return (Lattice){width, height, 0.5F, 0.5F, 1, 1};
}

static int cells_in(int size, int step) {
    return (size + step - 1) / step;
}

static void set_parameter(Node *parameter, const float value[4]) {
    for (int lane = 0; lane < 4; lane++)
        parameter->uniform->light[lane] = parameter->uniform->dark[lane] = value[lane];
}

static const float *texel_at(Layer layer, int x, int y) {
    size_t row = CLAMP(y, 0, layer.height - 1);
    return &layer.texels[4 * (row * layer.width + CLAMP(x, 0, layer.width - 1))];
}

static Layer draw_grid(const Canvas *canvas, const Plan *plan, int step, Lattice probes) {
    int columns = cells_in(canvas->scene.width, step), rows = cells_in(canvas->scene.height, step);
    Lattice cells = lattice_over(&canvas->scene, columns, rows);
    Program *program = ir_copy_program(canvas->arena, plan->program);
    ir_set_origin(program, ORIGIN_TOP_LEFT);
    Node *cell = ir_parameter(program, "grid cell", 2);
    set_parameter(cell, (float[4]){cells.step_x, cells.step_y});
    plan_coarsen(program, cell);
    Layer small = draw(canvas, program, every_pixel(columns, rows), false);

    Layer large = {probes.columns, probes.rows,
                   NEW_ARRAY(canvas->arena, float, 4 * probes.columns * probes.rows)};
    for (int i = 0; i < 4 * probes.columns * probes.rows; i++) {
        int column = i / 4 % probes.columns, row = i / 4 / probes.columns;
        double x = (probes.x + (float)column * probes.step_x) / cells.step_x - 0.5;
        double y = (probes.y + (float)row * probes.step_y) / cells.step_y - 0.5;
        for (int corner = 0; corner < 4; corner++) {
            int near_x = (int)floor(x) + corner % 2, near_y = (int)floor(y) + corner / 2;
            double weight = (1 - fabs(x - near_x)) * (1 - fabs(y - near_y));
            large.texels[i] += (float)weight * texel_at(small, near_x, near_y)[i % 4];
        }
    }
    return large;
}

static Layer draw_stage(const Canvas *canvas, const Passes *passes, Stage stage,
                        const float rule[4], Layer input, Lattice lattice) {
    if (!stage_source(passes, stage))
        return (Layer){};
    Program *program = ir_copy_program(canvas->arena, stage_source(passes, stage));
    ir_set_origin(program, ORIGIN_TOP_LEFT);
    stage_wire(program, passes, stage);
    set_parameter(ir_find_named(&program->uniforms, STAGE_RULE), rule);
    if (input.texels) {
        Texture *texture = program->textures.items[program->textures.count - 1]->texture;
        texture->image = (Image){input.width, input.height, nullptr};
        texture->texels = input.texels;
    }
    return draw(canvas, program, lattice, stage_draws_floats(passes, stage));
}

static bool is_marked(Layer marks, int cells, int cell_x, int cell_y) {
    const float *box = texel_at(marks, cell_x / cells, cell_y / cells);
    long x = cell_x % cells, y = cell_y % cells;
    return x >= lroundf(255 * box[0]) && y >= lroundf(255 * box[1]) && x < lroundf(255 * box[2]) &&
           y < lroundf(255 * box[3]);
}

// Marked tiles are copied from `shown`.
static Layer draw_passes(const Canvas *canvas, const Passes *passes, const Rule *rule,
                         Lattice probes, Layer shown, double *shaded) {
    int width = canvas->scene.width, height = canvas->scene.height, cells = passes->tile_cells;
    int columns = cells_in(width, rule->step), rows = cells_in(height, rule->step);
    const float values[4] = {(float)rule->step, rule->tolerance, 1.0F / (float)(columns + 1),
                             1.0F / (float)(rows + 1)};
    Layer none = {};
    Layer baked = draw_stage(canvas, passes, STAGE_BAKE, values, none, every_pixel(width, height));
    Layer coarse =
        draw_stage(canvas, passes, STAGE_COARSE, values, none, every_pixel(columns + 1, rows + 1));
    Layer fill =
        draw_stage(canvas, passes, STAGE_FILL, values, baked.texels ? baked : coarse, probes);
    if (!cells)
        return fill;

    Layer marks = draw_stage(canvas, passes, STAGE_MARK, values, coarse,
                             every_pixel(cells_in(columns, cells), cells_in(rows, cells)));
    for (int i = 0; i < 4 * probes.columns * probes.rows; i++) {
        int stride = (int)probes.step_x;
        int x = i / 4 % probes.columns * stride, y = i / 4 / probes.columns * stride;
        if (is_marked(marks, cells, x / rule->step, y / rule->step)) {
            fill.texels[i] = shown.texels[i];
            *shaded += 0.25 / (probes.columns * probes.rows);
        }
    }
    return fill;
}

Replay replay_plan(const Plan *plan, const Program *original, const Scene *scene, int stride,
                   Log *log) {
    g_autoptr(Arena) arena = arena_new();
    Canvas canvas = {arena, *scene, log};
    Lattice probes = every_pixel(cells_in(scene->width, stride), cells_in(scene->height, stride));
    probes.step_x = probes.step_y = (float)stride;
    Layer exact = draw(&canvas, original, probes, false);
    Layer shown = plan->program == original ? exact : draw(&canvas, plan->program, probes, false);

    Replay replay = {};
    const Rule *rule = replay_rule(plan, scene);
    if (rule && plan->passes)
        shown = draw_passes(&canvas, plan->passes, rule, probes, shown, &replay.shaded);
    else if (rule)
        shown = draw_grid(&canvas, plan, rule->step, probes);

    int pixels = probes.columns * probes.rows;
    double squares = 0;
    for (int pixel = 0; pixel < pixels; pixel++) {
        double worst = 0;
        for (int i = 4 * pixel; i < 4 * pixel + 4; i++) {
            double error = round(255.0 * fabsf(exact.texels[i] - shown.texels[i]));
            squares += error * error;
            worst = MAX(worst, error);
        }
        replay.off += worst > 8 ? 1.0 / pixels : 0;
    }
    replay.psnr = 10 * log10(255.0 * 255 * 3 * pixels / squares);
    return replay;
}
