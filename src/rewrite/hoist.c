#include "rewrite/hoist.h"

#include <stdlib.h>

#include "cpu/costs.h"
#include "ir/copy.h"
#include "ir/passes.h"
#include "rewrite/steady.h"

// WebGL 2 promises 15 vectors between the stages, and some drivers take one for the position.
constexpr int VECTORS = 14;
constexpr int TYPICAL_TURNS = 8;

// A GPU receives a number about as slowly as it finds a sine.
constexpr double LANE_COST = 4.5;

typedef struct {
    Node *value; // in `setup`
    double worth;
    struct {
        int vector, lane;
    } columns[4]; // where each is carried; a scalar or a vector is one column
} Cargo;

typedef LIST(Cargo) CargoList;

typedef struct {
    Arena *arena;
    Program *program;
    int count; // of nodes, before the search
    Steady steady;
    double *works; // by the id of a value of `setup`: what finding it takes; 0 for a constant
} Hoister;

static double turns_of(const Node *node) {
    double turns = 1;
    for (const Node *owner = node->block->owner; owner; owner = owner->block->owner)
        turns *= owner->op == OP_LOOP ? TYPICAL_TURNS : 1;
    return turns;
}

static double work_of(const Node *node, const double *callees) {
    return node->op == OP_CALL ? callees[node->callee->id] : node_cost(node);
}

// Drivers fold what no uniform goes into.
static void weigh_setup(Hoister *hoister) {
    const Program *program = hoister->program;
    double *callees = NEW_ARRAY(hoister->arena, double, program->function_count);
    bool *moves = NEW_ARRAY(hoister->arena, bool, program->node_count);
    FunctionList reached = ir_call_order(hoister->arena, program);
    EACH (function, reached)
        EACH_NODE_WITHIN (node, &(*function)->body)
            callees[(*function)->id] += turns_of(node) * work_of(node, callees);

    hoister->works = NEW_ARRAY(hoister->arena, double, program->node_count);
    EACH_NODE (value, &hoister->steady.setup->body) {
        double before = 0;
        moves[value->id] = value->op == OP_CALL;
        for (int i = 0; i < value->arg_count; i++) {
            before = MAX(before, hoister->works[value->args[i]->id]);
            moves[value->id] |= value->args[i]->op == OP_UNIFORM || moves[value->args[i]->id];
        }
        hoister->works[value->id] = moves[value->id] ? before + work_of(value, callees) : 0;
    }
}

// Its other parts are better carried alone, so that drivers can still fold the constant.
static bool has_constant_part(const Node *value) {
    for (int i = 0; value->op == OP_CONSTRUCT && i < value->arg_count; i++)
        if (value->args[i]->op == OP_CONSTANT)
            return true;
    return false;
}

// The value of `setup` that is worth carrying in place of the node, or nullptr.
static Node *worthy_value(const Hoister *hoister, const Node *node) {
    Node *value = node->id < hoister->count ? hoister->steady.values[node->id] : nullptr;
    return value && value->type->scalar == TYPE_FLOAT && !has_constant_part(value) &&
                   hoister->works[value->id] > 1 + LANE_COST * value->type->scalars
               ? value
               : nullptr;
}

static int compare_cargo(const void *first, const void *second) {
    const Cargo *a = first, *b = second;
    return a->worth != b->worth ? (a->worth < b->worth) - (a->worth > b->worth)
                                : a->value->id - b->value->id;
}

// The worthy values that a pixel would still ask for if it were given them all, best first.
static CargoList find_cargo(const Hoister *hoister) {
    Arena *arena = hoister->arena;
    Program *trial = ir_copy_program(arena, hoister->program);
    Node **markers = NEW_ARRAY(arena, Node *, hoister->count);
    GHashTable *marked = arena_pointer_table(arena);
    EACH (function, trial->functions) {
        EACH_NODE_WITHIN (node, &(*function)->body) {
            if (!worthy_value(hoister, node))
                continue;
            Builder builder = ir_after(trial, node);
            markers[node->id] = ir_node(&builder, OP_CONSTRUCT, node->type, nullptr, 0);
            g_hash_table_insert(marked, markers[node->id], worthy_value(hoister, node));
        }
    }
    ir_replace_uses(trial, markers, hoister->count);
    ir_prune(trial);

    double *uses = NEW_ARRAY(arena, double, hoister->program->node_count);
    EACH (function, trial->functions)
        EACH_NODE_WITHIN (node, &(*function)->body)
            if (g_hash_table_contains(marked, node))
                uses[((Node *)g_hash_table_lookup(marked, node))->id] += turns_of(node);

    CargoList cargo = {};
    EACH_NODE (value, &hoister->steady.setup->body) {
        double worth = uses[value->id] * hoister->works[value->id];
        if (worth > 0)
            PUSH(arena, cargo, (Cargo){.value = value, .worth = worth / value->type->scalars});
    }
    if (cargo.count)
        qsort(cargo.items, cargo.count, sizeof(Cargo), compare_cargo);
    return cargo;
}

static int column_count(const Type *type) {
    return type->kind == TYPE_MATRIX ? type->count : 1;
}

typedef struct {
    int lanes[VECTORS]; // that are taken
    int counts[VECTORS];
    Node *parts[VECTORS][4];
} Hold;

static bool stow(Hold *hold, Builder *setup, Cargo *cargo) {
    Hold after = *hold;
    int columns = column_count(cargo->value->type), lanes = cargo->value->type->scalars / columns;
    for (int column = 0; column < columns; column++) {
        int vector = 0;
        while (vector < VECTORS && after.lanes[vector] + lanes > 4)
            vector++;
        if (vector == VECTORS)
            return false;
        cargo->columns[column].vector = vector;
        cargo->columns[column].lane = after.lanes[vector];
        after.lanes[vector] += lanes;
        after.parts[vector][after.counts[vector]++] =
            columns > 1 ? ir_part(setup, cargo->value, column) : cargo->value;
    }
    *hold = after;
    return true;
}

// Ends `setup` with a store to each carried global.
static void send(Hold *hold, Builder *setup, Node *globals[VECTORS]) {
    Program *program = setup->program;
    for (int i = 0; i < VECTORS && hold->lanes[i]; i++) {
        for (; hold->lanes[i] < 4; hold->lanes[i]++)
            hold->parts[i][hold->counts[i]++] = ir_float(program, 0);
        globals[i] =
            ir_global(program, arena_format(program->arena, "frame%d", i), type_float(4), nullptr);
        globals[i]->carried = i + 1;
        ir_store(setup, globals[i],
                 ir_construct(setup, type_float(4), hold->parts[i], hold->counts[i]));
    }
}

static Node *receive(Builder *builder, const Cargo *cargo, Node *const globals[VECTORS]) {
    static const int LANES[] = {0, 1, 2, 3};
    const Type *type = cargo->value->type;
    int count = column_count(type);
    Node *columns[4];
    for (int i = 0; i < count; i++)
        columns[i] = ir_lanes(builder, ir_load(builder, globals[cargo->columns[i].vector]),
                              &LANES[cargo->columns[i].lane], type->scalars / count);
    return ir_construct(builder, type, columns, count);
}

static void replace_nodes(const Hoister *hoister, GHashTable *carried, Node *const globals[]) {
    Program *program = hoister->program;
    Node **replacements = NEW_ARRAY(hoister->arena, Node *, hoister->count);
    EACH (function, program->functions) {
        EACH_NODE_WITHIN (node, &(*function)->body) {
            const Cargo *cargo = g_hash_table_lookup(carried, worthy_value(hoister, node));
            if (!cargo)
                continue;
            Builder builder = ir_after(program, node);
            replacements[node->id] = receive(&builder, cargo, globals);
            replacements[node->id]->name = node->name;
        }
    }
    ir_replace_uses(program, replacements, hoister->count);
}

Program *hoist_steady(Program *program) {
    g_autoptr(Arena) arena = arena_new();
    Hoister hoister = {.arena = arena, .program = program, .count = program->node_count};
    hoister.steady = steady_find(arena, program);
    weigh_setup(&hoister);

    CargoList cargo = find_cargo(&hoister);
    GHashTable *carried = arena_pointer_table(arena);
    Builder setup = ir_at_end(program, &hoister.steady.setup->body);
    Hold hold = {};
    Node *globals[VECTORS] = {};
    EACH (each, cargo)
        if (stow(&hold, &setup, each))
            g_hash_table_insert(carried, each->value, each);
    send(&hold, &setup, globals);

    Program *vertex = ir_copy_program(program->arena, program);
    vertex->entry = vertex->functions.items[vertex->functions.count - 1];
    vertex->textures.count = 0;
    ir_prune(vertex);

    replace_nodes(&hoister, carried, globals);
    ir_prune(program);
    return globals[0] ? vertex : hoist_nothing(program->arena, program->origin);
}

Program *hoist_nothing(Arena *arena, Origin origin) {
    Program *program = ir_program(arena, origin);
    program->entry = ir_function(program, "setup", type_void(), NOWHERE);
    return program;
}
