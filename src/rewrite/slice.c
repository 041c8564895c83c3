#include "rewrite/slice.h"

#include "ir/copy.h"
#include "ir/passes.h"

// No author's name has a space.
static const char TEXEL[] = "layer texel";

typedef struct {
    const Dependences *dependences;
    Program *program;
    Node **nodes; // its copy of each statement
    bool *is_needed, *is_given;
} Slice;

static Slice slice_open(Arena *arena, const Dependences *dependences) {
    int count = dependences->statements.count;
    Slice slice = {dependences, ir_copy_program(arena, dependences->program),
                   NEW_ARRAY(arena, Node *, count), NEW_ARRAY(arena, bool, count),
                   NEW_ARRAY(arena, bool, count)};
    Node **next = slice.nodes;
    EACH_NODE (node, &slice.program->entry->body)
        *next++ = node;
    return slice;
}

static Program *slice_close(const Slice *slice) {
    for (int i = slice->dependences->statements.count - 1; i >= 0; i--) {
        if (!slice->is_needed[i] || slice->is_given[i]) {
            ir_remove(slice->nodes[i]);
            continue;
        }
        EACH (need, slice->dependences->statements.items[i].needs)
            slice->is_needed[*need] = true;
    }
    ir_prune(slice->program);
    return slice->program;
}

static Node *vector_of(Program *program, const float lanes[4]) {
    const double numbers[4] = {lanes[0], lanes[1], lanes[2], lanes[3]};
    return ir_constant(program, type_float(4), numbers);
}

Program *slice_head(Arena *arena, const Dependences *dependences, const Cut *cut) {
    Slice slice = slice_open(arena, dependences);
    Program *program = slice.program;
    Node *parts[4];
    int count = 0, lanes = 0;
    for (; count < cut->count; count++) {
        parts[count] = slice.nodes[cut->statements[count]];
        slice.is_needed[cut->statements[count]] = true;
        lanes += parts[count]->type->count;
    }
    for (; lanes < 4; lanes++)
        parts[count++] = ir_float(program, 0);

    Builder builder = ir_at_end(program, &program->entry->body);
    Node *values = ir_construct(&builder, type_float(4), parts, count);
    Node *moved = IR(&builder, OP_SUBTRACT, values, vector_of(program, cut->offsets));
    ir_statement(&builder, OP_RETURN,
                 IR(&builder, OP_DIVIDE, moved, vector_of(program, cut->ranges)));
    program->is_opaque = false;
    return slice_close(&slice);
}

Program *slice_tail(Arena *arena, const Dependences *dependences, const Cut *cut) {
    static const int LANES[] = {0, 1, 2, 3};
    Slice slice = slice_open(arena, dependences);
    Program *program = slice.program;
    Builder builder = ir_at_start(program, &program->entry->body);
    Node *texel = ir_load(&builder, ir_global(program, TEXEL, type_float(4), nullptr));
    Node *scaled = IR(&builder, OP_MULTIPLY, texel, vector_of(program, cut->ranges));
    Node *values = IR(&builder, OP_ADD, scaled, vector_of(program, cut->offsets));

    int count = dependences->program->node_count;
    Node **replacements = NEW_ARRAY(arena, Node *, count);
    for (int i = 0, lane = 0; i < cut->count; i++) {
        const Node *node = slice.nodes[cut->statements[i]];
        replacements[node->id] = ir_lanes(&builder, values, &LANES[lane], node->type->count);
        replacements[node->id]->name = node->name;
        slice.is_given[cut->statements[i]] = true;
        lane += node->type->count;
    }
    ir_replace_uses(program, replacements, count);
    slice.is_needed[dependences->statements.count - 1] = true;
    return slice_close(&slice);
}

void slice_feed(Builder *builder, Node *texel) {
    Node *global = ir_find_named(&builder->program->globals, TEXEL);
    if (global)
        ir_store(builder, global, texel);
}
