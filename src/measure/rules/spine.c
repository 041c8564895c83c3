#include "measure/rules/spine.h"

#include "ir/copy.h"
#include "ir/passes.h"

constexpr int LONGEST_SPINE = 3000;

// What some statements touch, with all that they call.
typedef struct {
    GHashTable *read, *written; // of variables
    unsigned reads;
    double cost;
} Touch;

typedef struct {
    Arena *arena;
    Program *program;
    int *call_sites;     // by function id
    Touch *functions;    // by function id
    const double *costs; // by node id, or nullptr before they are known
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
static void open_calls(Arena *arena, Program *program, const int *call_sites) {
    Node **replacements = NEW_ARRAY(arena, Node *, program->node_count);
    EACH_NODE (node, &program->entry->body) {
        if (node->op == OP_CALL && call_sites[node->callee->id] == 1 &&
            !returns_early(node->callee))
            open_call(node, replacements);
    }
    ir_replace_uses(program, replacements, program->node_count);
}

static unsigned leaf_flags(const Node *leaf) {
    static const bool MOVES[INPUT_COUNT] = {
        [INPUT_TIME] = true, [INPUT_POINTER] = true,  [INPUT_PRESENCE] = true, [INPUT_MOUSE] = true,
        [INPUT_DATE] = true, [INPUT_VELOCITY] = true, [INPUT_SCROLL] = true};
    if (leaf->op == OP_POSITION)
        return ON_POSITION;
    return leaf->op == OP_UNIFORM && MOVES[leaf->uniform->input] ? ON_MOTION : 0;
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
    touch->cost += survey->costs ? survey->costs[node->id] : 0;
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
        touch->cost += callee->cost / survey->call_sites[node->callee->id];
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
static NodeList spine_variables(Arena *arena, const Program *program) {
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
    NodeList variables = spine_variables(survey->arena, program);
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

// `places` has one more than the index of each link, by node id.
static void need_operands(Arena *arena, const Node *node, const int *places, Link *link) {
    for (int i = 0; i < node->arg_count; i++) {
        if (places[node->args[i]->id])
            PUSH(arena, link->needs, places[node->args[i]->id] - 1);
    }
    EACH_NODE (inner, &node->body)
        need_operands(arena, inner, places, link);
    EACH_NODE (inner, &node->tail)
        need_operands(arena, inner, places, link);
}

static void find_links(const Survey *survey, Arena *arena, Spine *spine) {
    const Program *program = survey->program;
    NodeList variables = spine_variables(survey->arena, program);
    int *places = NEW_ARRAY(survey->arena, int, program->node_count);
    int *last_writers = NEW_ARRAY(survey->arena, int, program->node_count);
    EACH_NODE (node, &program->entry->body) {
        g_autoptr(Arena) scratch = arena_new();
        Touch touch = no_touch(scratch);
        touch_node(survey, node, &touch);
        Link link = {
            .node = node, .cost = touch.cost, .reads = touch.reads, .depends = touch.reads};
        link.writes = g_hash_table_size(touch.written);
        need_operands(arena, node, places, &link);
        places[node->id] = spine->links.count + 1;
        EACH (variable, variables) {
            int *writer = &last_writers[(*variable)->id];
            if (*writer && g_hash_table_contains(touch.read, *variable))
                PUSH(arena, link.needs, *writer - 1);
            if (g_hash_table_contains(touch.written, *variable))
                *writer = places[node->id];
        }
        EACH (need, link.needs)
            link.depends |= spine->links.items[*need].depends;
        PUSH(arena, spine->links, link);
    }
}

static int count_statements(const Block *block) {
    int count = 0;
    EACH_NODE (node, block)
        count++;
    return count;
}

const Spine *spine_new(Arena *arena, const Program *program, Budget *budget) {
    if (returns_early(program->entry) || ir_uses_op(program, OP_DISCARD))
        return nullptr;
    g_autoptr(Arena) scratch = arena_new();
    Spine *spine = NEW(arena, Spine);
    spine->program = ir_copy_program(arena, program);
    Survey survey = {scratch, spine->program, count_call_sites(scratch, spine->program),
                     NEW_ARRAY(scratch, Touch, program->function_count), nullptr};
    open_calls(scratch, spine->program, survey.call_sites);
    ir_prune(spine->program);
    if (count_statements(&spine->program->entry->body) > LONGEST_SPINE)
        return nullptr;
    touch_functions(&survey);
    expose_values(&survey);

    Subject subject;
    if (!rules_subject_profile(scratch, spine->program, budget, &subject))
        return nullptr;
    survey.costs = subject.node_costs;
    touch_functions(&survey);
    find_links(&survey, arena, spine);
    return spine;
}

int link_lanes(const Link *link) {
    const Node *node = link->node;
    return !node->is_place && !link->writes && holds_floats(node) ? node->type->count : 0;
}
