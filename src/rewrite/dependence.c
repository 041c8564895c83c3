#include "rewrite/dependence.h"

#include "ir/copy.h"
#include "ir/passes.h"

constexpr int MOST_STATEMENTS = 3000;

// What some statements touch, with all that they call.
typedef struct {
    GHashTable *read, *written; // of variables
    unsigned reads;
} Touch;

typedef struct {
    Arena *arena;
    Program *program;
    Touch *functions; // by function id
} Survey;

static bool returns_early(const Function *function) {
    EACH_NODE_WITHIN (node, &function->body) {
        if (node->op == OP_RETURN && node != function->body.last)
            return true;
    }
    return function->result != type_void() && function->body.last->op != OP_RETURN;
}

static int *count_call_sites(Arena *arena, const Program *program) {
    int *sites = NEW_ARRAY(arena, int, program->function_count);
    FunctionList reached = ir_call_order(arena, program);
    EACH (function, reached) {
        EACH_NODE_WITHIN (node, &(*function)->body) {
            if (node->op == OP_CALL)
                sites[node->callee->id]++;
        }
    }
    return sites;
}

// Moves the callee's body in after the call.
static void open_call(Node *call, Node **replacements) {
    Block *body = &call->callee->body;
    for (int i = 0; i < call->arg_count; i++)
        replacements[call->callee->arguments.items[i]->id] = call->args[i];
    Node *after = call->next;
    while (body->first) {
        Node *moved = body->first;
        ir_remove(moved);
        if (moved->op != OP_RETURN)
            ir_insert(call->block, after, moved);
        else if (moved->arg_count)
            replacements[call->id] = moved->args[0];
    }
    ir_remove(call);
}

// Only functions with one caller are opened, so that no text is repeated.
static void open_calls(Arena *arena, Program *program) {
    const int *call_sites = count_call_sites(arena, program);
    Node **replacements = NEW_ARRAY(arena, Node *, program->node_count);
    EACH_NODE (node, &program->entry->body) {
        if (node->op == OP_CALL && call_sites[node->callee->id] == 1 &&
            !returns_early(node->callee))
            open_call(node, replacements);
    }
    ir_replace_uses(program, replacements, program->node_count);
}

static unsigned leaf_flags(const Node *leaf) {
    static const bool IS_STILL[INPUT_COUNT] = {[INPUT_PARAMETER] = true,
                                               [INPUT_SIZE] = true,
                                               [INPUT_DARK] = true,
                                               [INPUT_PIXEL_RATIO] = true};
    if (leaf->op == OP_POSITION)
        return ON_POSITION;
    return leaf->op == OP_UNIFORM && !IS_STILL[leaf->uniform->input] ? ON_MOTION : 0;
}

static void add_globals(GHashTable *to, GHashTable *from) {
    GHashTableIter all;
    gpointer variable;
    for (g_hash_table_iter_init(&all, from); g_hash_table_iter_next(&all, &variable, nullptr);) {
        if (((Node *)variable)->op == OP_GLOBAL)
            g_hash_table_add(to, variable);
    }
}

static void touch_block(const Survey *survey, const Block *block, Touch *touch);

// A write that may leave some of the old contents also counts as a read.
static void touch_node(const Survey *survey, const Node *node, Touch *touch) {
    bool accesses = node->op == OP_LOAD || node->op == OP_STORE || node->op == OP_CALL;
    for (int i = 0; i < node->arg_count; i++) {
        touch->reads |= leaf_flags(node->args[i]);
        if (!accesses || !node->args[i]->is_place)
            continue;
        Node *variable = ir_place_root(node->args[i]);
        if (node->op != OP_LOAD)
            g_hash_table_add(touch->written, variable);
        if (node->op != OP_STORE || node->args[0] != variable ||
            node->block != &survey->program->entry->body)
            g_hash_table_add(touch->read, variable);
    }
    if (node->op == OP_CALL) {
        const Touch *callee = &survey->functions[node->callee->id];
        add_globals(touch->read, callee->read);
        add_globals(touch->written, callee->written);
        touch->reads |= callee->reads;
    }
    touch_block(survey, &node->body, touch);
    touch_block(survey, &node->tail, touch);
}

static void touch_block(const Survey *survey, const Block *block, Touch *touch) {
    EACH_NODE (node, block)
        touch_node(survey, node, touch);
}

static Touch no_touch(Arena *arena) {
    return (Touch){.read = arena_pointer_table(arena), .written = arena_pointer_table(arena)};
}

static void touch_functions(Survey *survey) {
    FunctionList reached = ir_call_order(survey->arena, survey->program);
    EACH (function, reached) {
        Touch *touch = &survey->functions[(*function)->id];
        *touch = no_touch(survey->arena);
        touch_block(survey, &(*function)->body, touch);
    }
}

// The globals and the entry's own locals, in an order that does not depend on addresses.
static NodeList entry_variables(Arena *arena, const Program *program) {
    NodeList variables = {};
    EACH (global, program->globals)
        PUSH(arena, variables, *global);
    EACH_NODE (node, &program->entry->body) {
        if (node->op == OP_LOCAL)
            PUSH(arena, variables, node);
    }
    return variables;
}

static bool holds_floats(const Node *node) {
    return node->type->scalar == TYPE_FLOAT && type_is_scalar_or_vector(node->type);
}

// Gives every state of a variable a value that can be cut: the one stored whole into it.
static void expose_values(const Survey *survey) {
    Program *program = survey->program;
    NodeList variables = entry_variables(survey->arena, program);
    for (Node *node = program->entry->body.first, *next; node; node = next) {
        next = node->next;
        Builder builder = ir_after(program, node);
        if (node->op == OP_LOCAL && node->arg_count) {
            ir_store(&builder, node, node->args[0]);
            node->arg_count = 0;
        }
        g_autoptr(Arena) arena = arena_new();
        Touch touch = no_touch(arena);
        touch_node(survey, node, &touch);
        EACH (variable, variables) {
            if (holds_floats(*variable) && g_hash_table_contains(touch.written, *variable) &&
                g_hash_table_contains(touch.read, *variable))
                ir_store(&builder, *variable, ir_load(&builder, *variable));
        }
    }
}

// `places` has one more than the index of each statement, by node id.
static void need_operands(Arena *arena, const Node *node, const int *places, Statement *statement) {
    for (int i = 0; i < node->arg_count; i++) {
        if (places[node->args[i]->id])
            PUSH(arena, statement->needs, places[node->args[i]->id] - 1);
    }
    EACH_NODE (inner, &node->body)
        need_operands(arena, inner, places, statement);
    EACH_NODE (inner, &node->tail)
        need_operands(arena, inner, places, statement);
}

static void find_statements(const Survey *survey, Arena *arena, Dependences *dependences) {
    const Program *program = survey->program;
    NodeList variables = entry_variables(survey->arena, program);
    int *places = NEW_ARRAY(survey->arena, int, program->node_count);
    int *last_writers = NEW_ARRAY(survey->arena, int, program->node_count);
    EACH_NODE (node, &program->entry->body) {
        g_autoptr(Arena) scratch = arena_new();
        Touch touch = no_touch(scratch);
        touch_node(survey, node, &touch);
        Statement statement = {.node = node, .reads = touch.reads, .depends = touch.reads};
        statement.writes = g_hash_table_size(touch.written);
        need_operands(arena, node, places, &statement);
        places[node->id] = dependences->statements.count + 1;
        EACH (variable, variables) {
            int *writer = &last_writers[(*variable)->id];
            if (*writer && g_hash_table_contains(touch.read, *variable))
                PUSH(arena, statement.needs, *writer - 1);
            if (g_hash_table_contains(touch.written, *variable))
                *writer = places[node->id];
        }
        EACH (need, statement.needs)
            statement.depends |= dependences->statements.items[*need].depends;
        PUSH(arena, dependences->statements, statement);
    }
}

static int count_statements(const Block *block) {
    int count = 0;
    EACH_NODE (node, block)
        count++;
    return count;
}

const Dependences *dependences_new(Arena *arena, const Program *original) {
    if (returns_early(original->entry) || ir_uses_op(original, OP_DISCARD))
        return nullptr;
    g_autoptr(Arena) scratch = arena_new();
    Program *program = ir_copy_program(arena, original);
    open_calls(scratch, program);
    ir_prune(program);
    if (count_statements(&program->entry->body) > MOST_STATEMENTS)
        return nullptr;

    Survey survey = {scratch, program, NEW_ARRAY(scratch, Touch, program->function_count)};
    touch_functions(&survey);
    expose_values(&survey);
    Dependences *dependences = NEW(arena, Dependences);
    dependences->program = program;
    find_statements(&survey, arena, dependences);
    return dependences;
}

int statement_lanes(const Statement *statement) {
    const Node *node = statement->node;
    return !node->is_place && !statement->writes && holds_floats(node) ? node->type->count : 0;
}

// `call_costs` goes by function id.
static double cost_within(const Node *node, const double *node_costs, const double *call_costs) {
    double cost = node_costs[node->id] + (node->op == OP_CALL ? call_costs[node->callee->id] : 0);
    EACH_NODE (inner, &node->body)
        cost += cost_within(inner, node_costs, call_costs);
    EACH_NODE (inner, &node->tail)
        cost += cost_within(inner, node_costs, call_costs);
    return cost;
}

// A function's cost is shared equally between the places that call it.
double *statement_costs(Arena *arena, const Dependences *dependences, const double *node_costs) {
    const Program *program = dependences->program;
    const int *call_sites = count_call_sites(arena, program);
    double *call_costs = NEW_ARRAY(arena, double, program->function_count);
    FunctionList reached = ir_call_order(arena, program);
    EACH (function, reached) {
        int id = (*function)->id;
        EACH_NODE (node, &(*function)->body)
            call_costs[id] += cost_within(node, node_costs, call_costs) / MAX(call_sites[id], 1);
    }
    double *costs = NEW_ARRAY(arena, double, dependences->statements.count);
    for (int i = 0; i < dependences->statements.count; i++)
        costs[i] = cost_within(dependences->statements.items[i].node, node_costs, call_costs);
    return costs;
}
