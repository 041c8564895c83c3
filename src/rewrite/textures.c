#include "rewrite/textures.h"

#include "ir/copy.h"
#include "ir/passes.h"

static void note_arguments(const Node **textures, const Node *call) {
    for (int i = 0; i < call->arg_count; i++) {
        const Node *argument = call->callee->arguments.items[i];
        const Node *given = textures[call->args[i]->id], *before = textures[argument->id];
        textures[argument->id] = !before || before == given ? given : argument;
    }
}

const Node **textures_resolve(Arena *arena, const Program *program) {
    const Node **textures = NEW_ARRAY(arena, const Node *, program->node_count);
    EACH (texture, program->textures)
        textures[(*texture)->id] = *texture;
    FunctionList reached = ir_call_order(arena, program);
    for (int caller = reached.count - 1; caller >= 0; caller--)
        EACH_NODE_WITHIN (node, &reached.items[caller]->body)
            if (node->op == OP_CALL)
                note_arguments(textures, node);
    return textures;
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
    const Node **textures = textures_resolve(arena, program);
    Node **sizes = NEW_ARRAY(arena, Node *, count);
    FunctionList reached = ir_call_order(arena, program);
    EACH (function, reached)
        EACH_NODE_WITHIN (node, &(*function)->body)
            if (node->op == OP_TEXTURE_SIZE)
                sizes[node->id] = size_of(program, textures[node->args[0]->id], node->args[1]);
    ir_replace_uses(program, sizes, count);
    ir_simplify(program);
    ir_prune(program);
    return program;
}
