// Texture lookups. Projection and offsets become arithmetic on the coordinates, and so do cube
// maps and volumes, in solid.wgsl.
#include "ir/copy.h"
#include "read/glsl/reader.h"
#include "read/read.h"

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

static Node *call_solid(Reader *reader, const char *name, Node *const *args, int count) {
    if (!reader->solids) {
        reader->solids = read_library(reader->arena, "src/read/glsl/solid.wgsl");
        reader->imported = arena_string_table(reader->arena);
    }
    if (!g_hash_table_contains(reader->imported, name))
        g_hash_table_insert(reader->imported, (char *)name,
                            ir_import(reader->program, reader->solids, name));
    return ir_call(&reader->builder, g_hash_table_lookup(reader->imported, name), args, count);
}

static Node *sample_cube(Reader *reader, Lookup lookup) {
    Builder *builder = &reader->builder;
    if (!lookup.level && !lookup.along_x) {
        lookup.along_x = IR(builder, OP_DERIVE_X, lookup.at);
        lookup.along_y = IR(builder, OP_DERIVE_Y, lookup.at);
    }
    if (!lookup.level)
        lookup.level =
            call_solid(reader, "cube_level",
                       IR_ARGS(lookup.texture, lookup.at, lookup.along_x, lookup.along_y));
    if (lookup.bias)
        lookup.level = IR(builder, OP_ADD, lookup.level, lookup.bias);
    return call_solid(reader, "cube_sample", IR_ARGS(lookup.texture, lookup.at, lookup.level));
}

static Node *read_solid(Reader *reader, bool is_cube) {
    switch (reader->at->op) {
    case SpvOpImage: return operand(reader, 0);
    case SpvOpImageSampleImplicitLod:
    case SpvOpImageSampleExplicitLod:
        return is_cube ? sample_cube(reader, read_lookup(reader, 2))
                       : call_solid(reader, "volume_sample",
                                    IR_ARGS(operand(reader, 0), operand(reader, 1)));
    case SpvOpImageFetch:
        return call_solid(reader, "volume_fetch", IR_ARGS(operand(reader, 0), operand(reader, 1)));
    case SpvOpImageQuerySizeLod:
        return is_cube ? call_solid(reader, "cube_size",
                                    IR_ARGS(operand(reader, 0), operand(reader, 1)))
                       : call_solid(reader, "volume_size", IR_ARGS(operand(reader, 1)));
    default: refuse(reader, "scrim does not support this look-up in a cube map or a 3D texture");
    }
}

Node *read_texture_operation(Reader *reader) {
    if (reader->at->op < SpvOpImageSampleImplicitLod || reader->at->op > SpvOpImageQuerySamples)
        return nullptr;
    TextureKind kind = reader->ids[id_of(reader, reader->at, 0)->definition->type].texture_kind;
    if (kind != TEXTURE_FLAT)
        return read_solid(reader, kind == TEXTURE_CUBE);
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
