// Turns SPIR-V's labels and branches back into the statements that they came from.
#include "base/limits.h"
#include "read/glsl/reader.h"

#include <stdlib.h>

// Guards the stack only; ir_check_limits has the last word on nesting.
constexpr int MAX_DEPTH = 10 * LIMIT_NESTING;

// The labels that end a stretch of code: by running into the first, or by a jump.
typedef struct {
    uint32_t end, on_break, on_continue;
} Exits;

constexpr int NO_LABEL = 0;

static void read_from(Reader *reader, uint32_t label, Exits exits);

static void read_into(Reader *reader, Block *block, uint32_t label, Exits exits) {
    if (++reader->depth > MAX_DEPTH)
        refuse(reader, "blocks are nested more than %d deep", LIMIT_NESTING);
    Block *outer = reader->builder.block;
    reader->builder.block = block;
    read_from(reader, label, exits);
    reader->builder.block = outer;
    reader->depth--;
}

// `a && b` and `a || b` end in a phi of a, and of b from the branch.
static uint32_t read_if(Reader *reader, uint32_t merge, Exits exits) {
    Builder *builder = &reader->builder;
    const Instruction *branch = reader->at, *phi = reader->ids[merge].definition + 1;
    Node *result = nullptr;
    if (phi->op == SpvOpPhi)
        result =
            ir_local(builder, nullptr, type_of(reader, phi), value_of(reader, phi->operands[0]));
    Node *node = ir_statement(builder, OP_IF, operand(reader, 0));
    exits.end = merge;
    read_into(reader, &node->body, branch->operands[1], exits);
    read_into(reader, &node->tail, branch->operands[2], exits);
    if (result) {
        Builder inside = ir_at_end(reader->program, &node->body);
        inside.where = node->where;
        ir_store(&inside, result, value_of(reader, phi->operands[2]));
        reader->ids[phi->result].node = ir_load(builder, result);
    }
    return merge;
}

// A loop's test: on to the first label, or else out.
static uint32_t read_test(Reader *reader) {
    Builder *builder = &reader->builder;
    Node *node = ir_statement(builder, OP_IF, IR(builder, OP_NOT, operand(reader, 0)));
    Builder inside = ir_at_end(reader->program, &node->body);
    inside.where = node->where;
    ir_statement(&inside, OP_BREAK, nullptr);
    return reader->at->operands[1];
}

static uint32_t read_loop(Reader *reader, uint32_t header) {
    const Instruction *branch = reader->at + 1;
    uint32_t merge = reader->at->operands[0], step = reader->at->operands[1];
    Node *loop = ir_statement(&reader->builder, OP_LOOP, nullptr);
    read_into(reader, &loop->body, branch->operands[0], (Exits){step, merge, step});
    read_into(reader, &loop->tail, step, (Exits){header, merge, NO_LABEL});
    return merge;
}

typedef struct {
    uint32_t label;
    int order;
    Node *value; // nullptr for the default
} Target;

// Labels are numbered in the order of the source.
static int by_label(const void *first, const void *second) {
    const Target *a = first, *b = second;
    return a->label != b->label ? (int)a->label - (int)b->label : a->order - b->order;
}

// A case that falls through simply reads on into the next, and so gets its own copy of it.
static uint32_t read_switch(Reader *reader, uint32_t merge, Exits exits) {
    const uint32_t *operands = reader->at->operands;
    Node *selector = operand(reader, 0);
    int count = reader->at->count / 2;
    Target *targets = NEW_ARRAY(reader->arena, Target, count);
    for (int i = 0; i < count; i++) {
        uint32_t word = operands[2 * i];
        Node *value = selector->type->kind == TYPE_INT ? ir_int(reader->program, (int32_t)word)
                                                       : ir_uint(reader->program, word);
        targets[i] = (Target){operands[2 * i + 1], i, i == 0 ? nullptr : value};
    }
    qsort(targets, count, sizeof(Target), by_label);

    Node *node = ir_statement(&reader->builder, OP_SWITCH, selector);
    exits.end = exits.on_break = merge;
    for (int i = 0; i < count;) {
        uint32_t label = targets[i].label;
        NodeList values = {};
        bool is_default = false;
        for (; i < count && targets[i].label == label; i++) {
            if (targets[i].value)
                PUSH(reader->arena, values, targets[i].value);
            is_default |= !targets[i].value;
        }
        if (label == merge && values.count == 0)
            continue;
        Node *branch = ir_case(reader->program, node, values.items, values.count, is_default);
        read_into(reader, &branch->body, label, exits);
    }
    return merge;
}

// A function that runs off its end gives zero.
static void read_return(Reader *reader) {
    const Type *result = reader->function->result;
    Node *value = nullptr;
    if (reader->function == reader->program->entry)
        value = final_color(reader);
    else if (reader->at->op == SpvOpReturnValue)
        value = operand(reader, 0);
    else if (result != type_void())
        value = ir_filled(reader->program, result, 0);
    if (value || reader->builder.block != &reader->function->body)
        ir_statement(&reader->builder, OP_RETURN, value);
}

// Reads one basic block, with any statement that it begins. Returns the label to go on from.
static uint32_t read_block(Reader *reader, uint32_t label, Exits exits) {
    uint32_t merge = NO_LABEL;
    for (reader->at = reader->ids[label].definition;;) {
        move_to(reader, reader->at + 1);
        const Instruction *at = reader->at;
        switch (at->op) {
        case SpvOpVariable:
        case SpvOpPhi:
        case SpvOpUndef: break;
        case SpvOpStore: read_store(reader); break;
        case SpvOpSelectionMerge: merge = at->operands[0]; break;
        case SpvOpLoopMerge: return read_loop(reader, label);
        case SpvOpSwitch: return read_switch(reader, merge, exits);
        case SpvOpBranch: return at->operands[0];
        case SpvOpBranchConditional:
            return merge ? read_if(reader, merge, exits) : read_test(reader);
        case SpvOpKill:
        case SpvOpTerminateInvocation:
            ir_statement(&reader->builder, OP_DISCARD, nullptr);
            return NO_LABEL;
        case SpvOpUnreachable:
        case SpvOpReturn:
        case SpvOpReturnValue: read_return(reader); return NO_LABEL;
        default: reader->ids[at->result].node = read_expression(reader);
        }
    }
}

static void read_from(Reader *reader, uint32_t label, Exits exits) {
    while (label != NO_LABEL && label != exits.end) {
        if (reader->program->node_count > LIMIT_INLINED_NODES)
            refuse(reader, "the shader has more than %d operations", LIMIT_INLINED_NODES);
        if (!ir_falls_through(reader->builder.block))
            return;
        if (label == exits.on_break || label == exits.on_continue) {
            ir_statement(&reader->builder, label == exits.on_break ? OP_BREAK : OP_CONTINUE,
                         nullptr);
            return;
        }
        label = read_block(reader, label, exits);
    }
}

void read_body(Reader *reader, const Instruction *label) {
    read_from(reader, label->result, (Exits){});
}
