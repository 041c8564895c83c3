// Local rewrites that a person would also make. ir_prune removes what they leave unused.
#include <math.h>

#include "ir/build.h"
#include "ir/fold.h"
#include "ir/passes.h"

typedef struct {
    Program *program;
    Node **replacements;
    int count;
} Simplifier;

static bool is_finite(const Node *constant) {
    for (int i = 0; i < constant->type->scalars; i++) {
        if (!isfinite(constant->numbers[i]))
            return false;
    }
    return true;
}

// The operand that holds a lane of a swizzle's or a vector construction's result, and its lane
// there.
static Node *lane_source(const Node *vector, int *lane) {
    if (vector->op == OP_SWIZZLE) {
        *lane = vector->lanes[*lane];
        return vector->args[0];
    }
    if (vector->arg_count == 1 && type_is_scalar(vector->args[0]->type)) {
        *lane = 0;
        return vector->args[0];
    }
    Node **operand = vector->args;
    for (; *lane >= (*operand)->type->count; operand++)
        *lane -= (*operand)->type->count;
    return *operand;
}

// Takes the lanes from further back, if they all come from one place.
static bool shorten_swizzle(Node *node) {
    const Node *vector = node->args[0];
    if (vector->name || (vector->op != OP_SWIZZLE && vector->op != OP_CONSTRUCT))
        return false;
    Node *source = nullptr, shorter = *node;
    for (int i = 0; i < node->type->count; i++) {
        Node *from = lane_source(vector, &shorter.lanes[i]);
        if (source && from != source)
            return false;
        source = from;
    }
    *node = shorter;
    node->args[0] = source;
    if (type_is_scalar(source->type))
        node->op = OP_CONSTRUCT;
    return node->op == OP_SWIZZLE;
}

static bool changes_nothing(const Node *node) {
    if ((node->op != OP_SWIZZLE && node->op != OP_CONSTRUCT) || node->args[0]->type != node->type)
        return false;
    for (int i = 0; node->op == OP_SWIZZLE && i < node->type->count; i++) {
        if (node->lanes[i] != i)
            return false;
    }
    return true;
}

// A field, item or column of something that was just put together from them.
static Node *constructed_part(const Node *node) {
    bool is_fixed =
        node->op == OP_MEMBER || (node->op == OP_INDEX && node->args[1]->op == OP_CONSTANT);
    const Node *whole = is_fixed ? node->args[0] : nullptr;
    if (!whole || whole->op != OP_CONSTRUCT || whole->name ||
        whole->arg_count != whole->type->count)
        return nullptr;
    if (node->op == OP_MEMBER)
        return whole->args[node->field];
    return whole->args[(int)CLAMP(node->args[1]->numbers[0], 0, whole->arg_count - 1)];
}

static Node *simpler_value(Program *program, Node *node) {
    while (node->op == OP_SWIZZLE && shorten_swizzle(node))
        continue;
    if (changes_nothing(node))
        return node->args[0];
    Node *constant = ir_fold(program, node);
    if (!constant || !is_finite(constant))
        return constructed_part(node);
    constant->name = node->name;
    return constant;
}

static bool is_constant_branch(const Node *node) {
    if (node->op != OP_IF || node->args[0]->op != OP_CONSTANT)
        return false;
    // A loop's tail may only break under an `if`.
    const Node *owner = node->block->owner;
    return !(owner && owner->op == OP_LOOP && node == owner->tail.last &&
             node->args[0]->numbers[0]);
}

// Puts the branch that is taken right after the `if`.
static void open_branch(Node *node) {
    Block *taken = node->args[0]->numbers[0] ? &node->body : &node->tail;
    Node *after = node->next;
    while (taken->first) {
        Node *moved = taken->first;
        ir_remove(moved);
        ir_insert(node->block, after, moved);
    }
}

static void simplify_block(Simplifier *simplifier, Block *block) {
    EACH_NODE (node, block) {
        ir_replace_operands(node, simplifier->replacements, simplifier->count);
        if (is_constant_branch(node)) {
            open_branch(node);
            ir_remove(node);
        } else if (op_is_jump(node->op)) {
            node->next = nullptr;
            block->last = node;
        } else if ((simplifier->replacements[node->id] =
                        simpler_value(simplifier->program, node))) {
            ir_remove(node);
        } else {
            simplify_block(simplifier, &node->body);
            simplify_block(simplifier, &node->tail);
        }
    }
}

void ir_simplify(Program *program) {
    g_autofree Node **replacements = g_new0(Node *, program->node_count);
    Simplifier simplifier = {program, replacements, program->node_count};
    EACH (function, program->functions)
        simplify_block(&simplifier, &(*function)->body);
}
