// Texture lookups. Projection and offsets become arithmetic on the coordinates.
#include "read/glsl/reader.h"

typedef struct {
    Node *texture, *at;
    Node *bias, *level, *along_x, *along_y, *offset;
} Lookup;

// The optional operands follow a mask at `index`, in the order of its bits.
static Lookup read_lookup(Reader *reader, int index) {
    Lookup lookup = {.texture = operand(reader, 0), .at = operand(reader, 1)};
    uint32_t mask = index < reader->at->count ? reader->at->operands[index++] : 0;
    if (mask & SpvImageOperandsBiasMask)
        lookup.bias = operand(reader, index++);
    if (mask & SpvImageOperandsLodMask)
        lookup.level = operand(reader, index++);
    if (mask & SpvImageOperandsGradMask) {
        lookup.along_x = operand(reader, index++);
        lookup.along_y = operand(reader, index++);
    }
    if (mask & (SpvImageOperandsConstOffsetMask | SpvImageOperandsOffsetMask))
        lookup.offset = operand(reader, index);
    if (mask & SpvImageOperandsConstOffsetsMask)
        refuse(reader, "scrim does not support textureGatherOffsets");
    return lookup;
}

static Node *size_of(Builder *builder, Node *texture, Node *level_or_null) {
    Node *level =
        level_or_null ? ir_convert(builder, TYPE_INT, level_or_null) : ir_int(builder->program, 0);
    return ir_convert(builder, TYPE_FLOAT, IR(builder, OP_TEXTURE_SIZE, texture, level));
}

static Node *coordinates(Builder *builder, const Lookup *lookup) {
    if (!lookup->offset)
        return lookup->at;
    Node *offset = ir_convert(builder, TYPE_FLOAT, lookup->offset);
    Node *size = size_of(builder, lookup->texture, lookup->level);
    return IR(builder, OP_ADD, lookup->at, IR(builder, OP_DIVIDE, offset, size));
}

// glslang has moved the divisor to the third lane.
static Node *sample(Reader *reader, bool is_projected) {
    Builder *builder = &reader->builder;
    Lookup lookup = read_lookup(reader, 2);
    if (is_projected)
        lookup.at = IR(builder, OP_DIVIDE, ir_swizzle(builder, lookup.at, "xy"),
                       ir_swizzle(builder, lookup.at, "z"));
    Node *uv = coordinates(builder, &lookup);
    if (lookup.level)
        return IR(builder, OP_SAMPLE_LEVEL, lookup.texture, uv, lookup.level);
    if (lookup.along_x)
        return IR(builder, OP_SAMPLE_GRAD, lookup.texture, uv, lookup.along_x, lookup.along_y);
    return ir_apply(builder, OP_SAMPLE, (Node *[]){lookup.texture, uv, lookup.bias},
                    lookup.bias ? 3 : 2);
}

static Node *fetch(Reader *reader) {
    Builder *builder = &reader->builder;
    Lookup lookup = read_lookup(reader, 2);
    Node *at = lookup.offset ? IR(builder, OP_ADD, lookup.at, lookup.offset) : lookup.at;
    return IR(builder, OP_FETCH, lookup.texture, at, lookup.level);
}

// Samples the centres of the four nearest texels, so that the texture's wrapping applies.
static Node *gather(Reader *reader) {
    static const double CENTRES[4][2] = {{0.5, 1.5}, {1.5, 1.5}, {1.5, 0.5}, {0.5, 0.5}};
    Builder *builder = &reader->builder;
    Program *program = reader->program;
    Lookup lookup = read_lookup(reader, 3);
    Node *size = size_of(builder, lookup.texture, nullptr);
    Node *texel = IR(builder, OP_MULTIPLY, coordinates(builder, &lookup), size);
    Node *corner = IR(builder, OP_FLOOR, IR(builder, OP_SUBTRACT, texel, ir_float(program, 0.5)));
    Node *lanes[4];
    for (int i = 0; i < 4; i++) {
        Node *centre = IR(builder, OP_ADD, corner, ir_constant(program, type_float(2), CENTRES[i]));
        Node *color = IR(builder, OP_SAMPLE_LEVEL, lookup.texture,
                         IR(builder, OP_DIVIDE, centre, size), ir_float(program, 0));
        lanes[i] = ir_index(builder, color, operand(reader, 2));
    }
    return ir_construct(builder, type_float(4), lanes, 4);
}

static Node *count_levels(Reader *reader) {
    Builder *builder = &reader->builder;
    Node *size = IR(builder, OP_TEXTURE_SIZE, operand(reader, 0), ir_int(reader->program, 0));
    Node *side = IR(builder, OP_MAX, ir_part(builder, size, 0), ir_part(builder, size, 1));
    return IR(builder, OP_ADD, IR(builder, OP_HIGHEST_BIT, side), ir_int(reader->program, 1));
}

Node *read_texture_operation(Reader *reader) {
    switch (reader->at->op) {
    case SpvOpImage: return operand(reader, 0);
    case SpvOpImageSampleImplicitLod:
    case SpvOpImageSampleExplicitLod: return sample(reader, false);
    case SpvOpImageSampleProjImplicitLod:
    case SpvOpImageSampleProjExplicitLod: return sample(reader, true);
    case SpvOpImageFetch: return fetch(reader);
    case SpvOpImageGather: return gather(reader);
    case SpvOpImageQueryLevels: return count_levels(reader);
    case SpvOpImageQuerySizeLod:
        return IR(&reader->builder, OP_TEXTURE_SIZE, operand(reader, 0), operand(reader, 1));
    default: return nullptr;
    }
}
