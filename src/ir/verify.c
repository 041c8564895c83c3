// Checks the rules of ir.h and ops.def.
#include "ir/build.h"
#include "ir/passes.h"

typedef struct {
    const Program *program;
    const Function *function;
    const Node **visible; // by id
    const char *problem;
} Verifier;

static bool is_integer(const Type *type) {
    return type->kind == TYPE_INT || type->kind == TYPE_UINT;
}

static bool construct_fits(const Node *node) {
    const Type *type = node->type;
    bool as_parts = node->arg_count == type->count && !type_is_scalar(type), as_numbers = true;
    int scalars = 0;
    for (int i = 0; i < node->arg_count; i++) {
        const Type *part = node->args[i]->type;
        as_parts = as_parts && part == type_part(type, i);
        as_numbers &=
            part->scalar == type->scalar &&
            (type_is_scalar(part) || (part->kind == TYPE_VECTOR && type->kind == TYPE_VECTOR));
        scalars += part->scalars;
    }
    return as_parts || (as_numbers &&
                        (scalars == type->scalars || (scalars == 1 && type->kind == TYPE_VECTOR)));
}

static bool swizzle_fits(const Node *node, const Type *vector) {
    for (int i = 0; i < node->type->count; i++) {
        if (node->lanes[i] < 0 || node->lanes[i] >= vector->count)
            return false;
    }
    return vector->kind == TYPE_VECTOR && vector->scalar == node->type->scalar;
}

static bool call_fits(const Node *node) {
    const NodeList *arguments = &node->callee->arguments;
    if (node->arg_count != arguments->count || node->type != node->callee->result)
        return false;
    for (int i = 0; i < node->arg_count; i++) {
        if (node->args[i]->type != arguments->items[i]->type ||
            node->args[i]->is_place != arguments->items[i]->is_place)
            return false;
    }
    return true;
}

static bool case_fits(const Node *node) {
    for (int i = 0; i < node->arg_count; i++) {
        if (node->args[i]->op != OP_CONSTANT ||
            node->args[i]->type != node->block->owner->args[0]->type)
            return false;
    }
    return node->arg_count || node->is_default;
}

static bool types_fit(const Verifier *verifier, const Node *node) {
    const Type *first = node->arg_count ? node->args[0]->type : type_void();
    switch (node->op) {
    case OP_LOCAL: return node->arg_count == 0 || first == node->type;
    case OP_STORE: return first == node->args[1]->type;
    case OP_CALL: return call_fits(node);
    case OP_IF: return first->kind == TYPE_BOOL;
    case OP_SWITCH: return is_integer(first);
    case OP_CASE: return case_fits(node);
    case OP_RETURN: return first == verifier->function->result;
    case OP_BREAK:
    case OP_CONTINUE: return ir_jump_target(node) != nullptr;
    case OP_LOOP:
    case OP_DISCARD: return true;
    case OP_LOAD: return first == node->type;
    case OP_MEMBER:
        return first->kind == TYPE_STRUCT && node->field < first->count &&
               type_part(first, node->field) == node->type;
    case OP_INDEX: return first->element == node->type && is_integer(node->args[1]->type);
    case OP_SWIZZLE: return swizzle_fits(node, first);
    case OP_CONSTRUCT: return construct_fits(node);
    case OP_CONVERT:
    case OP_BITCAST: return type_is_scalar_or_vector(first) && first->count == node->type->count;
    default: return ir_result(node->op, node->args, node->arg_count) == node->type;
    }
}

static bool wants_place(const Node *node, int operand) {
    if (node->op == OP_CALL)
        return node->args[operand]->is_place; // call_fits looks at these
    return operand == 0 && (node->op == OP_LOAD || node->op == OP_STORE ||
                            (node->is_place && node->op != OP_LOCAL));
}

static bool leaves_tail_wrongly(const Node *jump) {
    const Node *target =
        jump->op == OP_BREAK || jump->op == OP_CONTINUE ? ir_jump_target(jump) : nullptr;
    for (const Node *inner = jump; inner != target && inner->block->owner;
         inner = inner->block->owner) {
        const Node *owner = inner->block->owner;
        if (owner->op == OP_LOOP && inner->block == &owner->tail)
            return jump->op != OP_BREAK || inner->op != OP_IF || inner->next || inner->tail.first ||
                   inner->body.first != jump;
    }
    return false;
}

static const char *node_problem(const Verifier *verifier, const Node *node) {
    if (OPS[node->op].shape == SHAPE_LEAF)
        return "is a leaf, yet stands in a block";
    if (OPS[node->op].operands >= 0 && node->arg_count != OPS[node->op].operands)
        return "has the wrong number of operands";
    for (int i = 0; i < node->arg_count; i++) {
        const Node *operand = node->args[i];
        if (operand->op != OP_CONSTANT && verifier->visible[operand->id] != operand)
            return "uses a node that it cannot see";
        if (operand->is_place != wants_place(node, i))
            return "mixes up a place and a value";
    }
    const Node *owner = node->block->owner;
    if ((node->op == OP_CASE) != (owner && owner->op == OP_SWITCH))
        return "is a case outside a switch, or the reverse";
    if (!types_fit(verifier, node))
        return "does not fit its operands";
    if (op_is_jump(node->op) && node->next)
        return "is not last in its block";
    if (op_is_jump(node->op) && node->op != OP_DISCARD && leaves_tail_wrongly(node))
        return "leaves a loop's tail";
    return nullptr;
}

static void verify_block(Verifier *verifier, const Block *block) {
    EACH_NODE (node, block) {
        const char *problem =
            node->block == block ? node_problem(verifier, node) : "is in two blocks";
        if (problem) {
            verifier->problem = arena_format(
                verifier->program->arena, "%s %%%d, from line %d of %s, %s", OPS[node->op].name,
                node->id, node->where.line, verifier->function->name, problem);
        }
        if (!verifier->problem)
            verify_block(verifier, &node->body);
        if (!verifier->problem)
            verify_block(verifier, &node->tail);
        if (verifier->problem)
            return;
        verifier->visible[node->id] = node;
    }
    EACH_NODE (node, block)
        verifier->visible[node->id] = nullptr;
}

static void set_visible(Verifier *verifier, NodeList nodes, bool is_visible) {
    EACH (node, nodes)
        verifier->visible[(*node)->id] = is_visible ? *node : nullptr;
}

const char *ir_verify(const Program *program) {
    if (program->fault)
        return program->fault;
    g_autofree const Node **visible = g_new0(const Node *, program->node_count);
    Verifier verifier = {.program = program, .visible = visible};
    visible[program->position->id] = program->position;
    set_visible(&verifier, program->uniforms, true);
    set_visible(&verifier, program->textures, true);
    set_visible(&verifier, program->globals, true);

    EACH (item, program->functions) {
        const Function *function = verifier.function = *item;
        set_visible(&verifier, function->arguments, true);
        verify_block(&verifier, &function->body);
        set_visible(&verifier, function->arguments, false);
        if (verifier.problem)
            return verifier.problem;
        if (function->result != type_void() && ir_falls_through(&function->body))
            return arena_format(program->arena, "%s does not return on every path", function->name);
    }
    const Function *entry = program->entry;
    if (entry && ((entry->result != type_float(4) && entry->result != type_void()) ||
                  entry->arguments.count))
        return "the entry takes something, or returns something other than a vec4";
    return nullptr;
}
