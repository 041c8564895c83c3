// Finding and replacing the uses of a node.
#include "ir/passes.h"

void ir_replace_operands(Node *node, Node *const *replacements, int count) {
    for (int i = 0; i < node->arg_count; i++) {
        while (node->args[i]->id < count && replacements[node->args[i]->id])
            node->args[i] = replacements[node->args[i]->id];
    }
}

void ir_replace_uses(Program *program, Node *const *replacements, int count) {
    EACH (function, program->functions) {
        EACH_NODE_WITHIN (node, &(*function)->body)
            ir_replace_operands(node, replacements, count);
    }
}

bool ir_uses_op(const Program *program, Op op) {
    EACH (function, program->functions) {
        EACH_NODE_WITHIN (node, &(*function)->body) {
            if (node->op == op)
                return true;
        }
    }
    return false;
}

bool ir_uses_leaf(const Program *program, const Node *leaf) {
    EACH (function, program->functions) {
        EACH_NODE_WITHIN (node, &(*function)->body) {
            for (int i = 0; i < node->arg_count; i++) {
                if (node->args[i] == leaf)
                    return true;
            }
        }
    }
    return false;
}

static void drop_unused(const Program *program, NodeList *leaves) {
    int kept = 0;
    EACH (item, *leaves) {
        Node *leaf = *item;
        if ((leaf->op == OP_UNIFORM && leaf->uniform->input == INPUT_PARAMETER) ||
            ir_uses_leaf(program, leaf))
            leaves->items[kept++] = leaf;
    }
    leaves->count = kept;
}

void ir_drop_unused_inputs(Program *program) {
    drop_unused(program, &program->uniforms);
    drop_unused(program, &program->textures);
}
