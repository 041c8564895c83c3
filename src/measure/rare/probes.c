#include "measure/rare/probes.h"

#include "ir/build.h"

constexpr int MOST_TURNS = 1 << 15;

// How far from rest a float is when its term counts as active.
constexpr double AWAY = 1.0 / 64;

// The node becomes a choice between a copy of itself and its rest, so its users need not change.
static void mute_result(Builder *builder, const Term *term, Node *is_muted) {
    Node *node = term->node;
    Node *args[] = {ir_node(builder, node->op, node->type, node->args, node->arg_count), term->rest,
                    is_muted};
    node->op = OP_SELECT;
    node->args = arena_copy(builder->program->arena, args, sizeof args);
    node->arg_count = G_N_ELEMENTS(args);
}

// Bounds follow this better: they see that the operand cannot win.
static void mute_operand(Builder *builder, const Term *term, Node *is_muted) {
    Node **operand = &term->node->args[term->operand];
    if (term->node->op == OP_SWITCH)
        is_muted = IR(builder, OP_AND, is_muted, IR(builder, OP_EQUAL, *operand, term->rest));
    Node *far = ir_filled(builder->program, (*operand)->type, term->far);
    *operand = IR(builder, OP_SELECT, *operand, far, is_muted);
}

const Node *probe_by_muting(Terms *terms) {
    Program *program = terms->program;
    Node *muted = ir_parameter(program, "muted term", 1);
    for (int i = 0; i < terms->list.count; i++) {
        const Term *term = &terms->list.items[i];
        Builder builder = ir_before(program, term->node);
        Node *is_muted = IR(&builder, OP_EQUAL, muted, ir_float(program, i + 1));
        (term->operand < 0 ? mute_result : mute_operand)(&builder, term, is_muted);
    }
    return muted;
}

void probe_limit_loops(Program *program) {
    Node *turns = ir_global(program, "turns", type_scalar(TYPE_INT), nullptr);
    EACH (function, program->functions) {
        EACH_NODE_WITHIN (node, &(*function)->body) {
            if (node->op != OP_LOOP)
                continue;
            Builder builder = ir_at_start(program, &node->body);
            Node *count = IR(&builder, OP_ADD, ir_load(&builder, turns), ir_int(program, 1));
            ir_store(&builder, turns, count);
            Node *is_over = IR(&builder, OP_GREATER, count, ir_int(program, MOST_TURNS));
            Builder inside = ir_at_end(program, &ir_statement(&builder, OP_IF, is_over)->body);
            ir_statement(&inside, OP_BREAK, nullptr);
        }
    }
}

static Node *is_active(Builder *builder, const Term *term) {
    Node *node = term->node;
    if (node->op == OP_SWITCH)
        return IR(builder, OP_EQUAL, node->args[0], term->rest);
    if (node->type->scalar != TYPE_FLOAT || term->operand >= 0)
        return IR(builder, OP_ANY, IR(builder, OP_NOT_EQUAL, node, term->rest));
    Node *distance = IR(builder, OP_ABS, IR(builder, OP_SUBTRACT, node, term->rest));
    return IR(builder, OP_ANY, IR(builder, OP_GREATER, distance, ir_float(builder->program, AWAY)));
}

void probe_by_watching(Terms *terms, const int *indices, int count) {
    Program *program = terms->program;
    Node *lanes[4];
    for (int i = 0; i < 4; i++)
        lanes[i] = ir_global(program, "flags", type_scalar(TYPE_INT), nullptr);
    for (int i = 0; i < count; i++) {
        const Term *term = &terms->list.items[indices[i]];
        Builder builder = (term->node->op == OP_SWITCH ? ir_before : ir_after)(program, term->node);
        Node *flag = IR(&builder, OP_SELECT, ir_int(program, 0),
                        ir_int(program, 1 << i % FLAGS_IN_LANE), is_active(&builder, term));
        Node *flags = lanes[i / FLAGS_IN_LANE];
        ir_store(&builder, flags, IR(&builder, OP_BIT_OR, ir_load(&builder, flags), flag));
    }

    Function *drawing = program->entry;
    program->entry = ir_function(program, "watch", drawing->result, drawing->where);
    program->is_opaque = false;
    Builder builder = ir_at_end(program, &program->entry->body);
    ir_call(&builder, drawing, nullptr, 0);
    for (int i = 0; i < 4; i++)
        lanes[i] = ir_convert(&builder, TYPE_FLOAT, ir_load(&builder, lanes[i]));
    ir_statement(&builder, OP_RETURN, ir_construct(&builder, drawing->result, lanes, 4));
}
