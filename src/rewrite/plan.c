#include "rewrite/plan.h"

#include "ir/copy.h"
#include "ir/passes.h"
#include "read/read.h"
#include "rewrite/rewire.h"
#include "rewrite/scale.h"
#include "rewrite/slice.h"

// A coarse layer has a last sample past the picture's edge, so it lies up to two texels askew.
constexpr int STRETCH_RADIUS = 3;

typedef struct {
    Arena *arena;
    Graph *graph;
    const Plan *plan;
    const Program *library;
    Pass whole; // the pass that is being replaced
    int next;   // where the next pass goes: before that one
    const char *step, *spacing, *coarse_size, *tolerance; // variables
} Planner;

static const char *name_of(const Planner *planner, const char *what) {
    const char *target = planner->graph->targets.items[planner->whole.target].name;
    return arena_format(planner->arena, "%s %s", target, what);
}

static const Formula *value_of(const Planner *planner, const char *name, int lane) {
    return formula_value(planner->arena, name, lane);
}

// The canvas's passes work in the picture's pixels, whatever the governor makes of its own.
static const Formula *side_of(const Planner *planner, int axis) {
    const Target *target = &planner->graph->targets.items[planner->whole.target];
    if (planner->whole.target == CANVAS)
        return value_of(planner, INPUTS[INPUT_SIZE].name, axis);
    return axis ? target->height : target->width;
}

// It takes no memory while the plan does not apply.
static int add_layer(const Planner *planner, const char *what, TexelFormat format,
                     const Formula *const sides[2]) {
    Arena *arena = planner->arena;
    const Formula *step = value_of(planner, planner->step, 0), *one = formula_number(arena, 1);
    return graph_add_target(planner->graph, (Target){name_of(planner, what), format,
                                                     FORMULA(arena, SELECT, step, sides[0], one),
                                                     FORMULA(arena, SELECT, step, sides[1], one)});
}

// A pass of a copy of the program, which has the textures of the one being replaced.
static Pass open_pass(const Planner *planner, const Program *program, int target) {
    Pass pass = planner->whole;
    pass.program = ir_copy_program(planner->arena, program);
    pass.target = target;
    pass.condition = value_of(planner, planner->step, 0);
    return pass;
}

// A pass whose program has yet to be written.
static Pass open_blank_pass(const Planner *planner, int target) {
    Pass pass = open_pass(planner, planner->whole.program, target);
    pass.program->entry->body = (Block){};
    pass.program->is_opaque =
        target == planner->whole.target && ir_hides_backdrop(planner->whole.program);
    return pass;
}

static Builder at_start(const Pass *pass) {
    return ir_at_start(pass->program, &pass->program->entry->body);
}

// Without the textures that it no longer uses, a pass is not redrawn when they change.
static void add_pass(Planner *planner, Pass pass) {
    Program *program = pass.program;
    ir_prune(program);
    for (int i = 0, kept = 0; i < program->textures.count; i++)
        if (ir_uses_leaf(program, program->textures.items[i]))
            pass.reads[kept++] = pass.reads[i];
    ir_drop_unused_inputs(program);
    graph_insert_pass(planner->graph, planner->next++, pass);
}

static Node *add_read(Pass *pass, Read read, Filter filter) {
    pass->reads[pass->program->textures.count] = read;
    Node *layer = ir_texture(pass->program, "plan layer");
    *layer->texture = (Texture){.filter = filter, .wrap = WRAP_CLAMP};
    return layer;
}

static Node *call(const Planner *planner, Builder *builder, const char *name, Node *const *args,
                  int count) {
    return ir_call(builder, ir_import(builder->program, planner->library, name), args, count);
}

static int add_coarse_layer(Planner *planner, const Program *source, TexelFormat format) {
    Arena *arena = planner->arena;
    Variable size = {.name = planner->coarse_size};
    for (int axis = 0; axis < 2; axis++) {
        const Formula *cells = FORMULA(arena, DIVIDE, side_of(planner, axis),
                                       value_of(planner, planner->spacing, axis));
        size.lanes[axis] =
            FORMULA(arena, ADD, FORMULA(arena, CEIL, cells), formula_number(arena, 1));
    }
    graph_define(planner->graph, size);
    const Formula *sides[] = {value_of(planner, size.name, 0), value_of(planner, size.name, 1)};

    Pass pass = open_pass(planner, source, add_layer(planner, "samples", format, sides));
    Node *spacing = ir_parameter(pass.program, planner->spacing, 2);
    rewire_derivatives(pass.program, spacing);
    Node *pixel = rewire_position(pass.program);
    Builder builder = at_start(&pass);
    ir_store(&builder, pixel,
             call(planner, &builder, "sampled_pixel", IR_ARGS(pass.program->position, spacing)));
    add_pass(planner, pass);
    return pass.target;
}

static int add_baked_layer(Planner *planner, const Program *source, TexelFormat format) {
    const Formula *sides[] = {side_of(planner, 0), side_of(planner, 1)};
    Pass pass = open_pass(planner, source, add_layer(planner, "baked", format, sides));
    pass.hoists = false;
    add_pass(planner, pass);
    return pass.target;
}

static Node *read_coarse(const Planner *planner, Pass *pass, Builder *builder, int target) {
    Program *program = pass->program;
    bool is_float = planner->graph->targets.items[target].format == FORMAT_FLOATS;
    Node *layer =
        add_read(pass, (Read){target, STRETCH_RADIUS}, is_float ? FILTER_NEAREST : FILTER_LINEAR);
    Node *spacing = ir_parameter(program, planner->spacing, 2);
    if (is_float)
        return call(planner, builder, "stretch_floats", IR_ARGS(layer, program->position, spacing));
    Node *size = ir_parameter(program, planner->coarse_size, 2);
    Node *point = call(planner, builder, "layer_point", IR_ARGS(program->position, spacing, size));
    return IR(builder, OP_SAMPLE_LEVEL, layer, point, ir_float(program, 0));
}

static Node *read_baked(const Planner *, Pass *pass, Builder *builder, int target) {
    Node *layer = add_read(pass, (Read){target, 1}, FILTER_NEAREST);
    Node *texel = ir_convert(builder, TYPE_INT, pass->program->position);
    return IR(builder, OP_FETCH, layer, texel, ir_int(pass->program, 0));
}

typedef Node *Reader(const Planner *planner, Pass *pass, Builder *builder, int target);

// Covers the target from a layer: of colours, or of values for a tail.
static void add_fill(Planner *planner, Reader *read, int layer, const Program *tail) {
    int target = planner->whole.target;
    Pass pass = tail ? open_pass(planner, tail, target) : open_blank_pass(planner, target);
    Builder builder = at_start(&pass);
    Node *texel = read(planner, &pass, &builder, layer);
    if (tail)
        slice_feed(&builder, texel);
    else
        ir_statement(&builder, OP_RETURN, texel);
    add_pass(planner, pass);
}

static int add_marks(Planner *planner, int coarse) {
    Arena *arena = planner->arena;
    int cells = planner->plan->tile_cells;
    const Formula *sides[2];
    for (int axis = 0; axis < 2; axis++) {
        const Formula *across =
            FORMULA(arena, SUBTRACT, value_of(planner, planner->coarse_size, axis),
                    formula_number(arena, 1));
        sides[axis] =
            FORMULA(arena, CEIL, FORMULA(arena, DIVIDE, across, formula_number(arena, cells)));
    }
    graph_define(planner->graph,
                 (Variable){planner->tolerance, {formula_number(arena, planner->plan->tolerance)}});

    Pass pass = open_blank_pass(planner, add_layer(planner, "marks", FORMAT_BYTES, sides));
    Program *program = pass.program;
    pass.hoists = false;
    Builder builder = at_start(&pass);
    Node *args[] = {add_read(&pass, (Read){coarse, cells + 2}, FILTER_NEAREST), program->position,
                    ir_int(program, cells), ir_parameter(program, planner->tolerance, 1),
                    ir_bool(program, planner->plan->method == METHOD_REST)};
    ir_statement(&builder, OP_RETURN,
                 call(planner, &builder, "mark_tile", args, G_N_ELEMENTS(args)));
    add_pass(planner, pass);
    return pass.target;
}

static void add_tiles(Planner *planner, int marks) {
    Pass pass = open_pass(planner, planner->whole.program, planner->whole.target);
    pass.tiles = (Tiles){marks, planner->plan->tile_cells, value_of(planner, planner->spacing, 0)};
    add_pass(planner, pass);
}

static void add_layers(Planner *planner) {
    const Plan *plan = planner->plan;
    if (plan->method == METHOD_BAKE) {
        add_fill(planner, read_baked, add_baked_layer(planner, plan->head, plan->format),
                 plan->tail);
        return;
    }
    const Program *head = plan->head ? plan->head : planner->whole.program;
    int coarse = add_coarse_layer(planner, head, plan->format);
    int marks = plan->tile_cells ? add_marks(planner, coarse) : CANVAS;
    if (plan->method == METHOD_REST) {
        TexelFormat format = planner->graph->targets.items[planner->whole.target].format;
        add_fill(planner, read_baked, add_baked_layer(planner, plan->tail, format), nullptr);
    } else {
        add_fill(planner, read_coarse, coarse, plan->tail);
    }
    if (marks)
        add_tiles(planner, marks);
}

// The colours that the canvas would have held, unrounded.
static int add_unsharpened_layer(Planner *planner) {
    const Formula *sides[] = {value_of(planner, CANVAS_SIZE, 0), value_of(planner, CANVAS_SIZE, 1)};
    Pass pass = open_pass(planner, planner->whole.program,
                          add_layer(planner, "samples", FORMAT_HALVES, sides));
    Program *program = pass.program;
    EACH_NODE_WITHIN (node, &program->entry->body) {
        Builder builder = ir_before(program, node);
        if (node->op == OP_RETURN)
            node->args[0] =
                IR(&builder, OP_CLAMP, node->args[0], ir_float(program, 0), ir_float(program, 1));
    }
    add_pass(planner, pass);
    return pass.target;
}

// The canvas is already scaled, so this works in its own pixels.
static void add_sharpening(Planner *planner) {
    static const double SHIFTS[5][2] = {{0, 0}, {-1, 0}, {1, 0}, {0, -1}, {0, 1}};
    int samples = add_unsharpened_layer(planner);
    Pass pass = open_blank_pass(planner, CANVAS);
    Program *program = pass.program;
    Builder builder = at_start(&pass);
    Node *layer = add_read(&pass, (Read){samples, 1}, FILTER_NEAREST);
    Node *size = ir_parameter(program, CANVAS_SIZE, 2), *texels[5];
    for (int i = 0; i < 5; i++) {
        Node *shift = ir_constant(program, type_float(2), SHIFTS[i]);
        Node *point = IR(&builder, OP_DIVIDE, IR(&builder, OP_ADD, program->position, shift), size);
        texels[i] = IR(&builder, OP_SAMPLE_LEVEL, layer, point, ir_float(program, 0));
    }
    Node *across = IR(&builder, OP_ADD, texels[1], texels[2]);
    Node *down = IR(&builder, OP_ADD, texels[3], texels[4]);
    Node *cell = ir_find_named(&program->uniforms, CANVAS_CELL);
    ir_statement(&builder, OP_RETURN,
                 call(planner, &builder, "sharpen", IR_ARGS(texels[0], across, down, cell)));
    add_pass(planner, pass);
}

// Tiles take even spacings, which keep a GPU's 2x2 quads whole.
const Formula *plan_spacing(Arena *arena, const Plan *plan, const Formula *step, int axis) {
    const Formula *one = formula_number(arena, 1), *two = formula_number(arena, 2);
    if (plan->tile_cells)
        step =
            FORMULA(arena, MULTIPLY, two, FORMULA(arena, FLOOR, FORMULA(arena, DIVIDE, step, two)));
    else if (plan->shares[axis] != 1)
        step = FORMULA(arena, MULTIPLY, step, formula_number(arena, plan->shares[axis]));
    return FORMULA(arena, MAX, step, one);
}

static void define_spacing(Planner *planner, const Formula *step) {
    Arena *arena = planner->arena;
    graph_define(planner->graph, (Variable){planner->step, {step}});
    Variable spacing = {.name = planner->spacing};
    for (int axis = 0; axis < 2; axis++) {
        spacing.lanes[axis] =
            plan_spacing(arena, planner->plan, value_of(planner, planner->step, 0), axis);
        // The governor thins a canvas by itself, but not the layers under it.
        if (planner->whole.target == CANVAS && !method_scales_target(planner->plan->method))
            spacing.lanes[axis] =
                FORMULA(arena, MULTIPLY, spacing.lanes[axis], value_of(planner, COARSENESS, 0));
    }
    graph_define(planner->graph, spacing);
}

Planned plan_apply(Arena *arena, const Graph *original, int pass, const Plan *plan,
                   const Formula *step) {
    Graph *graph = graph_copy(arena, original);
    Planner planner = {.arena = arena,
                       .graph = graph,
                       .plan = plan,
                       .library = read_library(arena, "src/rewrite/layers.wgsl"),
                       .whole = graph->passes.items[pass],
                       .next = pass};
    planner.step = name_of(&planner, "plan step");
    planner.spacing = name_of(&planner, "spacing");
    planner.coarse_size = name_of(&planner, "sample count");
    planner.tolerance = name_of(&planner, "tolerance");
    define_spacing(&planner, step);

    if (method_scales_target(plan->method)) {
        graph_scale_target(graph, planner.whole.target, planner.spacing);
        planner.whole = graph->passes.items[pass];
        if (plan->method == METHOD_SHARPEN)
            add_sharpening(&planner);
    } else {
        add_layers(&planner);
    }
    if (planner.next > pass)
        graph->passes.items[planner.next].condition =
            FORMULA(arena, LESS, value_of(&planner, planner.step, 0), formula_number(arena, 1));
    return (Planned){graph, planner.spacing, planner.tolerance, planner.next - 1};
}
