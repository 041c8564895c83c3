// In `a + (a *= 2.)` or `vec2(a, a++)`, glslang reads the first `a` before the second changes it.
// Browsers' drivers read a variable only when the operation runs, and shaders count on that.
#include "read/glsl/order.h"

#include "ir/build.h"

typedef struct {
    Program *program;
    int count;      // of the nodes that were there at the start
    int *moments;   // of a load, when it was; of a variable, when it was last written
    bool *is_taken; // of a load: its value has been used, and so is fixed
    int now, last_call;
} Order;

// The load that a value is, or is some lanes of; or nullptr.
static Node *load_behind(const Order *order, Node *value) {
    while (value->op == OP_SWIZZLE && !value->is_place)
        value = value->args[0];
    return value->op == OP_LOAD && value->id < order->count ? value : nullptr;
}

static bool is_stale(const Order *order, const Node *load) {
    const Node *variable = ir_place_root(load->args[0]);
    int written =
        MAX(order->moments[variable->id], variable->op == OP_GLOBAL ? order->last_call : 0);
    return !order->is_taken[load->id] && written > order->moments[load->id];
}

static Node *read_again(Builder *builder, const Node *value) {
    if (value->op == OP_LOAD)
        return ir_load(builder, value->args[0]);
    return ir_lanes(builder, read_again(builder, value->args[0]), value->lanes, value->type->count);
}

static void visit(Order *order, Node *node) {
    order->now++;
    for (int i = 0; node->op != OP_SWIZZLE && i < node->arg_count; i++) {
        Node *load = load_behind(order, node->args[i]);
        if (load && op_is_pure(node->op) && is_stale(order, load)) {
            Builder builder = ir_before(order->program, node);
            node->args[i] = read_again(&builder, node->args[i]);
        } else if (load) {
            order->is_taken[load->id] = true;
        }
        if (node->args[i]->is_place && (node->op == OP_STORE || node->op == OP_CALL))
            order->moments[ir_place_root(node->args[i])->id] = order->now;
    }
    if (node->op == OP_LOAD)
        order->moments[node->id] = order->now;
    if (node->op == OP_CALL)
        order->last_call = order->now;
}

void read_variables_late(Program *program) {
    g_autoptr(Arena) arena = arena_new();
    int count = program->node_count;
    Order order = {program, count, NEW_ARRAY(arena, int, count),
                   .is_taken = NEW_ARRAY(arena, bool, count)};
    EACH (function, program->functions)
        EACH_NODE_WITHIN (node, &(*function)->body)
            visit(&order, node);
}
