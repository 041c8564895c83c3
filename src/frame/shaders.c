#include "frame/shaders.h"

#include "ir/copy.h"
#include "ir/passes.h"
#include "read/read.h"
#include "rewrite/hoist.h"

// Executors declare these as they compile, because some drivers run both sides of a uniform branch.
static const char *const SWITCHES[] = {"is legible", "is keyed", nullptr};

// Executors work this out for each pass with tiles: a cell, as a share of its target each way.
#define TILE_CELL "tile cell"

// Only a canvas is shown, so any other target can be held whichever way up its program counts.
static void turn(Program *program, const Pass *pass, Origin origin) {
    for (Input input = INPUT_PARAMETER + 1; input < INPUT_COUNT; input++)
        ir_input_to_parameter(program, input, INPUTS[input].name);
    if (pass->target == CANVAS)
        ir_set_origin(program, origin);
    ir_input_to_parameter(program, INPUT_SIZE, CANVAS_SIZE);
    program->origin = origin;
}

// Executors supply the limit and the key.
static void finish_results(Program *program) {
    const Program *library = read_library(program->arena, "src/frame/finish.wgsl");
    Function *finish = ir_import(program, library, "finish");
    Node *limit = ir_parameter(program, "luminance limit", 1),
         *key = ir_parameter(program, "color key", 4);
    Node *is_legible = ir_bool(program, false), *is_keyed = ir_bool(program, false);
    is_legible->name = SWITCHES[0];
    is_keyed->name = SWITCHES[1];
    EACH_NODE_WITHIN (node, &program->entry->body) {
        if (node->op != OP_RETURN)
            continue;
        Builder builder = ir_before(program, node);
        node->args[0] =
            ir_call(&builder, finish,
                    IR_ARGS(node->args[0], program->position, limit, key, is_legible, is_keyed));
    }
}

static void drop_unused_uniforms(Program *program) {
    NodeList used = {};
    EACH (node, program->uniforms)
        if (ir_uses_leaf(program, *node))
            PUSH(program->arena, used, *node);
    program->uniforms = used;
}

// Adds the uniform and the texture that it needs to the fragment stage too, which shares them.
static Program *tiles_stage(Program *fragment, const Pass *pass) {
    ir_parameter(fragment, TILE_CELL, 2);
    ir_texture(fragment, "tile marks");

    Program *program = ir_copy_program(fragment->arena, fragment);
    const Program *library = read_library(program->arena, "src/frame/tiles.wgsl");
    Function *tile_corner = ir_import(program, library, "tile_corner");
    program->entry = ir_function(program, "setup", type_void(), NOWHERE);
    Node *corner = ir_global(program, "corner", type_float(2), nullptr);
    corner->carried = CARRIES_CORNER;

    // Clip space points up, where WebGPU's rows run down, and a canvas may have been turned.
    Origin rows = pass->target == CANVAS ? pass->program->origin : program->origin;
    Builder builder = ir_at_end(program, &program->entry->body);
    Node *args[] = {ir_find_named(&program->textures, "tile marks"),
                    ir_convert(&builder, TYPE_INT, ir_swizzle(&builder, program->position, "x")),
                    ir_int(program, pass->tiles.cells),
                    ir_find_named(&program->uniforms, TILE_CELL),
                    ir_float(program, rows == ORIGIN_TOP_LEFT ? -1 : 1)};
    ir_store(&builder, corner, ir_call(&builder, tile_corner, args, G_N_ELEMENTS(args)));
    ir_prune(program);
    return program;
}

// Tiles have too many vertices to hoist work into.
Stages pass_stages(Arena *arena, const Pass *pass, Language language) {
    Program *program = ir_copy_program(arena, pass->program);
    turn(program, pass, language == LANGUAGE_GLSL ? ORIGIN_BOTTOM_LEFT : ORIGIN_TOP_LEFT);
    if (pass->target == CANVAS)
        finish_results(program);
    drop_unused_uniforms(program);
    return (Stages){pass->tiles.marks ? tiles_stage(program, pass)
                    : pass->hoists    ? hoist_steady(program)
                                      : hoist_nothing(arena, program->origin),
                    program};
}

const char *write_stage(Arena *arena, const Program *stage, Language language, bool is_readable) {
    return write_shader(arena, stage,
                        (WriteOptions){.language = language,
                                       .for_page = true,
                                       .is_compact = !is_readable,
                                       .externals = SWITCHES});
}
