// Variables and their parts. Most live in cells, so that loads and stores cost nothing; a large one
// that is written at unknown indexes lives in the pixel's memory.
#include "cpu/tape/lower.h"

// A store at an unknown index costs a select for each number of a variable in cells.
constexpr int LARGEST_INDEXED_IN_CELLS = 96;

static Place *place_of(const Lowering *lowering, const Node *node) {
    return &state_of(lowering, node)->place;
}

static bool has_unknown_index(const Node *place) {
    for (; place != ir_place_root(place); place = place->args[0])
        if (place->op == OP_INDEX && place->args[1]->op != OP_CONSTANT &&
            place->args[0]->type->scalars > LARGEST_INDEXED_IN_CELLS)
            return true;
    return false;
}

static void choose_memory_for(Lowering *lowering, const Node *node) {
    for (int i = 0; i < node->arg_count; i++) {
        const Node *place = node->args[i];
        if (place->is_place &&
            (has_unknown_index(place) ||
             (node->op == OP_CALL && place->type->scalars > LARGEST_INDEXED_IN_CELLS)))
            state_of(lowering, ir_place_root(place))->needs_memory = true;
    }
}

void places_choose_memory(Lowering *lowering) {
    EACH (function, lowering->program->functions)
        EACH_NODE_WITHIN (node, &(*function)->body)
            if (node->op == OP_STORE || node->op == OP_CALL)
                choose_memory_for(lowering, node);
}

// Where number `i` of the place is when the index is zero.
static int position(const Place *place, int i) {
    return place->start + (place->is_swizzled ? place->lanes[i] : i);
}

static Lane times(Recorder *recorder, Lane index, int factor) {
    return STEP(recorder, MULTIPLY, INT, index, record_bits(recorder, factor));
}

static Lane address(Recorder *recorder, const Place *place, int i) {
    Lane offset = times(recorder, place->index, place->stride);
    return STEP(recorder, ADD, INT, offset, record_bits(recorder, position(place, i)));
}

static void write_number(Lowering *lowering, const Place *place, int i, Lane value) {
    Recorder *recorder = lowering->recorder;
    if (place->in_memory) {
        Lane at = address(recorder, place, i);
        record_fixed(recorder, (Value){.code = CODE_STORE, .args = {at, value, lowering->mask}});
        return;
    }
    for (int choice = 0; choice < place->choices; choice++) {
        int cell = position(place, i) + choice * place->stride;
        Lane chosen = place->choices == 1 ? ONES
                                          : TEST_STEP(recorder, EQUAL, INT, place->index,
                                                      record_bits(recorder, choice));
        cell_write(lowering, cell,
                   record_select(recorder, cell_value(lowering, cell), value, chosen));
    }
}

static Lane read_number(Lowering *lowering, const Place *place, int i) {
    Recorder *recorder = lowering->recorder;
    if (place->in_memory)
        return record_fixed(recorder,
                            (Value){.code = CODE_LOAD, .args = {address(recorder, place, i)}});
    if (place->choices == 1)
        return record_given(recorder, cell_value(lowering, position(place, i)), lowering->condition,
                            true);
    g_autofree Lane *items = g_new(Lane, place->choices);
    for (int choice = 0; choice < place->choices; choice++)
        items[choice] = cell_value(lowering, position(place, i) + choice * place->stride);
    lowering->work += place->choices;
    return record_pick(recorder, place->index, items, place->choices, 1);
}

static void write_place(Lowering *lowering, const Place *place, const Node *value) {
    const Lane *lanes = lanes_of(lowering, value);
    for (int i = 0; i < value->type->scalars && !lowering_is_full(lowering); i++)
        write_number(lowering, place, i, lanes[i]);
}

void lower_variable(Lowering *lowering, const Node *variable) {
    Recorder *recorder = lowering->recorder;
    Place *place = place_of(lowering, variable);
    int size = variable->type->scalars;
    *place = (Place){.in_memory = state_of(lowering, variable)->needs_memory, .choices = 1};
    if (place->in_memory) {
        place->start = lowering->memory_used;
        lowering->memory_used += size;
        lowering->memory_size = MAX(lowering->memory_size, lowering->memory_used);
    } else {
        place->start = cells_add(lowering, size);
    }

    if (variable->arg_count) {
        write_place(lowering, place, variable->args[0]);
    } else if (place->in_memory) {
        Lane start = record_bits(recorder, place->start), count = record_bits(recorder, size);
        record_fixed(recorder, (Value){.code = CODE_CLEAR, .args = {start, count}});
    }
}

static Lane clamped_index(Lowering *lowering, const Node *node) {
    Recorder *recorder = lowering->recorder;
    Lane index = lanes_of(lowering, node->args[1])[0];
    if (node->args[1]->type->scalar == TYPE_INT)
        index = STEP(recorder, MAX, INT, index, ZERO);
    return STEP(recorder, MIN, UINT, index, record_bits(recorder, node->args[0]->type->count - 1));
}

static int common_divisor(int a, int b) {
    return b ? common_divisor(b, a % b) : a;
}

// Moves the place on by index * stride, where the index is below `count`.
static void add_index(Recorder *recorder, Place *place, Lane index, int count, int stride) {
    if (is_constant(recorder, index)) {
        place->start += (int)value_of(recorder, index)->detail * stride;
        return;
    }
    int unit = common_divisor(place->stride, stride);
    int old_step = place->stride / unit, new_step = stride / unit;
    Lane old = times(recorder, place->index, old_step);
    place->index = STEP(recorder, ADD, INT, old, times(recorder, index, new_step));
    place->choices = (place->choices - 1) * old_step + (count - 1) * new_step + 1;
    place->stride = unit;
}

static void index_place(Lowering *lowering, const Node *node, Place *place) {
    Recorder *recorder = lowering->recorder;
    Lane index = clamped_index(lowering, node);
    int count = node->args[0]->type->count;
    if (place->is_swizzled) {
        Lane lanes[4] = {};
        int reach = 0;
        for (int i = 0; i < count; i++) {
            lanes[i] = record_bits(recorder, place->lanes[i]);
            reach = MAX(reach, place->lanes[i]);
        }
        index = record_pick(recorder, index, lanes, count, 1);
        count = reach + 1;
        place->is_swizzled = false;
    }
    add_index(recorder, place, index, count, node->type->scalars);
}

void lower_place_part(Lowering *lowering, const Node *part) {
    const Place *whole = place_of(lowering, part->args[0]);
    Place place = *whole;
    if (part->op == OP_MEMBER) {
        place.start += type_offset(part->args[0]->type, part->field);
    } else if (part->op == OP_SWIZZLE) {
        place.is_swizzled = true;
        for (int i = 0; i < part->type->count; i++)
            place.lanes[i] = position(whole, part->lanes[i]) - whole->start;
    } else {
        index_place(lowering, part, &place);
    }
    *place_of(lowering, part) = place;
}

void lower_load(Lowering *lowering, const Node *load) {
    Lane *lanes = lanes_define(lowering, load);
    for (int i = 0; i < load->type->scalars; i++)
        lanes[i] = read_number(lowering, place_of(lowering, load->args[0]), i);
}

void lower_store(Lowering *lowering, const Node *store) {
    write_place(lowering, place_of(lowering, store->args[0]), store->args[1]);
}

void lower_index(Lowering *lowering, const Node *index) {
    Recorder *recorder = lowering->recorder;
    const Lane *items = lanes_of(lowering, index->args[0]);
    Lane chosen = clamped_index(lowering, index);
    int size = index->type->scalars, count = index->args[0]->type->count;
    if (is_constant(recorder, chosen)) {
        state_of(lowering, index)->lanes = items + value_of(recorder, chosen)->detail * size;
        return;
    }
    Lane *lanes = lanes_define(lowering, index);
    for (int i = 0; i < size; i++)
        lanes[i] = record_pick(recorder, chosen, items + i, count, size);
    lowering->work += size * count;
}

static void carry_cell(Lowering *lowering, int cell) {
    Lane value = cell_value(lowering, cell);
    if (!is_current_phi(lowering->recorder, value))
        cell_write(lowering, cell, record_phi(lowering->recorder, value));
}

// The part of its variable that a place lies in, whatever its indexes turn out to be.
static const Node *known_part(const Node *place) {
    const Node *known = place;
    for (; place != ir_place_root(place); place = place->args[0])
        if (place->op == OP_INDEX && place->args[1]->op != OP_CONSTANT)
            known = place->args[0];
    return known;
}

static void locate(Lowering *lowering, const Node *place) {
    if (place == ir_place_root(place))
        return;
    locate(lowering, place->args[0]);
    lower_place_part(lowering, place);
}

static void carry_place(Lowering *lowering, const Node *written) {
    const Node *part = known_part(written);
    locate(lowering, part);
    const Place *place = place_of(lowering, part);
    for (int choice = 0; choice < place->choices && !place->in_memory; choice++)
        for (int i = 0; i < part->type->scalars; i++)
            carry_cell(lowering, position(place, i) + choice * place->stride);
    lowering->work += part->type->scalars;
}

// `passed` holds the functions that were searched, and the variables that start within the loop.
static void carry_written(Lowering *lowering, const Block *block, GHashTable *passed) {
    EACH_NODE_WITHIN (node, block) {
        lowering->work++;
        if (node->op == OP_LOCAL)
            g_hash_table_add(passed, node);
        if (node->op != OP_STORE && node->op != OP_CALL)
            continue;
        for (int i = 0; i < node->arg_count; i++)
            if (node->args[i]->is_place &&
                !g_hash_table_contains(passed, ir_place_root(node->args[i])))
                carry_place(lowering, node->args[i]);
        if (node->op == OP_CALL && g_hash_table_add(passed, node->callee)) {
            EACH (argument, node->callee->arguments)
                g_hash_table_add(passed, *argument);
            carry_written(lowering, &node->callee->body, passed);
        }
    }
}

void places_carry(Lowering *lowering, const Node *loop) {
    g_autoptr(GHashTable) passed = g_hash_table_new(nullptr, nullptr);
    carry_written(lowering, &loop->body, passed);
    carry_written(lowering, &loop->tail, passed);
}
