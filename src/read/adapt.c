#include "read/adapt.h"

#include "ir/passes.h"
#include "read/bind.h"
#include "read/texture.h"

static Node *premultiplied(Builder *builder, Node *color, Alpha alpha) {
    Node *zero = ir_float(builder->program, 0), *one = ir_float(builder->program, 1);
    if (alpha == ALPHA_IGNORED)
        return ir_construct(builder, color->type, IR_ARGS(ir_swizzle(builder, color, "xyz"), one));
    color = IR(builder, OP_CLAMP, color, zero, one);
    Node *cover = ir_swizzle(builder, color, "w");
    Node *light = IR(builder, OP_MULTIPLY, ir_swizzle(builder, color, "xyz"), cover);
    return ir_construct(builder, color->type, IR_ARGS(light, cover));
}

void adapt_alpha(Program *program, Alpha alpha) {
    if (alpha == ALPHA_PREMULTIPLIED)
        return;
    EACH_NODE_WITHIN (node, &program->entry->body) {
        if (node->op != OP_RETURN)
            continue;
        Builder builder = ir_before(program, node);
        node->args[0] = premultiplied(&builder, node->args[0], alpha);
    }
    program->is_opaque |= alpha == ALPHA_IGNORED;
    read_tidy(program);
}

// Counts a lookup's rows from the other edge.
static void turn_lookup(Program *program, Node *lookup) {
    Builder builder = ir_before(program, lookup);
    Node *at = lookup->args[1], *last = ir_float(program, 1);
    if (lookup->op == OP_FETCH) {
        Node *size = IR(&builder, OP_TEXTURE_SIZE, lookup->args[0], lookup->args[2]);
        last = IR(&builder, OP_SUBTRACT, ir_part(&builder, size, 1), ir_int(program, 1));
    }
    Node *x = ir_part(&builder, at, 0);
    Node *y = IR(&builder, OP_SUBTRACT, last, ir_part(&builder, at, 1));
    lookup->args[1] = ir_construct(&builder, at->type, IR_ARGS(x, y));
}

// A function may take its texture as an argument, so every lookup turns, and the images with them.
void adapt_origin(Program *program, Origin origin) {
    if (program->origin == origin)
        return;
    ir_set_origin(program, origin);
    EACH (function, program->functions) {
        EACH_NODE_WITHIN (node, &(*function)->body) {
            if (node->arg_count && node->args[0]->type == type_texture() && node->op != OP_CALL &&
                node->op != OP_TEXTURE_SIZE)
                turn_lookup(program, node);
        }
    }
    EACH (node, program->textures)
        (*node)->texture->bottom_up ^= true;
}

static Node *texel_here(Builder *builder, Node *texture) {
    Node *at = ir_convert(builder, TYPE_INT, builder->program->position);
    return IR(builder, OP_FETCH, texture, at, ir_int(builder->program, 0));
}

static void return_in_place_of(Program *program, const Function *function, Node *discard,
                               Node *is_discarded) {
    Builder builder = ir_before(program, discard);
    ir_store(&builder, is_discarded, ir_bool(program, true));
    bool has_result = function->result != type_void();
    ir_statement(&builder, OP_RETURN,
                 has_result ? ir_filled(program, function->result, 0) : nullptr);
    ir_remove(discard);
}

void adapt_discard(Program *program, TextureKind kind) {
    Node *is_discarded = ir_global(program, "is_discarded", type_scalar(TYPE_BOOL), nullptr);
    EACH (function, program->functions) {
        EACH_NODE_WITHIN (node, &(*function)->body) {
            if (node->op == OP_DISCARD)
                return_in_place_of(program, *function, node, is_discarded);
        }
    }

    Node *before = ir_texture(program, "step_before");
    texture_parse(program, before, "self nearest", nullptr);
    before->texture->kind = kind;
    EACH_NODE_WITHIN (node, &program->entry->body) {
        if (node->op != OP_RETURN)
            continue;
        Builder builder = ir_before(program, node);
        Node *kept = texel_here(&builder, before);
        node->args[0] =
            IR(&builder, OP_SELECT, node->args[0], kept, ir_load(&builder, is_discarded));
    }
    program->is_opaque = false;
}

// Whether the texture has mipmaps; or for a function's argument, whether any cube map does.
static bool may_have_mipmaps(const Program *program, const Node *cube) {
    EACH (node, program->textures) {
        const Texture *texture = (*node)->texture;
        if (texture->kind == TEXTURE_CUBE && texture->filter == FILTER_MIPMAP &&
            (cube == *node || cube->op == OP_ARGUMENT))
            return true;
    }
    return false;
}

void adapt_cube_levels(Program *program) {
    enum { TEXTURE, RAY, LEVEL };
    bool has_changed = false;
    EACH (function, program->functions) {
        EACH_NODE_WITHIN (node, &(*function)->body) {
            if (node->op == OP_CALL && g_strcmp0(node->callee->name, "cube_sample") == 0 &&
                source_is_built_in(node->callee->where.file->path) &&
                !may_have_mipmaps(program, node->args[TEXTURE])) {
                node->args[LEVEL] = ir_float(program, 0);
                has_changed = true;
            }
        }
    }
    if (has_changed)
        read_tidy(program);
}

void adapt_inputs(Program *program, Graph *graph, const char *size_variable) {
    static const Input SCALED[] = {INPUT_POINTER, INPUT_MOUSE, INPUT_VELOCITY, INPUT_PIXEL_RATIO};
    Arena *arena = graph->arena;
    for (size_t i = 0; i < G_N_ELEMENTS(SCALED); i++) {
        if (!ir_find_input(program, SCALED[i]))
            continue;
        const InputInfo *input = &INPUTS[SCALED[i]];
        Variable scaled = {arena_format(arena, "%s %s", size_variable, input->name), {}};
        for (int lane = 0; lane < input->lanes; lane++) {
            const Formula *ratio =
                FORMULA(arena, DIVIDE, formula_value(arena, size_variable, lane % 2),
                        formula_value(arena, INPUTS[INPUT_SIZE].name, lane % 2));
            scaled.lanes[lane] =
                FORMULA(arena, MULTIPLY, formula_value(arena, input->name, lane), ratio);
        }
        graph_define(graph, scaled);
        ir_input_to_parameter(program, SCALED[i], scaled.name);
    }
    ir_input_to_parameter(program, INPUT_SIZE, size_variable);
}

void adapt_picture_size(Program *program) {
    Node *size = ir_find_named(&program->uniforms, PICTURE_SIZE);
    if (!size)
        return;
    Node *input = ir_input(program, INPUT_SIZE);
    Node **replacements = NEW_ARRAY(program->arena, Node *, program->node_count);
    replacements[size->id] = input;
    ir_replace_uses(program, replacements, program->node_count);
    size->uniform->input = INPUT_SIZE; // so that it goes, as an input that nothing uses
    ir_drop_unused_inputs(program);
}

Program *program_showing(Arena *arena, Origin origin, const char *name, bool is_stretched) {
    Program *program = ir_program(arena, origin);
    Node *shown = ir_texture(program, name);
    *shown->texture =
        (Texture){.filter = is_stretched ? FILTER_LINEAR : FILTER_NEAREST, .wrap = WRAP_CLAMP};
    program->entry = ir_function(program, "main", type_float(4), NOWHERE);
    Builder builder = ir_at_end(program, &program->entry->body);
    Node *color = is_stretched ? IR(&builder, OP_SAMPLE_LEVEL, shown, bind_varying(&builder, 2),
                                    ir_float(program, 0))
                               : texel_here(&builder, shown);
    ir_statement(&builder, OP_RETURN, color);
    return program;
}
