// Lowers places, jumps and variables; lower_operation.c has the rest.
#include "write/lower.h"

#include <math.h>

#include "ir/passes.h"

typedef struct {
    Program *program;
    Language language;
    Function *function;
    GHashTable *replacements;
    Node *pixel; // WGSL: the global through which functions other than the entry see the position
} Lowering;

bool is_finite_constant(const Node *constant) {
    for (int i = 0; i < constant->type->scalars; i++)
        if (!isfinite(constant->numbers[i]))
            return false;
    return true;
}

static bool is_wide_swizzle(const Node *node) {
    return node->op == OP_SWIZZLE && node->type->count > 1;
}

// Keeps swizzles outermost in a place, since WGSL can take no part of one.
static void lower_place(Builder *builder, Node *place) {
    Node *whole = place->args[0];
    if (!is_wide_swizzle(whole))
        return;
    if (place->op == OP_SWIZZLE) {
        for (int i = 0; i < place->type->count; i++)
            place->lanes[i] = whole->lanes[place->lanes[i]];
    } else {
        double lanes[4] = {};
        for (int i = 0; i < whole->type->count; i++)
            lanes[i] = whole->lanes[i];
        Node *table =
            ir_constant(builder->program, type_vector(TYPE_INT, whole->type->count), lanes);
        place->args[1] = lower_operation(builder->program, ir_index(builder, table, place->args[1]),
                                         LANGUAGE_WGSL);
    }
    place->args[0] = whole->args[0];
}

static int lane_within(const Node *swizzle, int lane) {
    for (int i = 0; i < swizzle->type->count; i++)
        if (swizzle->lanes[i] == lane)
            return i;
    return -1;
}

// WGSL cannot store to `v.xz`, so all of `v` is rebuilt from runs of new and of old lanes.
static void lower_swizzle_store(Builder *builder, Node *store) {
    Node *swizzle = store->args[0], *value = store->args[1], *whole = swizzle->args[0];
    Node *old = ir_load(builder, whole), *runs[4];
    int run_count = 0, lanes[4], length = 0;
    for (int lane = 0; lane < whole->type->count; lane++) {
        int within = lane_within(swizzle, lane);
        lanes[length++] = within < 0 ? lane : within;
        if (lane + 1 < whole->type->count && (lane_within(swizzle, lane + 1) < 0) == (within < 0))
            continue;
        Node *run = ir_lanes(builder, within < 0 ? old : value, lanes, length);
        runs[run_count++] = lower_operation(builder->program, run, LANGUAGE_WGSL);
        length = 0;
    }
    store->args[0] = whole;
    store->args[1] = run_count == 1 ? runs[0] : ir_construct(builder, whole->type, runs, run_count);
}

// Not every WGSL compiler takes a pointer to a part, and a global's is of another address space.
static void pass_through_locals(Builder *builder, Node *call) {
    for (int i = 0; i < call->arg_count; i++) {
        Node *place = call->args[i];
        if (!place->is_place || place->op == OP_LOCAL || place->op == OP_ARGUMENT)
            continue;
        const char *name = call->callee->arguments.items[i]->name;
        call->args[i] = ir_local(builder, name, place->type, ir_load(builder, place));
        Builder after = ir_after(builder->program, call);
        ir_store(&after, place, ir_load(&after, call->args[i]));
    }
}

static bool has_exit(const Block *block, bool break_leaves) {
    EACH_NODE (node, block) {
        bool inner = break_leaves && node->op != OP_LOOP && node->op != OP_SWITCH;
        if (node->op == OP_RETURN || (node->op == OP_BREAK && break_leaves) ||
            has_exit(&node->body, inner))
            return true;
        // A tail that no path reaches is no way out.
        if (node->op != OP_LOOP && has_exit(&node->tail, inner))
            return true;
    }
    return false;
}

static void break_unless(Program *program, Builder *builder, Node *condition) {
    Builder otherwise = ir_at_end(program, &ir_statement(builder, OP_IF, condition)->tail);
    ir_statement(&otherwise, OP_BREAK, nullptr);
}

static void return_zero(Lowering *lowering, Block *block) {
    Builder builder = ir_at_end(lowering->program, block);
    const Type *result = lowering->function->result;
    ir_statement(&builder, OP_RETURN,
                 result->kind == TYPE_VOID ? nullptr : ir_filled(lowering->program, result, 0));
}

static void clear_by_loop(Builder *builder, Node *array) {
    Program *program = builder->program;
    Node *counter = ir_local(builder, "i", type_scalar(TYPE_INT), ir_int(program, 0));
    Node *loop = ir_statement(builder, OP_LOOP, nullptr);
    Builder body = ir_at_end(program, &loop->body), tail = ir_at_end(program, &loop->tail);
    Node *index = ir_load(&body, counter);
    break_unless(program, &body, IR(&body, OP_LESS, index, ir_int(program, array->type->count)));
    ir_store(&body, ir_index(&body, array, index), ir_filled(program, array->type->element, 0));
    ir_store(&tail, counter, IR(&tail, OP_ADD, ir_load(&tail, counter), ir_int(program, 1)));
}

static void lower_wgsl_statement(Lowering *lowering, Builder *builder, Node *node) {
    Program *program = lowering->program;
    if (node->op == OP_STORE && is_wide_swizzle(node->args[0])) {
        lower_swizzle_store(builder, node);
    } else if (node->op == OP_CALL) {
        pass_through_locals(builder, node);
    } else if (node->op == OP_DISCARD) {
        return_zero(lowering, node->block); // a discarded pixel would run on
    } else if (node->op == OP_LOOP && !has_exit(&node->body, true) &&
               !has_exit(&node->tail, true)) {
        Builder start = ir_at_start(program, &node->body);
        break_unless(program, &start, ir_bool(program, true));
    }
}

static Node *lower_operand(Lowering *lowering, Builder *builder, Node *operand) {
    if (operand->op != OP_POSITION || lowering->language != LANGUAGE_WGSL ||
        lowering->function == lowering->program->entry) {
        Node *replacement = g_hash_table_lookup(lowering->replacements, operand);
        return replacement ? replacement : operand;
    }
    if (!lowering->pixel)
        lowering->pixel = ir_global(lowering->program, "pixel", operand->type, nullptr);
    return ir_load(builder, lowering->pixel);
}

static void lower_block(Lowering *lowering, Block *block) {
    EACH_NODE (node, block) {
        Builder builder = ir_before(lowering->program, node);
        for (int i = 0; i < node->arg_count; i++)
            node->args[i] = lower_operand(lowering, &builder, node->args[i]);

        if (op_is_pure(node->op)) {
            Node *lowered = lower_operation(lowering->program, node, lowering->language);
            if (lowered->is_place && lowered->block && lowered->op != OP_LOCAL)
                lower_place(&builder, lowered);
            if (lowered != node) {
                if (lowered->block && !lowered->name && !lowered->is_place)
                    lowered->name = node->name;
                g_hash_table_insert(lowering->replacements, node, lowered);
            }
        } else if (lowering->language == LANGUAGE_WGSL) {
            lower_wgsl_statement(lowering, &builder, node);
        } else if (node->op == OP_LOCAL && is_cleared_by_loop(node)) {
            Builder after = ir_after(lowering->program, node);
            clear_by_loop(&after, node);
        }
        lower_block(lowering, &node->body);
        lower_block(lowering, &node->tail);
    }
}

// Compilers differ on how much they prove about a function's end, so it is made plain.
static bool ends_in_return(const Block *block) {
    const Node *last = block->last;
    return last && (last->op == OP_RETURN || (last->op == OP_IF && ends_in_return(&last->body) &&
                                              ends_in_return(&last->tail)));
}

static void start_globals(Lowering *lowering) {
    Program *program = lowering->program;
    Builder start = ir_at_start(program, &program->entry->body);
    if (lowering->pixel)
        ir_store(&start, lowering->pixel, program->position);
    EACH (each, program->globals) {
        Node *global = *each;
        if (lowering->language == LANGUAGE_GLSL) {
            if (is_cleared_by_loop(global))
                clear_by_loop(&start, global);
        } else if (global->arg_count && !is_finite_constant(global->args[0])) {
            ir_store(&start, global, global->args[0]);
            global->arg_count = 0;
        }
    }
}

void lower_program(Program *program, Language language) {
    Lowering lowering = {program, language, .replacements = arena_pointer_table(program->arena)};
    FunctionList functions = ir_call_order(program->arena, program);
    EACH (function, functions) {
        Block *body = &(*function)->body;
        lowering.function = *function;
        lower_block(&lowering, body);
        if ((*function)->result->kind != TYPE_VOID && !ends_in_return(body))
            return_zero(&lowering, body);
    }
    start_globals(&lowering);
}
