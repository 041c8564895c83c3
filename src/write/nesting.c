// The rest of a chain moves behind its first `if`, and a flag says whether control got that far.
#include "write/nesting.h"

#include "ir/build.h"

// Two levels each, when they stand in blocks of their own.
constexpr int LONGEST_CHAIN = 40;

static bool is_within(const Node *node, const Node *outer) {
    while (node && node != outer)
        node = node->block ? node->block->owner : nullptr;
    return node != nullptr;
}

// Whether the block uses nothing that is declared on the way to it from `first`.
static bool stands_alone(const Block *block, const Node *first) {
    EACH_NODE_WITHIN (node, block)
        for (int i = 0; i < node->arg_count; i++)
            if (is_within(node->args[i], first) && !is_within(node->args[i], block->owner))
                return false;
    return true;
}

// The arm that ends in the next `if` of the chain, or nullptr.
static Block *next_link(Node *branch) {
    if (branch->tail.last && branch->tail.last->op == OP_IF)
        return &branch->tail;
    return branch->body.last && branch->body.last->op == OP_IF ? &branch->body : nullptr;
}

static void cut_chain(Program *program, Node *first) {
    Block *rest = next_link(first);
    for (int length = 1; rest && length < LONGEST_CHAIN; length++)
        rest = next_link(rest->last);
    if (!rest || !stands_alone(rest, first))
        return;

    Builder before = ir_before(program, first), after = ir_after(program, first);
    Node *flag = ir_local(&before, "undecided", type_scalar(TYPE_BOOL), nullptr);
    Node *second = ir_statement(&after, OP_IF, ir_load(&after, flag));
    while (rest->first) {
        Node *node = rest->first;
        ir_remove(node);
        ir_insert(&second->body, nullptr, node);
    }
    Builder inside = ir_at_end(program, rest);
    ir_store(&inside, flag, ir_bool(program, true));
}

void shorten_chains(Program *program) {
    EACH (function, program->functions)
        EACH_NODE_WITHIN (node, &(*function)->body)
            if (node->op == OP_IF)
                cut_chain(program, node);
}
