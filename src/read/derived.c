#include "read/derived.h"

static Node *number(Builder *builder, TypeKind kind, double value) {
    return ir_filled(builder->program, type_scalar(kind), value);
}

static Node *with_number(Builder *builder, Op op, Node *left, double right) {
    return IR(builder, op, left, number(builder, left->type->scalar, right));
}

Node *derive_modf(Builder *builder, Node *x, Node **whole) {
    *whole = IR(builder, OP_TRUNC, x);
    return IR(builder, OP_SUBTRACT, x, *whole);
}

Node *derive_frexp(Builder *builder, Node *x, Node **exponent) {
    Node *bits = ir_bitcast(builder, TYPE_UINT, x);
    Node *is_zero = with_number(builder, OP_EQUAL, x, 0);
    Node *biased =
        with_number(builder, OP_BIT_AND, with_number(builder, OP_SHIFT_RIGHT, bits, 23), 255);
    Node *power = with_number(builder, OP_SUBTRACT, ir_convert(builder, TYPE_INT, biased), 126);
    *exponent = IR(builder, OP_SELECT, power, number(builder, TYPE_INT, 0), is_zero);

    Node *halved = with_number(builder, OP_BIT_OR,
                               with_number(builder, OP_BIT_AND, bits, 0x807fffff), 126 << 23);
    return IR(builder, OP_SELECT, ir_bitcast(builder, TYPE_FLOAT, halved), x, is_zero);
}

// Built from its bits, since exp2 need not be exact.
static Node *times_power_of_two(Builder *builder, Node *x, Node *exponent) {
    Node *biased = with_number(builder, OP_MAX, with_number(builder, OP_ADD, exponent, 127), 0);
    Node *power = ir_bitcast(builder, TYPE_FLOAT, with_number(builder, OP_SHIFT_LEFT, biased, 23));
    return IR(builder, OP_MULTIPLY, x, power);
}

// In two halves, because the exponent may be 128, which no float holds.
Node *derive_ldexp(Builder *builder, Node *x, Node *exponent) {
    Node *half = with_number(builder, OP_SHIFT_RIGHT, exponent, 1);
    Node *rest = IR(builder, OP_SUBTRACT, exponent, half);
    return times_power_of_two(builder, times_power_of_two(builder, x, half), rest);
}

// A field of bits: how many lie below it, in it, and outside it.
typedef struct {
    Node *offset, *count, *outside, *is_empty;
} BitField;

static BitField bit_field(Builder *builder, Node *offset, Node *count) {
    BitField field = {.offset =
                          with_number(builder, OP_MIN, ir_convert(builder, TYPE_UINT, offset), 32)};
    Node *width = number(builder, TYPE_UINT, 32),
         *room = IR(builder, OP_SUBTRACT, width, field.offset);
    field.count = IR(builder, OP_MIN, ir_convert(builder, TYPE_UINT, count), room);
    field.outside = IR(builder, OP_SUBTRACT, width, field.count);
    field.is_empty = with_number(builder, OP_EQUAL, field.count, 0);
    return field;
}

Node *derive_extract_bits(Builder *builder, Node *value, Node *offset, Node *count) {
    BitField field = bit_field(builder, offset, count);
    Node *above = IR(builder, OP_SUBTRACT, field.outside, field.offset);
    Node *bits =
        IR(builder, OP_SHIFT_RIGHT, IR(builder, OP_SHIFT_LEFT, value, above), field.outside);
    return IR(builder, OP_SELECT, bits, number(builder, value->type->scalar, 0), field.is_empty);
}

Node *derive_insert_bits(Builder *builder, Node *value, Node *bits, Node *offset, Node *count) {
    BitField field = bit_field(builder, offset, count);
    Node *ones = IR(builder, OP_SHIFT_RIGHT, number(builder, TYPE_UINT, UINT32_MAX), field.outside);
    Node *mask =
        ir_convert(builder, value->type->scalar, IR(builder, OP_SHIFT_LEFT, ones, field.offset));
    Node *changes = IR(builder, OP_BIT_XOR, value, IR(builder, OP_SHIFT_LEFT, bits, field.offset));
    Node *merged = IR(builder, OP_BIT_XOR, value, IR(builder, OP_BIT_AND, changes, mask));
    return IR(builder, OP_SELECT, merged, value, field.is_empty);
}

// The integer that stands for 1.
static double full_scale(Packing packing, int width) {
    return (1 << (packing == PACK_SNORM ? width - 1 : width)) - 1;
}

Node *derive_pack(Builder *builder, Node *vector, Packing packing) {
    int lanes = vector->type->count, width = 32 / lanes;
    if (packing == PACK_UNORM || packing == PACK_SNORM) {
        Node *low = number(builder, TYPE_FLOAT, packing == PACK_SNORM ? -1 : 0);
        Node *unit = IR(builder, OP_CLAMP, vector, low, number(builder, TYPE_FLOAT, 1));
        Node *scaled = with_number(builder, OP_MULTIPLY, unit, full_scale(packing, width));
        vector = ir_convert(builder, TYPE_INT,
                            IR(builder, OP_FLOOR, with_number(builder, OP_ADD, scaled, 0.5)));
    }
    Node *fields =
        with_number(builder, OP_BIT_AND, ir_convert(builder, TYPE_UINT, vector), (1 << width) - 1);
    Node *packed = ir_part(builder, fields, 0);
    for (int i = 1; i < lanes; i++)
        packed = IR(builder, OP_BIT_OR, packed,
                    with_number(builder, OP_SHIFT_LEFT, ir_part(builder, fields, i), i * width));
    return packed;
}

Node *derive_unpack(Builder *builder, Node *packed, int lanes, Packing packing) {
    int width = 32 / lanes;
    double above[4] = {};
    for (int i = 0; i < lanes; i++)
        above[i] = 32 - (i + 1) * width;
    Node *at_top = IR(builder, OP_SHIFT_LEFT, packed,
                      ir_constant(builder->program, type_vector(TYPE_UINT, lanes), above));
    TypeKind kind = packing == PACK_SNORM || packing == PACK_INT ? TYPE_INT : TYPE_UINT;
    Node *fields =
        with_number(builder, OP_SHIFT_RIGHT, ir_convert(builder, kind, at_top), 32 - width);
    if (packing == PACK_UINT || packing == PACK_INT)
        return fields;
    Node *unit = with_number(builder, OP_DIVIDE, ir_convert(builder, TYPE_FLOAT, fields),
                             full_scale(packing, width));
    return packing == PACK_SNORM ? with_number(builder, OP_MAX, unit, -1) : unit;
}
