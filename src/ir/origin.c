// Turns a program upside down, for a language that counts from the other corner.
#include "ir/build.h"
#include "ir/passes.h"

enum { FLIP_POSITION, FLIP_POINTER, FLIP_MOUSE, FLIP_VELOCITY, FLIP_COUNT };

static Node *height(Builder *builder) {
    return ir_swizzle(builder, ir_input(builder->program, INPUT_SIZE), "y");
}

static Node *flip_point(Builder *builder, Node *point) {
    Node *x = ir_swizzle(builder, point, "x"), *whole = height(builder);
    Node *y = IR(builder, OP_SUBTRACT, whole, ir_swizzle(builder, point, "y"));
    return ir_construct(builder, type_float(2), IR_ARGS(x, y));
}

// The signs carry the state of the button, and zero stays zero.
static Node *flip_mouse(Builder *builder, Node *mouse) {
    Node *xs = ir_swizzle(builder, mouse, "xz");
    Node *signs = IR(builder, OP_SIGN, ir_swizzle(builder, mouse, "yw")), *whole = height(builder);
    Node *sizes =
        IR(builder, OP_SUBTRACT, whole, IR(builder, OP_ABS, ir_swizzle(builder, mouse, "yw")));
    Node *ys = IR(builder, OP_MULTIPLY, signs, sizes);
    return ir_swizzle(builder, ir_construct(builder, type_float(4), IR_ARGS(xs, ys)), "xzyw");
}

static Node *flip_velocity(Builder *builder, Node *velocity) {
    Node *signs = ir_constant(builder->program, type_float(2), (double[]){1, -1});
    return IR(builder, OP_MULTIPLY, velocity, signs);
}

// Makes `node` the negation of a new node that does its work, so that its uses need no change.
static void negate_in_place(Program *program, Node *node) {
    Builder builder = ir_before(program, node);
    node->args[0] = ir_apply(&builder, node->op, node->args, 1);
    node->op = OP_NEGATE;
}

static void flip_function(Program *program, Function *function, Node *const leaves[FLIP_COUNT]) {
    static const char *const NAMES[FLIP_COUNT] = {"pixel", "pointer", "mouse", "velocity"};
    static Node *(*const FLIPS[FLIP_COUNT])(Builder *, Node *) = {flip_point, flip_point,
                                                                  flip_mouse, flip_velocity};
    Node *flipped[FLIP_COUNT] = {};
    Builder start = ir_at_start(program, &function->body);
    EACH_NODE_WITHIN (node, &function->body) {
        for (int i = 0; i < node->arg_count; i++) {
            for (int leaf = 0; leaf < FLIP_COUNT; leaf++) {
                if (node->args[i] != leaves[leaf])
                    continue;
                if (!flipped[leaf]) {
                    flipped[leaf] = FLIPS[leaf](&start, leaves[leaf]);
                    flipped[leaf]->name = NAMES[leaf];
                }
                node->args[i] = flipped[leaf];
            }
        }
        if (node->op == OP_DERIVE_Y)
            negate_in_place(program, node);
    }
}

void ir_set_origin(Program *program, Origin origin) {
    if (program->origin == origin)
        return;
    program->origin = origin;
    Node *leaves[FLIP_COUNT] = {program->position, ir_find_input(program, INPUT_POINTER),
                                ir_find_input(program, INPUT_MOUSE),
                                ir_find_input(program, INPUT_VELOCITY)};
    EACH (function, program->functions)
        flip_function(program, *function, leaves);
}
