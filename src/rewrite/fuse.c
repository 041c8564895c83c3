#include "rewrite/fuse.h"

#include "base/limits.h"
#include "ir/copy.h"
#include "ir/passes.h"
#include "read/read.h"
#include "rewrite/rewire.h"
#include "rewrite/textures.h"

// Passes that each look up several points of another multiply.
constexpr int MOST_CALLS = 64;

static bool is_picture_side(const Formula *side) {
    return side->op == FORMULA_VALUE && g_str_equal(side->name, INPUTS[INPUT_SIZE].name);
}

// Whether it needs nothing of the graph but its parameters and its reads.
static bool stands_alone(const Graph *graph, const Pass *pass) {
    EACH (node, pass->program->uniforms)
        if ((*node)->uniform->input == INPUT_PARAMETER &&
            !ir_find_named(&graph->parameters, (*node)->name))
            return false;
    const Target *target = &graph->targets.items[pass->target];
    return pass->target == CANVAS ||
           (is_picture_side(target->width) && is_picture_side(target->height));
}

// A copy with a function of that name, which takes a pixel. Its images are named after it too.
static Program *callable(Arena *arena, const Program *original, const char *name) {
    Program *program = ir_copy_program(arena, original);
    EACH (texture, program->textures)
        (*texture)->name = arena_format(arena, "%s %s", name, (*texture)->name);
    Node *pixel = rewire_position(program);
    Function *shade = ir_function(program, name, type_float(4), NOWHERE);
    Builder builder = ir_at_end(program, &shade->body);
    EACH (global, program->globals)
        ir_store(&builder, *global,
                 (*global)->arg_count ? (*global)->args[0]
                                      : ir_filled(program, (*global)->type, 0));
    ir_store(&builder, pixel, ir_argument(program, shade, "pixel", type_float(2), false));
    ir_statement(&builder, OP_RETURN, ir_call(&builder, program->entry, nullptr, 0));
    return program;
}

static int writer_of(const Graph *graph, int target) {
    int writer = 0;
    while (graph->passes.items[writer].target != target)
        writer++;
    return writer;
}

static Function *import_writer(Program *program, const Graph *graph, int target) {
    const Program *fused = graph_fuse(program->arena, graph, writer_of(graph, target));
    const char *name = arena_format(program->arena, "target %d", target);
    return fused && !ir_uses_op(fused, OP_DISCARD)
               ? ir_import(program, callable(program->arena, fused, name), name)
               : nullptr;
}

// At most how many times the pass and those under it are written out, as if no look-up were in a
// loop.
static double count_calls(Arena *arena, const Graph *graph, int last) {
    double *calls = NEW_ARRAY(arena, double, last + 1);
    for (int index = 0; index <= last; index++) {
        const Pass *pass = &graph->passes.items[index];
        double most = 0;
        for (int i = 0; i < pass->program->textures.count; i++)
            if (pass->reads[i].target != CANVAS)
                most = MAX(most, calls[writer_of(graph, pass->reads[i].target)]);
        calls[index] = 1;
        EACH (function, pass->program->functions)
            EACH_NODE_WITHIN (node, &(*function)->body)
                calls[index] += OPS[node->op].family == FAMILY_LOOKUP ? most : 0;
    }
    return calls[last];
}

static Node *stand_in(Program *program, Node *node, const Texture *texture, Function *shade,
                      Function *locate) {
    Builder builder = ir_before(program, node);
    Node *size = ir_input(program, INPUT_SIZE), *pixel;
    if (node->op == OP_TEXTURE_SIZE)
        return ir_convert(&builder, TYPE_INT, size);
    if (node->op == OP_FETCH)
        pixel = IR(&builder, OP_ADD, ir_convert(&builder, TYPE_FLOAT, node->args[1]),
                   ir_float(program, 0.5));
    else
        pixel = ir_call(&builder, locate,
                        IR_ARGS(node->args[1], size, ir_bool(program, texture->wrap == WRAP_REPEAT),
                                ir_bool(program, texture->wrap == WRAP_MIRROR),
                                ir_bool(program, texture->filter == FILTER_NEAREST)));
    return ir_call(&builder, shade, &pixel, 1);
}

// `shaders` has the function for each texture that is a target, by its id.
static bool replace_lookups(Program *program, FunctionList functions, Function *const *shaders) {
    const Program *library = read_library(program->arena, "src/rewrite/layers.wgsl");
    Function *locate = ir_import(program, library, "looked_up_pixel");
    locate->is_repair = true;
    int count = program->node_count;
    const Node **textures = textures_resolve(program->arena, program);
    Node **replacements = NEW_ARRAY(program->arena, Node *, count);
    EACH (function, functions) {
        EACH_NODE_WITHIN (node, &(*function)->body) {
            if (OPS[node->op].family != FAMILY_LOOKUP && node->op != OP_TEXTURE_SIZE)
                continue;
            const Node *texture = textures[node->args[0]->id];
            if (texture->op != OP_TEXTURE)
                return false;
            if (shaders[texture->id])
                replacements[node->id] =
                    stand_in(program, node, texture->texture, shaders[texture->id], locate);
        }
    }
    ir_replace_uses(program, replacements, count);
    return true;
}

const Program *graph_fuse(Arena *arena, const Graph *graph, int index) {
    const Pass *pass = &graph->passes.items[index];
    if (!stands_alone(graph, pass) || count_calls(arena, graph, index) > MOST_CALLS)
        return nullptr;
    if (!pass_reads_targets(pass))
        return pass->program;

    Program *program = ir_copy_program(arena, pass->program);
    FunctionList own = ir_call_order(arena, program);
    Function **shaders = NEW_ARRAY(arena, Function *, program->node_count);
    for (int i = 0; i < pass->program->textures.count; i++) {
        const Node *texture = program->textures.items[i];
        if (pass->reads[i].target == CANVAS)
            continue;
        if (texture->texture->filter == FILTER_MIPMAP)
            return nullptr;
        shaders[texture->id] = import_writer(program, graph, pass->reads[i].target);
        if (!shaders[texture->id])
            return nullptr;
    }
    g_autoptr(Log) quiet = scrim_log_new();
    if (!replace_lookups(program, own, shaders) || !ir_check_limits(program, quiet))
        return nullptr;
    ir_simplify(program);
    ir_prune(program);
    ir_drop_unused_inputs(program);
    return program->textures.count <= LIMIT_TEXTURES ? program : nullptr;
}
