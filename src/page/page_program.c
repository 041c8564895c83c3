#include "page/page_program.h"

#include "ir/copy.h"
#include "ir/passes.h"
#include "measure/tune/plan.h"
#include "read/read.h"
#include "rewrite/hoist.h"

enum { HEAD_SIZE, HEAD_CELL, HEAD_TIME, HEAD_DARK, HEAD_PIXEL_RATIO, HEAD_LIMIT, HEAD_COUNT };

static bool is_in_head(const Node *uniform) {
    Input input = uniform->uniform->input;
    return input == INPUT_SIZE || input == INPUT_TIME || input == INPUT_DARK ||
           input == INPUT_PIXEL_RATIO;
}

static void lay_out_block(Program *program) {
    int own_count = program->uniforms.count;
    Node *head[HEAD_COUNT];
    head[HEAD_SIZE] = ir_input(program, INPUT_SIZE);
    head[HEAD_CELL] = ir_parameter(program, "cell", 2);
    head[HEAD_TIME] = ir_input(program, INPUT_TIME);
    head[HEAD_DARK] = ir_input(program, INPUT_DARK);
    head[HEAD_PIXEL_RATIO] = ir_input(program, INPUT_PIXEL_RATIO);
    head[HEAD_LIMIT] = ir_parameter(program, "limit", 1);

    NodeList block = {};
    for (int i = 0; i < HEAD_COUNT; i++)
        PUSH(program->arena, block, head[i]);
    for (int i = 0; i < own_count; i++)
        if (!is_in_head(program->uniforms.items[i]))
            PUSH(program->arena, block, program->uniforms.items[i]);
    program->uniforms = block;
}

// As parameters they are left alone when the origin changes.
static void pin_pointer_inputs(Program *program) {
    const Input inputs[] = {INPUT_POINTER, INPUT_MOUSE};
    for (size_t i = 0; i < G_N_ELEMENTS(inputs); i++) {
        Node *node = ir_find_input(program, inputs[i]);
        if (!node)
            continue;
        node->uniform = NEW(program->arena, Uniform);
        node->uniform->declared = TYPE_FLOAT;
    }
}

static void finish_results(Program *program) {
    const Program *library = read_library(program->arena, "src/page/finish.wgsl");
    const char *name = program->is_opaque ? "finish" : "finish_translucent";
    Function *finish = ir_import(program, library, name);
    Node *limit = program->uniforms.items[HEAD_LIMIT];
    // The page flips this in the text, because some drivers run both sides of a uniform branch.
    Node *is_legible = ir_bool(program, false);
    is_legible->name = "SCRIM_LEGIBLE";
    EACH_NODE_WITHIN (node, &program->entry->body) {
        if (node->op != OP_RETURN)
            continue;
        Builder builder = ir_before(program, node);
        node->args[0] =
            ir_call(&builder, finish, IR_ARGS(node->args[0], program->position, limit, is_legible));
    }
}

Program *page_program(Arena *arena, const Program *program, PageStage stage) {
    Program *page = ir_copy_program(arena, program);
    lay_out_block(page);
    pin_pointer_inputs(page);
    ir_set_origin(page, stage.language == LANGUAGE_GLSL ? ORIGIN_BOTTOM_LEFT : ORIGIN_TOP_LEFT);
    if (stage.has_grid)
        plan_coarsen(page, page->uniforms.items[HEAD_CELL]);
    if (stage.is_final)
        finish_results(page);
    return page;
}

PageShaders page_shaders(Arena *arena, Program *page, Language language, bool hoists) {
    WriteOptions options = {.language = language, .for_page = true};
    const Program *vertex = hoists ? hoist_steady(page) : hoist_nothing(arena, page->origin);
    return (PageShaders){write_shader(arena, vertex, options), write_shader(arena, page, options)};
}

int page_offset(Arena *arena, const Program *program, const Node *uniform) {
    // The layout needs only the list of uniforms.
    Program *outline = ir_program(arena, program->origin);
    EACH (own, program->uniforms)
        PUSH(arena, outline->uniforms, *own);
    lay_out_block(outline);

    int index = 0;
    while (index < outline->uniforms.count && outline->uniforms.items[index] != uniform)
        index++;
    return write_uniform_offset(outline, index);
}
