// GLSL's built-in functions, other than those of textures.
#include "read/derived.h"
#include "read/glsl/reader.h"

#include <spirv/unified1/GLSL.std.450.h>

// An extended instruction's own operands follow its set and its number.
enum { FUNCTION = 1, FIRST };

// Functions that are one operation on the same operands. The rest are OP_CONSTANT.
static const Op OPERATIONS[GLSLstd450Count] = {
    [GLSLstd450Round] = OP_ROUND,
    [GLSLstd450RoundEven] = OP_ROUND,
    [GLSLstd450Trunc] = OP_TRUNC,
    [GLSLstd450FAbs] = OP_ABS,
    [GLSLstd450SAbs] = OP_ABS,
    [GLSLstd450FSign] = OP_SIGN,
    [GLSLstd450SSign] = OP_SIGN,
    [GLSLstd450Floor] = OP_FLOOR,
    [GLSLstd450Ceil] = OP_CEIL,
    [GLSLstd450Fract] = OP_FRACT,
    [GLSLstd450Radians] = OP_RADIANS,
    [GLSLstd450Degrees] = OP_DEGREES,
    [GLSLstd450Sin] = OP_SIN,
    [GLSLstd450Cos] = OP_COS,
    [GLSLstd450Tan] = OP_TAN,
    [GLSLstd450Asin] = OP_ASIN,
    [GLSLstd450Acos] = OP_ACOS,
    [GLSLstd450Atan] = OP_ATAN,
    [GLSLstd450Sinh] = OP_SINH,
    [GLSLstd450Cosh] = OP_COSH,
    [GLSLstd450Tanh] = OP_TANH,
    [GLSLstd450Asinh] = OP_ASINH,
    [GLSLstd450Acosh] = OP_ACOSH,
    [GLSLstd450Atanh] = OP_ATANH,
    [GLSLstd450Atan2] = OP_ATAN2,
    [GLSLstd450Pow] = OP_POW,
    [GLSLstd450Exp] = OP_EXP,
    [GLSLstd450Log] = OP_LOG,
    [GLSLstd450Exp2] = OP_EXP2,
    [GLSLstd450Log2] = OP_LOG2,
    [GLSLstd450Sqrt] = OP_SQRT,
    [GLSLstd450InverseSqrt] = OP_INVERSE_SQRT,
    [GLSLstd450Determinant] = OP_DETERMINANT,
    [GLSLstd450MatrixInverse] = OP_INVERSE,
    [GLSLstd450FMin] = OP_MIN,
    [GLSLstd450UMin] = OP_MIN,
    [GLSLstd450SMin] = OP_MIN,
    [GLSLstd450FMax] = OP_MAX,
    [GLSLstd450UMax] = OP_MAX,
    [GLSLstd450SMax] = OP_MAX,
    [GLSLstd450FClamp] = OP_CLAMP,
    [GLSLstd450UClamp] = OP_CLAMP,
    [GLSLstd450SClamp] = OP_CLAMP,
    [GLSLstd450FMix] = OP_MIX,
    [GLSLstd450Step] = OP_STEP,
    [GLSLstd450SmoothStep] = OP_SMOOTHSTEP,
    [GLSLstd450Fma] = OP_FMA,
    [GLSLstd450PackHalf2x16] = OP_PACK_HALF,
    [GLSLstd450UnpackHalf2x16] = OP_UNPACK_HALF,
    [GLSLstd450Length] = OP_LENGTH,
    [GLSLstd450Distance] = OP_DISTANCE,
    [GLSLstd450Cross] = OP_CROSS,
    [GLSLstd450Normalize] = OP_NORMALIZE,
    [GLSLstd450FaceForward] = OP_FACEFORWARD,
    [GLSLstd450Reflect] = OP_REFLECT,
    [GLSLstd450Refract] = OP_REFRACT,
    [GLSLstd450FindILsb] = OP_LOWEST_BIT,
    [GLSLstd450FindSMsb] = OP_HIGHEST_BIT,
    [GLSLstd450FindUMsb] = OP_HIGHEST_BIT,
};

static Node *read_extended(Reader *reader, const Type *type) {
    Builder *builder = &reader->builder;
    uint32_t function = reader->at->operands[FUNCTION];
    if (function < GLSLstd450Count && OPERATIONS[function] != OP_NONE)
        return read_operation(reader, OPERATIONS[function], FIRST);

    Node *x = operand(reader, FIRST), *fraction, *rest;
    switch (function) {
    case GLSLstd450Modf:
        fraction = derive_modf(builder, x, &rest);
        ir_store(builder, operand(reader, FIRST + 1), rest);
        return fraction;
    case GLSLstd450ModfStruct:
    case GLSLstd450FrexpStruct:
        fraction =
            (function == GLSLstd450ModfStruct ? derive_modf : derive_frexp)(builder, x, &rest);
        return ir_construct(builder, type, IR_ARGS(fraction, rest));
    case GLSLstd450Ldexp: return derive_ldexp(builder, x, operand(reader, FIRST + 1));
    case GLSLstd450PackUnorm2x16:
    case GLSLstd450PackUnorm4x8: return derive_pack(builder, x, PACK_UNORM);
    case GLSLstd450PackSnorm2x16:
    case GLSLstd450PackSnorm4x8: return derive_pack(builder, x, PACK_SNORM);
    case GLSLstd450UnpackUnorm2x16:
    case GLSLstd450UnpackUnorm4x8: return derive_unpack(builder, x, type->count, PACK_UNORM);
    case GLSLstd450UnpackSnorm2x16:
    case GLSLstd450UnpackSnorm4x8: return derive_unpack(builder, x, type->count, PACK_SNORM);
    default: return nullptr;
    }
}

// The upper 32 bits of a product, from the products of 16-bit halves.
static Node *upper_product(Builder *builder, Node *a, Node *b) {
    Node *sixteen = ir_uint(builder->program, 16);
    Node *mask = ir_convert(builder, a->type->scalar, ir_uint(builder->program, 0xffff));
    Node *a_low = IR(builder, OP_BIT_AND, a, mask),
         *a_high = IR(builder, OP_SHIFT_RIGHT, a, sixteen);
    Node *b_low = IR(builder, OP_BIT_AND, b, mask),
         *b_high = IR(builder, OP_SHIFT_RIGHT, b, sixteen);
    Node *lowest = IR(builder, OP_SHIFT_RIGHT, IR(builder, OP_MULTIPLY, a_low, b_low), sixteen);
    Node *cross = IR(builder, OP_MULTIPLY, a_high, b_low);
    Node *first = IR(builder, OP_ADD, cross, IR(builder, OP_BIT_AND, lowest, mask));
    cross = IR(builder, OP_MULTIPLY, a_low, b_high);
    Node *second = IR(builder, OP_ADD, cross, IR(builder, OP_BIT_AND, first, mask));
    Node *sum = IR(builder, OP_MULTIPLY, a_high, b_high);
    sum = IR(builder, OP_ADD, sum, IR(builder, OP_SHIFT_RIGHT, first, sixteen));
    return IR(builder, OP_ADD, sum, IR(builder, OP_SHIFT_RIGHT, second, sixteen));
}

// Integer arithmetic that gives a pair: the result, and what did not fit in it.
static Node *read_wide(Reader *reader, const Type *pair, Op op) {
    Builder *builder = &reader->builder;
    Node *a = operand(reader, 0), *b = operand(reader, 1), *low = IR(builder, op, a, b);
    Node *high = op == OP_MULTIPLY ? upper_product(builder, a, b)
                                   : ir_convert(builder, TYPE_UINT,
                                                IR(builder, OP_LESS, op == OP_ADD ? low : a, b));
    return ir_construct(builder, pair, IR_ARGS(low, high));
}

static Node *read_known(Reader *reader, const Type *type) {
    switch (reader->at->op) {
    case SpvOpExtInst: return read_extended(reader, type);
    case SpvOpIAddCarry: return read_wide(reader, type, OP_ADD);
    case SpvOpISubBorrow: return read_wide(reader, type, OP_SUBTRACT);
    case SpvOpUMulExtended:
    case SpvOpSMulExtended: return read_wide(reader, type, OP_MULTIPLY);
    case SpvOpBitFieldSExtract:
    case SpvOpBitFieldUExtract:
        return derive_extract_bits(&reader->builder, operand(reader, 0), operand(reader, 1),
                                   operand(reader, 2));
    case SpvOpBitFieldInsert:
        return derive_insert_bits(&reader->builder, operand(reader, 0), operand(reader, 1),
                                  operand(reader, 2), operand(reader, 3));
    default: return read_texture_operation(reader);
    }
}

Node *read_built_in(Reader *reader, const Type *type) {
    Node *result = read_known(reader, type);
    if (!result)
        refuse(reader, "scrim does not support this built-in function, which browsers lack");
    return result;
}
