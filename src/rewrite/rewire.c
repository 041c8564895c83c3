#include "rewrite/rewire.h"

#include "ir/passes.h"

Node *rewire_position(Program *program) {
    Node *global = ir_global(program, "pixel", type_float(2), nullptr);
    EACH (function, program->functions) {
        EACH_NODE_WITHIN (node, &(*function)->body) {
            for (int i = 0; i < node->arg_count; i++) {
                if (node->args[i] == program->position) {
                    Builder builder = ir_before(program, node);
                    node->args[i] = ir_load(&builder, global);
                }
            }
        }
    }
    return global;
}

// The node changes in place, so that its uses need not.
static void rewire_quad(Program *program, Node *node, Node *cell) {
    Builder builder = ir_before(program, node);
    Node *distance = ir_swizzle(&builder, cell, node->op == OP_DERIVE_Y ? "y" : "x");
    Node **args = NEW_ARRAY(program->arena, Node *, 3);
    if (node->op == OP_SAMPLE) {
        Node *bias = node->arg_count > 2 ? node->args[2] : ir_float(program, 0);
        args[0] = node->args[0];
        args[1] = node->args[1];
        args[2] = IR(&builder, OP_SUBTRACT, bias, IR(&builder, OP_LOG2, distance));
        node->arg_count = 3;
    } else {
        args[0] = IR(&builder, node->op, node->args[0]);
        args[1] = distance;
        node->op = OP_DIVIDE;
        node->arg_count = 2;
    }
    node->args = args;
}

void rewire_derivatives(Program *program, Node *cell) {
    EACH (function, program->functions) {
        EACH_NODE_WITHIN (node, &(*function)->body) {
            if (op_uses_quad(node->op))
                rewire_quad(program, node, cell);
        }
    }
}
