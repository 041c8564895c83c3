// Runs a program on gates in place of numbers. Both sides of a branch are run, and where paths meet
// each variable becomes a selection between what they left in it.
#include "measure/rare/circuit.h"

#include <string.h>

#include "measure/rare/wiring.h"

// A loop is unrolled until it has added so many gates. One that may end early, as a march along a
// ray does, has useless bounds after a few turns.
constexpr int GATES_FOR_COUNTED_LOOP = 6000;
constexpr int GATES_FOR_OPEN_LOOP = 600;
constexpr int MOST_UNROLLED_GATES = 12000;
constexpr int MOST_TURNS = 256;

constexpr int MOST_WORK = 1 << 20; // in numbers handled

// Where paths meet.
typedef struct {
    Lane *cells; // the variables that are in scope there
    int count;
    Lane reached; // whether any path came
    int paths;
} Meeting;

typedef struct {
    Meeting *returns, *breaks, *continues;
    int result; // the first cell of the function's result
} Jumps;

typedef struct {
    Arena *arena;
    Wiring wiring;
    Lane **values;            // by node
    int *starts;              // by variable: its first cell
    const Texture **textures; // by texture, or by the argument that holds one
    LIST(Lane) cells;
    Lane alive; // whether control gets here from the start of the function
    Jumps jumps;
    int work;
} Walk;

// The cell that says whether the pixel was discarded.
constexpr int DISCARDED = 0;

static void walk_block(Walk *walk, const Block *block);

static bool goes_on(const Walk *walk) {
    return walk->alive != GATE_FALSE && walk->work < MOST_WORK;
}

static Lane *value_of(Walk *walk, const Node *node) {
    Lane **value = &walk->values[node->id];
    if (!*value) {
        *value = NEW_ARRAY(walk->arena, Lane, node->type->scalars);
        for (int i = 0; node->op == OP_CONSTANT && i < node->type->scalars; i++)
            (*value)[i] = wire_constant(&walk->wiring, node->numbers[i]);
    }
    return *value;
}

static void copy_lanes(Walk *walk, Lane *to, const Lane *from, int count) {
    walk->work += count;
    for (int i = 0; i < count; i++)
        to[i] = from[i];
}

// Variables.

static int new_cells(Walk *walk, const Type *type, const Lane *lanes_or_null) {
    int start = walk->cells.count;
    for (int i = 0; i < type->scalars; i++)
        PUSH(walk->arena, walk->cells, lanes_or_null ? lanes_or_null[i] : GATE_FALSE);
    walk->work += type->scalars;
    return start;
}

static void start_variable(Walk *walk, const Node *variable) {
    const Lane *first = variable->arg_count ? value_of(walk, variable->args[0]) : nullptr;
    walk->starts[variable->id] = new_cells(walk, variable->type, first);
}

// Whether an index is at most `item`. One that is out of range takes the nearest.
static Lane is_at_most(Walk *walk, const Node *part, int item) {
    if (item < 0 || item == part->args[0]->type->count - 1)
        return item < 0 ? GATE_FALSE : GATE_TRUE;
    return wire_compare(&walk->wiring, OP_LESS_EQUAL, value_of(walk, part->args[1])[0], item);
}

// Where lane `i` of a member or a swizzle lies in the whole.
static int offset_in_whole(const Node *part, int i) {
    return part->op == OP_MEMBER ? type_offset(part->args[0]->type, part->field) + i
                                 : part->lanes[i];
}

static void take_part(Walk *walk, const Node *part, const Lane *whole, Lane *lanes) {
    int size = part->type->scalars;
    if (part->op != OP_INDEX) {
        for (int i = 0; i < size; i++)
            lanes[i] = whole[offset_in_whole(part, i)];
        return;
    }
    for (int item = part->args[0]->type->count - 1; item >= 0; item--) {
        Lane is_chosen = is_at_most(walk, part, item);
        for (int i = 0; i < size; i++)
            lanes[i] = wire_select(&walk->wiring, lanes[i], whole[item * size + i], is_chosen);
    }
    walk->work += part->args[0]->type->scalars;
}

static void put_part(Walk *walk, const Node *part, Lane *whole, const Lane *lanes) {
    int size = part->type->scalars;
    if (part->op != OP_INDEX) {
        for (int i = 0; i < size; i++)
            whole[offset_in_whole(part, i)] = lanes[i];
        return;
    }
    for (int item = 0; item < part->args[0]->type->count; item++) {
        Lane is_past = wire_logic(&walk->wiring, OP_NOT, is_at_most(walk, part, item - 1), 0);
        Lane is_chosen = wire_logic(&walk->wiring, OP_AND, is_past, is_at_most(walk, part, item));
        for (int i = 0; i < size; i++)
            whole[item * size + i] =
                wire_select(&walk->wiring, whole[item * size + i], lanes[i], is_chosen);
    }
    walk->work += part->args[0]->type->scalars;
}

// A variable's cells, or a copy of a part of them.
static Lane *read_place(Walk *walk, const Node *place) {
    if (place == ir_place_root(place))
        return &walk->cells.items[walk->starts[place->id]];
    take_part(walk, place, read_place(walk, place->args[0]), value_of(walk, place));
    return value_of(walk, place);
}

static void write_place(Walk *walk, const Node *place, const Lane *lanes) {
    if (place == ir_place_root(place)) {
        copy_lanes(walk, read_place(walk, place), lanes, place->type->scalars);
        return;
    }
    Lane *whole = read_place(walk, place->args[0]);
    put_part(walk, place, whole, lanes);
    write_place(walk, place->args[0], whole);
}

// Paths.

// One that no path has reached yet. Resuming it goes back to the present.
static Meeting new_meeting(Walk *walk) {
    Meeting meeting = {NEW_ARRAY(walk->arena, Lane, walk->cells.count), .count = walk->cells.count};
    copy_lanes(walk, meeting.cells, walk->cells.items, meeting.count);
    return meeting;
}

// Ends the present path. `is_this` tells it from those that came before.
static void arrive(Walk *walk, Meeting *meeting, Lane is_this) {
    if (walk->alive == GATE_FALSE)
        return;
    for (int i = 0; i < meeting->count; i++)
        meeting->cells[i] = wire_select(&walk->wiring, meeting->cells[i], walk->cells.items[i],
                                        meeting->paths ? is_this : GATE_TRUE);
    walk->work += meeting->count;
    meeting->paths++;
    meeting->reached = wire_logic(&walk->wiring, OP_OR, meeting->reached, walk->alive);
    walk->alive = GATE_FALSE;
}

static void resume(Walk *walk, const Meeting *meeting) {
    walk->cells.count = meeting->count;
    copy_lanes(walk, walk->cells.items, meeting->cells, meeting->count);
    walk->alive = meeting->reached;
}

static void walk_side(Walk *walk, const Meeting *before, const Block *side, Lane is_taken) {
    resume(walk, before);
    walk->alive = wire_logic(&walk->wiring, OP_AND, walk->alive, is_taken);
    walk_block(walk, side);
}

static void walk_if(Walk *walk, const Node *node) {
    Lane holds = value_of(walk, node->args[0])[0];
    if (holds == GATE_TRUE || holds == GATE_FALSE) {
        walk_block(walk, holds == GATE_TRUE ? &node->body : &node->tail);
        return;
    }
    Meeting before = new_meeting(walk), after = new_meeting(walk);
    before.reached = walk->alive;
    Lane fails = wire_logic(&walk->wiring, OP_NOT, holds, 0);
    walk_side(walk, &before, &node->body, holds);
    arrive(walk, &after, holds);
    walk_side(walk, &before, &node->tail, fails);
    arrive(walk, &after, fails);
    resume(walk, &after);
}

static void walk_switch(Walk *walk, const Node *node) {
    Wiring *wiring = &walk->wiring;
    Meeting before = new_meeting(walk), after = new_meeting(walk);
    before.reached = walk->alive;
    walk->jumps.breaks = &after;
    Lane selector = value_of(walk, node->args[0])[0], is_named = GATE_FALSE;
    const Block *otherwise = &node->tail; // which is empty
    EACH_NODE (branch, &node->body) {
        Lane is_chosen = GATE_FALSE;
        for (int i = 0; i < branch->arg_count; i++)
            is_chosen =
                wire_logic(wiring, OP_OR, is_chosen,
                           wire_compare(wiring, OP_EQUAL, selector, branch->args[i]->numbers[0]));
        is_named = wire_logic(wiring, OP_OR, is_named, is_chosen);
        otherwise = branch->is_default ? &branch->body : otherwise;
        walk_side(walk, &before, &branch->body, is_chosen);
        arrive(walk, &after, walk->alive);
    }
    walk_side(walk, &before, otherwise, wire_logic(wiring, OP_NOT, is_named, 0));
    arrive(walk, &after, walk->alive);
    resume(walk, &after);
}

static void walk_turn(Walk *walk, const Node *loop) {
    Meeting tail = new_meeting(walk);
    walk->jumps.continues = &tail;
    walk_block(walk, &loop->body);
    arrive(walk, &tail, walk->alive);
    resume(walk, &tail);
    walk_block(walk, &loop->tail);
}

// Stands for all further turns: whatever a turn changes becomes unknown, until that is all. One
// more turn then carries every dependence out of the loop.
static void walk_any_turn(Walk *walk, const Node *loop) {
    Interval any = interval_any(TYPE_FLOAT);
    bool *changes = NEW_ARRAY(walk->arena, bool, walk->cells.count);
    for (int settled_turns = 0; settled_turns < 2 && goes_on(walk); settled_turns++) {
        Meeting before = new_meeting(walk);
        walk_turn(walk, loop);
        Lane *cells = walk->cells.items, causes = walk->alive;
        for (int i = 0; i < before.count; i++) {
            if (cells[i] != before.cells[i] && !changes[i]) {
                changes[i] = true;
                settled_turns = -1;
            }
            causes = changes[i] ? wire_unknown(&walk->wiring, any, causes, cells[i]) : causes;
        }
        for (int i = 0; i < before.count; i++)
            cells[i] = changes[i] ? wire_unknown(&walk->wiring, any, causes, 0) : cells[i];
    }
}

static void walk_loop(Walk *walk, const Node *loop) {
    Meeting after = new_meeting(walk);
    walk->jumps.breaks = &after;
    Lane entered = walk->alive;
    int first_gate = walk->wiring.circuit->gates.count;
    for (int turn = 0; turn < MOST_TURNS && goes_on(walk); turn++) {
        int gates = walk->wiring.circuit->gates.count;
        int allowed = walk->alive == entered ? GATES_FOR_COUNTED_LOOP : GATES_FOR_OPEN_LOOP;
        if (gates > MOST_UNROLLED_GATES || gates - first_gate > allowed)
            break;
        walk_turn(walk, loop);
    }
    walk_any_turn(walk, loop);
    resume(walk, &after);
}

static int count_jumps(Jumps jumps) {
    return jumps.returns->paths + (jumps.breaks ? jumps.breaks->paths : 0) +
           (jumps.continues ? jumps.continues->paths : 0);
}

// Unless a path has jumped out of it, control leaves a statement just when it enters.
static void walk_compound(Walk *walk, const Node *node, void (*walker)(Walk *, const Node *)) {
    Jumps outer = walk->jumps;
    Lane entered = walk->alive;
    int jumps = count_jumps(outer);
    walker(walk, node);
    walk->jumps = outer;
    if (count_jumps(outer) == jumps)
        walk->alive = entered;
}

static void walk_function(Walk *walk, const Function *function, Lane *result) {
    Jumps outer = walk->jumps;
    Lane entered = walk->alive;
    int start = new_cells(walk, function->result, nullptr);
    Meeting after = new_meeting(walk);
    walk->jumps = (Jumps){.returns = &after, .result = start};
    walk->alive = GATE_TRUE;
    walk_block(walk, &function->body);
    arrive(walk, &after, walk->alive);
    resume(walk, &after);
    copy_lanes(walk, result, &walk->cells.items[start], function->result->scalars);
    walk->jumps = outer;
    walk->alive = entered;
}

static void walk_call(Walk *walk, const Node *call) {
    int cell_count = walk->cells.count;
    Node *const *arguments = call->callee->arguments.items;
    for (int i = 0; i < call->arg_count; i++) {
        const Node *given = call->args[i];
        walk->textures[arguments[i]->id] = walk->textures[given->id];
        Lane *lanes = value_of(walk, arguments[i]);
        copy_lanes(walk, lanes, given->is_place ? read_place(walk, given) : value_of(walk, given),
                   given->type->scalars);
        if (given->is_place)
            walk->starts[arguments[i]->id] = new_cells(walk, given->type, lanes);
    }
    walk_function(walk, call->callee, value_of(walk, call));
    for (int i = 0; i < call->arg_count; i++)
        if (call->args[i]->is_place)
            write_place(walk, call->args[i], read_place(walk, arguments[i]));
    walk->cells.count = cell_count;
}

// Values.

// A small image, such as an idle keyboard or the one texel of an absent picture, is looked through.
static Interval channel_range(const Texture *texture, int channel) {
    constexpr size_t SMALL = 1 << 10;
    size_t count = (size_t)texture->image.width * texture->image.height;
    if (count == 0 || count > SMALL)
        return count && !texture->texels ? (Interval){0, 1, false} : interval_any(TYPE_FLOAT);
    Interval range = {INFINITY, -INFINITY, false};
    for (size_t i = channel; i < 4 * count; i += 4)
        range = interval_join(range, interval_point(texture->texels
                                                        ? texture->texels[i]
                                                        : (float)texture->image.rgba[i] / 255));
    return range;
}

static Interval texture_range(Walk *walk, const Node *node, int lane) {
    const Texture *texture = walk->textures[node->args[0]->id];
    if (node->op == OP_TEXTURE_SIZE) {
        int side = lane ? texture->image.height : texture->image.width;
        bool is_full_size =
            side && value_of(walk, node->args[1])[0] == wire_constant(&walk->wiring, 0);
        return (Interval){is_full_size ? side : 1, side ? (double)side : INFINITY, true};
    }
    Interval range = channel_range(texture, lane);
    return node->op == OP_FETCH ? interval_join(range, interval_point(0)) : range; // outside it
}

static void read_texture(Walk *walk, const Node *node) {
    Lane causes = GATE_FALSE;
    for (int i = 1; i < node->arg_count; i++)
        for (int lane = 0; lane < node->args[i]->type->scalars; lane++)
            causes = wire_unknown(&walk->wiring, interval_any(TYPE_FLOAT), causes,
                                  value_of(walk, node->args[i])[lane]);
    for (int lane = 0; lane < node->type->scalars; lane++)
        value_of(walk, node)[lane] =
            wire_unknown(&walk->wiring, texture_range(walk, node, lane), causes, 0);
}

static void compute(Walk *walk, const Node *node) {
    g_autofree Operand *operands = g_new(Operand, node->arg_count);
    for (int i = 0; i < node->arg_count; i++)
        operands[i] = (Operand){node->args[i]->type, value_of(walk, node->args[i])};
    wire_operation(&walk->wiring, node, operands, value_of(walk, node));
}

static void walk_value(Walk *walk, const Node *node) {
    walk->work += node->type->scalars;
    if (node->op == OP_LOAD)
        copy_lanes(walk, value_of(walk, node), read_place(walk, node->args[0]),
                   node->type->scalars);
    else if (node->op == OP_INDEX)
        take_part(walk, node, value_of(walk, node->args[0]), value_of(walk, node));
    else if (OPS[node->op].family == FAMILY_LOOKUP || OPS[node->op].family == FAMILY_QUERY)
        read_texture(walk, node);
    else
        compute(walk, node);
}

static void walk_node(Walk *walk, const Node *node) {
    switch (node->op) {
    case OP_LOCAL: start_variable(walk, node); break;
    case OP_STORE: write_place(walk, node->args[0], value_of(walk, node->args[1])); break;
    case OP_CALL: walk_call(walk, node); break;
    case OP_IF: walk_compound(walk, node, walk_if); break;
    case OP_SWITCH: walk_compound(walk, node, walk_switch); break;
    case OP_LOOP: walk_compound(walk, node, walk_loop); break;
    case OP_BREAK: arrive(walk, walk->jumps.breaks, walk->alive); break;
    case OP_CONTINUE: arrive(walk, walk->jumps.continues, walk->alive); break;
    case OP_DISCARD: walk->cells.items[DISCARDED] = GATE_TRUE; break;
    case OP_RETURN:
        if (node->arg_count)
            copy_lanes(walk, &walk->cells.items[walk->jumps.result], value_of(walk, node->args[0]),
                       node->args[0]->type->scalars);
        arrive(walk, walk->jumps.returns, walk->alive);
        break;
    default:
        if (!node->is_place)
            walk_value(walk, node);
    }
}

static void walk_block(Walk *walk, const Block *block) {
    for (const Node *node = block->first; node && goes_on(walk); node = node->next) {
        walk->work++;
        walk_node(walk, node);
    }
}

static void start_leaves(Walk *walk, const Program *program, const Node *known, Interval range) {
    Interval any = interval_any(TYPE_FLOAT);
    for (int lane = 0; lane < 2; lane++)
        value_of(walk, program->position)[lane] = wire_input(&walk->wiring, any);
    EACH (uniform, program->uniforms) {
        Lane *lanes = walk->values[(*uniform)->id] = NEW_ARRAY(walk->arena, Lane, 4);
        for (int lane = 0; lane < 4; lane++)
            lanes[lane] = wire_input(&walk->wiring, *uniform == known ? range : any);
    }
    PUSH(walk->arena, walk->cells, GATE_FALSE); // DISCARDED
    EACH (texture, program->textures)
        walk->textures[(*texture)->id] = (*texture)->texture;
    EACH (global, program->globals)
        start_variable(walk, *global);
}

const Circuit *circuit_new(Arena *arena, const Program *program, const Node *known,
                           Interval range) {
    Walk walk = {.arena = arena,
                 .wiring = wiring_new(arena),
                 .values = NEW_ARRAY(arena, Lane *, program->node_count),
                 .starts = NEW_ARRAY(arena, int, program->node_count),
                 .textures = NEW_ARRAY(arena, const Texture *, program->node_count)};
    Circuit *circuit = walk.wiring.circuit;
    start_leaves(&walk, program, known, range);
    walk_function(&walk, program->entry, circuit->color);
    for (int i = 0; i < 4; i++)
        circuit->color[i] =
            wire_select(&walk.wiring, circuit->color[i], GATE_FALSE, walk.cells.items[DISCARDED]);
    return walk.work < MOST_WORK ? circuit : nullptr;
}
