// Recording the nodes that compute values: leaves, pure operations, derivatives and textures.
#include "cpu/tape/lower.h"

Lane *lanes_define(Lowering *lowering, const Node *node) {
    Lane *lanes = NEW_ARRAY(lowering->arena, Lane, node->type->scalars);
    state_of(lowering, node)->lanes = lanes;
    lowering->work += node->type->scalars;
    return lanes;
}

static Lane leaf_number(Recorder *recorder, const Node *leaf, int i) {
    if (leaf->op == OP_CONSTANT)
        return record_bits(recorder,
                           bits_of_number(type_scalar_at(leaf->type, i), leaf->numbers[i]));
    Rate position_rate = i == 0 ? RATE_COLUMN : RATE_ROW;
    return record_input(recorder, leaf, i, leaf->op == OP_POSITION ? position_rate : RATE_FRAME);
}

const Lane *lanes_of(Lowering *lowering, const Node *node) {
    NodeState *state = state_of(lowering, node);
    bool is_leaf = node->op == OP_CONSTANT || node->op == OP_POSITION || node->op == OP_UNIFORM;
    if (is_leaf && (!state->lanes || state->rewinds != lowering->rewinds)) {
        Lane *lanes = lanes_define(lowering, node);
        for (int i = 0; i < node->type->scalars; i++)
            lanes[i] = leaf_number(lowering->recorder, node, i);
        state->rewinds = lowering->rewinds;
    }
    return state->lanes;
}

static Lane expand_constant(void *recorder, TypeKind kind, double number) {
    return record_bits(recorder, bits_of_number(kind, number));
}

static Lane expand_step(void *recorder, Step step) {
    return record_step(recorder, step);
}

static void lower_pure(Lowering *lowering, const Node *node) {
    Operand few[4];
    Operand *operands =
        node->arg_count <= 4 ? few : NEW_ARRAY(lowering->arena, Operand, node->arg_count);
    for (int i = 0; i < node->arg_count; i++)
        operands[i] = (Operand){node->args[i]->type, lanes_of(lowering, node->args[i])};
    Expander expander = {lowering->recorder, expand_constant, expand_step};
    ir_expand(&expander, node, operands, lanes_define(lowering, node));
}

static Lane derive_x(Recorder *recorder, Lane value) {
    if (!(value_of(recorder, value)->rate & RATE_COLUMN))
        return ZERO;
    Lane right = RECORD(recorder, QUAD_RIGHT, value);
    return RECORD(recorder, SUB, right, RECORD(recorder, QUAD_LEFT, value));
}

static Lane derive_y(Recorder *recorder, Lane value, Origin origin) {
    if (!(value_of(recorder, value)->rate & RATE_ROW))
        return ZERO;
    Lane top = RECORD(recorder, QUAD_TOP, value), bottom = RECORD(recorder, QUAD_BOTTOM, value);
    return origin == ORIGIN_TOP_LEFT ? RECORD(recorder, SUB, bottom, top)
                                     : RECORD(recorder, SUB, top, bottom);
}

static void lower_derivative(Lowering *lowering, const Node *node) {
    Recorder *recorder = lowering->recorder;
    const Lane *values = lanes_of(lowering, node->args[0]);
    Lane *lanes = lanes_define(lowering, node);
    for (int i = 0; i < node->type->scalars; i++) {
        Lane x = derive_x(recorder, values[i]);
        Lane y = derive_y(recorder, values[i], lowering->program->origin);
        if (node->op == OP_FWIDTH) {
            x = STEP(recorder, ABS, FLOAT, x);
            lanes[i] = STEP(recorder, ADD, FLOAT, x, STEP(recorder, ABS, FLOAT, y));
        } else {
            lanes[i] = node->op == OP_DERIVE_X ? x : y;
        }
    }
}

const Node *texture_of(const Lowering *lowering, const Node *node) {
    return node->op == OP_TEXTURE ? node : state_of(lowering, node)->texture;
}

// The square of how many texels a step of the coordinates covers.
static Lane footprint(Recorder *recorder, const Node *texture, const Lane step[2]) {
    Lane sum = ZERO;
    for (int i = 0; i < 2; i++) {
        Lane side = RECORD(recorder, TO_FLOAT, record_input(recorder, texture, i, RATE_FRAME));
        Lane texels = STEP(recorder, MULTIPLY, FLOAT, step[i], side);
        sum = STEP(recorder, ADD, FLOAT, sum, STEP(recorder, MULTIPLY, FLOAT, texels, texels));
    }
    return sum;
}

static Lane mipmap_level(Lowering *lowering, const Node *node, const Node *texture) {
    Recorder *recorder = lowering->recorder;
    if (node->op != OP_SAMPLE_GRAD)
        return node->arg_count > 2 ? lanes_of(lowering, node->args[2])[0] : ZERO;
    Lane wide = footprint(recorder, texture, lanes_of(lowering, node->args[2]));
    Lane tall = footprint(recorder, texture, lanes_of(lowering, node->args[3]));
    Lane twice = STEP(recorder, LOG2, FLOAT, STEP(recorder, MAX, FLOAT, wide, tall));
    return STEP(recorder, MULTIPLY, FLOAT, twice, record_float(recorder, 0.5F));
}

static void lower_lookup(Lowering *lowering, const Node *node) {
    const Node *texture = texture_of(lowering, node->args[0]);
    const Lane *at = lanes_of(lowering, node->args[1]);
    Value value = {.code = node->op == OP_FETCH ? CODE_FETCH : CODE_SAMPLE,
                   .lookup = {.texture = texture_index(lowering->program, texture),
                              .origin = lowering->program->origin,
                              .implies_level = node->op == OP_SAMPLE},
                   .args = {at[0], at[1], mipmap_level(lowering, node, texture)}};
    Lane texel = record_pure(lowering->recorder, value);
    Lane *lanes = lanes_define(lowering, node);
    for (int i = 0; i < 4; i++)
        lanes[i] = record_pure(lowering->recorder,
                               (Value){.code = CODE_CHANNEL, .detail = i, .args = {texel}});
}

static void lower_texture_size(Lowering *lowering, const Node *node) {
    Recorder *recorder = lowering->recorder;
    Lane level = lanes_of(lowering, node->args[1])[0];
    Lane *lanes = lanes_define(lowering, node);
    for (int i = 0; i < 2; i++) {
        Lane side = record_input(recorder, texture_of(lowering, node->args[0]), i, RATE_FRAME);
        side = STEP(recorder, SHIFT_RIGHT, INT, side, level);
        lanes[i] = STEP(recorder, MAX, INT, side, record_bits(recorder, 1));
    }
}

void lower_value(Lowering *lowering, const Node *node) {
    lowering->quad_reads += op_uses_quad(node->op);
    if (node->is_place)
        lower_place_part(lowering, node);
    else if (node->op == OP_LOAD)
        lower_load(lowering, node);
    else if (node->op == OP_INDEX)
        lower_index(lowering, node);
    else if (op_is_pure(node->op))
        lower_pure(lowering, node);
    else if (OPS[node->op].family == FAMILY_DERIVATIVE)
        lower_derivative(lowering, node);
    else if (node->op == OP_TEXTURE_SIZE)
        lower_texture_size(lowering, node);
    else
        lower_lookup(lowering, node);
}
