#include "write/switches.h"

#include "ir/build.h"

constexpr int MOST_CASES = 16;

static bool ends_case(const Node *node) {
    return node->op == OP_BREAK && !node->next && node->block->owner->op == OP_CASE;
}

// A break before the end of its case has nothing to leave in a chain.
static bool can_chain(const Node *choice) {
    int cases = 0;
    EACH_NODE_WITHIN (node, &choice->body) {
        cases += node->block == &choice->body;
        if (node->op == OP_BREAK && ir_jump_target(node) == choice && !ends_case(node))
            return false;
    }
    return cases <= MOST_CASES;
}

static void move_case(Node *branch, Block *to) {
    while (branch->body.first) {
        Node *node = branch->body.first;
        bool is_needed = !ends_case(node);
        ir_remove(node);
        if (is_needed)
            ir_insert(to, nullptr, node);
    }
}

// The switch becomes an `if` that always holds, so that what follows it stays in place.
static void chain(Program *program, Node *choice) {
    Node *selector = choice->args[0], *otherwise = nullptr;
    Block cases = choice->body;
    choice->op = OP_IF;
    choice->args[0] = ir_bool(program, true);
    choice->body = (Block){.owner = choice};
    Block *rest = &choice->body;
    EACH_NODE (branch, &cases) {
        otherwise = branch->is_default ? branch : otherwise;
        if (branch->is_default)
            continue;
        Builder builder = ir_at_end(program, rest);
        Node *is_chosen = IR(&builder, OP_EQUAL, selector, branch->args[0]);
        for (int i = 1; i < branch->arg_count; i++)
            is_chosen =
                IR(&builder, OP_OR, is_chosen, IR(&builder, OP_EQUAL, selector, branch->args[i]));
        Node *link = ir_statement(&builder, OP_IF, is_chosen);
        move_case(branch, &link->body);
        rest = &link->tail;
    }
    if (otherwise)
        move_case(otherwise, rest);
}

void chain_switches(Program *program) {
    EACH (function, program->functions)
        EACH_NODE_WITHIN (node, &(*function)->body)
            if (node->op == OP_SWITCH && can_chain(node))
                chain(program, node);
}
