#include "page/passes/stages.h"

#include "ir/copy.h"
#include "ir/passes.h"
#include "read/read.h"
#include "rewrite/rewire.h"

const Program *stage_source(const Passes *passes, Stage stage) {
    switch (stage) {
    case STAGE_BAKE: return passes->baked;
    case STAGE_COARSE: return passes->coarse;
    case STAGE_MARK: return passes->tile_cells ? passes->fill : nullptr;
    default: return passes->fill;
    }
}

bool stage_draws_floats(const Passes *passes, Stage stage) {
    return (stage == STAGE_BAKE && !baked_is_color(passes->method)) ||
           (stage == STAGE_COARSE && !coarse_is_color(passes->method));
}

static Node *call_helper(Builder *builder, const char *name, Node *const *args, int count) {
    Program *program = builder->program;
    const Program *library = read_library(program->arena, "src/page/passes/layers.wgsl");
    return ir_call(builder, ir_import(program, library, name), args, count);
}

static Node *add_layer(Program *program) {
    Node *layer = ir_texture(program, "plan layer");
    *layer->texture = (Texture){.filter = FILTER_LINEAR, .wrap = WRAP_CLAMP};
    return layer;
}

static void wire_coarse(Program *program, Node *rule) {
    rewire_derivatives(program, rule, "xx");
    Node *pixel = rewire_position(program);
    Builder builder = ir_at_start(program, &program->entry->body);
    Node *step = ir_swizzle(&builder, rule, "x");
    ir_store(&builder, pixel,
             call_helper(&builder, "sampled_pixel", IR_ARGS(program->position, step)));
}

static void wire_mark(Program *program, const Passes *passes, Node *rule) {
    program->entry->body = (Block){};
    program->is_opaque = false;
    Builder builder = ir_at_end(program, &program->entry->body);
    Node *args[] = {add_layer(program), program->position, ir_int(program, passes->tile_cells),
                    ir_swizzle(&builder, rule, "y"),
                    ir_bool(program, passes->method == METHOD_REST)};
    ir_statement(&builder, OP_RETURN, call_helper(&builder, "mark_tile", args, G_N_ELEMENTS(args)));
}

static Node *read_layer(Builder *builder, const Passes *passes, Node *rule) {
    Program *program = builder->program;
    Node *layer = add_layer(program), *position = program->position;
    if (passes->baked)
        return IR(builder, OP_FETCH, layer, ir_convert(builder, TYPE_INT, position),
                  ir_int(program, 0));
    Node *step = ir_swizzle(builder, rule, "x");
    if (stage_draws_floats(passes, STAGE_COARSE))
        return call_helper(builder, "stretch_floats", IR_ARGS(layer, position, step));
    Node *texel_size = ir_swizzle(builder, rule, "zw");
    Node *point = call_helper(builder, "layer_point", IR_ARGS(position, step, texel_size));
    return IR(builder, OP_SAMPLE_LEVEL, layer, point, ir_float(program, 0));
}

void stage_wire(Program *program, const Passes *passes, Stage stage) {
    Node *rule = ir_parameter(program, STAGE_RULE, 4);
    if (stage == STAGE_COARSE) {
        wire_coarse(program, rule);
    } else if (stage == STAGE_MARK) {
        wire_mark(program, passes, rule);
    } else if (stage == STAGE_FILL) {
        Builder builder = ir_at_start(program, &program->entry->body);
        rewire_fill(&builder, read_layer(&builder, passes, rule));
    }
    ir_prune(program);
}
