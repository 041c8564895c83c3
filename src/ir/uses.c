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

bool ir_uses_input(const Program *program, Input input) {
    const Node *uniform = ir_find_input(program, input);
    return uniform && ir_uses_leaf(program, uniform);
}

bool ir_follows_theme(const Program *program) {
    EACH (node, program->uniforms) {
        for (int lane = 0; lane < (*node)->type->count; lane++) {
            if ((*node)->uniform->light[lane] != (*node)->uniform->dark[lane])
                return true;
        }
    }
    return ir_uses_input(program, INPUT_DARK);
}

bool ir_hides_backdrop(const Program *program) {
    return program->is_opaque && !ir_uses_op(program, OP_DISCARD);
}

void ir_input_to_parameter(Program *program, Input input, const char *name) {
    Node *old = ir_find_input(program, input);
    if (!old)
        return;
    Node *parameter = nullptr;
    EACH (node, program->uniforms)
        if ((*node)->uniform->input == INPUT_PARAMETER && g_str_equal((*node)->name, name))
            parameter = *node;
    if (!parameter) {
        old->name = name;
        *old->uniform = (Uniform){.declared = TYPE_FLOAT};
        return;
    }
    Node **replacements = NEW_ARRAY(program->arena, Node *, program->node_count);
    replacements[old->id] = parameter;
    ir_replace_uses(program, replacements, program->node_count);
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

bool ir_uses_quads(const Program *program) {
    for (Op op = 0; op < OP_COUNT; op++)
        if (op_uses_quad(op) && ir_uses_op(program, op))
            return true;
    return false;
}
