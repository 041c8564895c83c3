#include "rewrite/image_sizes.h"

#include "ir/copy.h"
#include "ir/passes.h"

// `textures` has, by id, the one that an argument always stands for, or the argument itself.
static const Node *texture_of(const Node *const *textures, const Node *node) {
    return node->op == OP_ARGUMENT && textures[node->id] ? textures[node->id] : node;
}

static void note_arguments(const Node **textures, const Node *call) {
    for (int i = 0; i < call->arg_count; i++) {
        const Node *argument = call->callee->arguments.items[i];
        const Node *given = texture_of(textures, call->args[i]), *before = textures[argument->id];
        textures[argument->id] = !before || before == given ? given : argument;
    }
}

static Node *size_of(Program *program, const Node *texture, const Node *level) {
    if (texture->op != OP_TEXTURE || level->op != OP_CONSTANT || level->numbers[0] != 0)
        return nullptr;
    Image image = texture->texture->image;
    return ir_constant(program, type_vector(TYPE_INT, 2),
                       (double[]){MAX(image.width, 1), MAX(image.height, 1)});
}

Program *fold_image_sizes(Arena *arena, const Program *original) {
    Program *program = ir_copy_program(arena, original);
    int count = program->node_count;
    const Node **textures = NEW_ARRAY(arena, const Node *, count);
    Node **sizes = NEW_ARRAY(arena, Node *, count);
    FunctionList reached = ir_call_order(arena, program);
    for (int caller = reached.count - 1; caller >= 0; caller--) {
        EACH_NODE_WITHIN (node, &reached.items[caller]->body) {
            if (node->op == OP_CALL)
                note_arguments(textures, node);
            if (node->op == OP_TEXTURE_SIZE)
                sizes[node->id] =
                    size_of(program, texture_of(textures, node->args[0]), node->args[1]);
        }
    }
    ir_replace_uses(program, sizes, count);
    ir_simplify(program);
    ir_prune(program);
    return program;
}
