#include "frame/shaders.h"

#include "ir/copy.h"
#include "ir/passes.h"
#include "read/read.h"
#include "rewrite/hoist.h"

// Executors declare these as they compile, because some drivers run both sides of a uniform branch.
static const char *const SWITCHES[] = {"is legible", "is keyed", nullptr};

// Executors work this out for each pass with tiles: a cell, as a share of its target each way.
#define TILE_CELL "tile cell"
#define TILE_MARKS "tile marks"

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
        node->args[0] = ir_call(&builder, finish,
                                IR_ARGS(node->args[0], program->position, limit, key, is_legible,
                                        is_keyed, ir_bool(program, program->is_opaque)));
    }
}

static void drop_unused_uniforms(Program *program) {
    NodeList used = {};
    EACH (node, program->uniforms)
        if (ir_uses_leaf(program, *node))
            PUSH(program->arena, used, *node);
    program->uniforms = used;
}

// Both stages read one block.
static void share_uniforms(Program *vertex, const Program *fragment) {
    for (int i = vertex->uniforms.count; i < fragment->uniforms.count; i++)
        ir_parameter(vertex, fragment->uniforms.items[i]->name,
                     fragment->uniforms.items[i]->type->count);
}

// Makes a vertex stage place the corners of tiles, and do its own work only for marked ones.
static void place_tiles(Program *vertex, const Program *fragment, const Pass *pass) {
    EACH (texture, fragment->textures)
        ir_texture(vertex, (*texture)->name);
    const Program *library = read_library(vertex->arena, "src/frame/tiles.wgsl");
    Function *tile_corner = ir_import(vertex, library, "tile_corner"), *setup = vertex->entry;
    vertex->entry = ir_function(vertex, "place", type_void(), NOWHERE);
    Node *corner = ir_global(vertex, "corner", type_float(2), nullptr);
    corner->carried = CARRIES_CORNER;

    // Clip space points up, where WebGPU's rows run down, and a canvas may have been turned.
    Origin rows = pass->target == CANVAS ? pass->program->origin : vertex->origin;
    Builder builder = ir_at_end(vertex, &vertex->entry->body);
    Node *args[] = {ir_find_named(&vertex->textures, TILE_MARKS),
                    ir_convert(&builder, TYPE_INT, ir_swizzle(&builder, vertex->position, "x")),
                    ir_int(vertex, pass->tiles.cells), ir_find_named(&vertex->uniforms, TILE_CELL),
                    ir_float(vertex, rows == ORIGIN_TOP_LEFT ? -1 : 1)};
    Node *found = ir_call(&builder, tile_corner, args, G_N_ELEMENTS(args));
    ir_store(&builder, corner, ir_swizzle(&builder, found, "xy"));
    Node *is_marked = IR(&builder, OP_LESS, ir_float(vertex, 0), ir_swizzle(&builder, found, "z"));
    Builder marked = ir_at_end(vertex, &ir_statement(&builder, OP_IF, is_marked)->body);
    ir_call(&marked, setup, nullptr, 0);
    ir_prune(vertex);
}

Stages pass_stages(Arena *arena, const Pass *pass, Language language) {
    Program *fragment = ir_copy_program(arena, pass->program);
    turn(fragment, pass, language == LANGUAGE_GLSL ? ORIGIN_BOTTOM_LEFT : ORIGIN_TOP_LEFT);
    drop_unused_uniforms(fragment);
    Program *vertex =
        pass->hoists ? hoist_steady(fragment) : hoist_nothing(arena, fragment->origin);

    // Only now, since hoisting would take the switches for the constants that they seem to be.
    if (pass->target == CANVAS)
        finish_results(fragment);
    if (pass->tiles.marks) {
        ir_parameter(fragment, TILE_CELL, 2);
        ir_texture(fragment, TILE_MARKS);
    }
    if (pass->hoists || pass->tiles.marks)
        share_uniforms(vertex, fragment);
    if (pass->tiles.marks)
        place_tiles(vertex, fragment, pass);
    return (Stages){vertex, fragment};
}

const char *write_stage(Arena *arena, const Program *stage, Language language, bool is_readable) {
    return write_shader(arena, stage,
                        (WriteOptions){.language = language,
                                       .for_page = true,
                                       .is_compact = !is_readable,
                                       .externals = SWITCHES});
}
