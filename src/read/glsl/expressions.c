// Operators, constructors and conversions, put back together where glslang took them apart.
#include "read/glsl/reader.h"

// Instructions that are one operation on the same operands. The rest are OP_CONSTANT.
static const Op OPERATIONS[] = {
    [SpvOpSNegate] = OP_NEGATE,
    [SpvOpFNegate] = OP_NEGATE,
    [SpvOpIAdd] = OP_ADD,
    [SpvOpFAdd] = OP_ADD,
    [SpvOpISub] = OP_SUBTRACT,
    [SpvOpFSub] = OP_SUBTRACT,
    [SpvOpIMul] = OP_MULTIPLY,
    [SpvOpFMul] = OP_MULTIPLY,
    [SpvOpVectorTimesScalar] = OP_MULTIPLY,
    [SpvOpMatrixTimesScalar] = OP_MULTIPLY,
    [SpvOpUDiv] = OP_DIVIDE,
    [SpvOpSDiv] = OP_DIVIDE,
    [SpvOpFDiv] = OP_DIVIDE,
    [SpvOpUMod] = OP_REMAINDER,
    [SpvOpSMod] = OP_REMAINDER, // GLSL's %, which leaves negative operands undefined
    [SpvOpFMod] = OP_MOD,
    [SpvOpVectorTimesMatrix] = OP_PRODUCT,
    [SpvOpMatrixTimesVector] = OP_PRODUCT,
    [SpvOpMatrixTimesMatrix] = OP_PRODUCT,
    [SpvOpOuterProduct] = OP_OUTER,
    [SpvOpTranspose] = OP_TRANSPOSE,
    [SpvOpDot] = OP_DOT,
    [SpvOpAny] = OP_ANY,
    [SpvOpAll] = OP_ALL,
    [SpvOpIsNan] = OP_IS_NAN,
    [SpvOpIsInf] = OP_IS_INF,
    [SpvOpLogicalOr] = OP_OR,
    [SpvOpLogicalAnd] = OP_AND,
    [SpvOpLogicalNot] = OP_NOT,
    [SpvOpLogicalEqual] = OP_EQUAL,
    [SpvOpIEqual] = OP_EQUAL,
    [SpvOpFOrdEqual] = OP_EQUAL,
    [SpvOpLogicalNotEqual] = OP_NOT_EQUAL,
    [SpvOpINotEqual] = OP_NOT_EQUAL,
    [SpvOpFUnordNotEqual] = OP_NOT_EQUAL,
    [SpvOpUGreaterThan] = OP_GREATER,
    [SpvOpSGreaterThan] = OP_GREATER,
    [SpvOpFOrdGreaterThan] = OP_GREATER,
    [SpvOpUGreaterThanEqual] = OP_GREATER_EQUAL,
    [SpvOpSGreaterThanEqual] = OP_GREATER_EQUAL,
    [SpvOpFOrdGreaterThanEqual] = OP_GREATER_EQUAL,
    [SpvOpULessThan] = OP_LESS,
    [SpvOpSLessThan] = OP_LESS,
    [SpvOpFOrdLessThan] = OP_LESS,
    [SpvOpULessThanEqual] = OP_LESS_EQUAL,
    [SpvOpSLessThanEqual] = OP_LESS_EQUAL,
    [SpvOpFOrdLessThanEqual] = OP_LESS_EQUAL,
    [SpvOpShiftRightLogical] = OP_SHIFT_RIGHT,
    [SpvOpShiftRightArithmetic] = OP_SHIFT_RIGHT,
    [SpvOpShiftLeftLogical] = OP_SHIFT_LEFT,
    [SpvOpBitwiseOr] = OP_BIT_OR,
    [SpvOpBitwiseXor] = OP_BIT_XOR,
    [SpvOpBitwiseAnd] = OP_BIT_AND,
    [SpvOpNot] = OP_COMPLEMENT,
    [SpvOpBitReverse] = OP_REVERSE_BITS,
    [SpvOpBitCount] = OP_COUNT_BITS,
    [SpvOpDPdx] = OP_DERIVE_X,
    [SpvOpDPdxFine] = OP_DERIVE_X,
    [SpvOpDPdxCoarse] = OP_DERIVE_X,
    [SpvOpDPdy] = OP_DERIVE_Y,
    [SpvOpDPdyFine] = OP_DERIVE_Y,
    [SpvOpDPdyCoarse] = OP_DERIVE_Y,
    [SpvOpFwidth] = OP_FWIDTH,
    [SpvOpFwidthFine] = OP_FWIDTH,
    [SpvOpFwidthCoarse] = OP_FWIDTH,
};

static Node *without_smear(Node *value) {
    bool is_smear = value->op == OP_CONSTRUCT && value->arg_count == 1;
    return is_smear && value->type->kind == TYPE_VECTOR ? value->args[0] : value;
}

// glslang smears a scalar across the lanes of the vector that it meets. One vector is enough.
static void remove_smears(Node **args, int count) {
    int vectors = 0;
    for (int i = 0; i < count; i++)
        vectors += !type_is_scalar(args[i]->type);
    for (int i = 0; i < count && vectors > 1; i++) {
        vectors -= without_smear(args[i]) != args[i];
        args[i] = without_smear(args[i]);
    }
}

// glslang puts the vector before the scalar that multiplies it, whichever the author wrote first.
static bool is_scalar_first(const Reader *reader, const Node *vector, const Node *scalar) {
    const Unit *unit = reader->unit;
    // glslang 12 gives the operator's place, and 16 that of the last variable that it read.
    int token = reader->at->token - !token_is(unit, reader->at->token, "*");
    if (reader->at->op != SpvOpVectorTimesScalar || !token_is(unit, token, "*"))
        return false;
    if (scalar->block && vector->block)
        return scalar->id < vector->id;
    return token_is_number(unit, token - 1) ||
           (scalar->name && token_is(unit, token - 1, scalar->name));
}

Node *read_operation(Reader *reader, Op op, int first) {
    Node *args[3] = {};
    int count = OPS[op].operands;
    for (int i = 0; i < count; i++)
        args[i] = operand(reader, first + i);
    bool is_shift = op == OP_SHIFT_LEFT || op == OP_SHIFT_RIGHT;
    if (OPS[op].shape == SHAPE_EACH && !is_shift)
        remove_smears(args, count);
    // SPIR-V lets signed and unsigned operands meet, as in bool(i) and u++.
    if (count == 2 && !is_shift)
        args[1] = ir_convert(&reader->builder, args[0]->type->scalar, args[1]);
    if (is_scalar_first(reader, args[0], args[1]))
        return IR(&reader->builder, op, args[1], args[0]);
    Node *result = ir_apply(&reader->builder, op, args, count);
    // GLSL counts and finds bits in an int, whatever they were in.
    return ir_convert(&reader->builder, type_of(reader, reader->at)->scalar, result);
}

static bool is_filled_with(const Node *value, double number) {
    for (int i = 0; value->op == OP_CONSTANT && i < value->type->scalars; i++)
        if (value->numbers[i] != number)
            return false;
    return value->op == OP_CONSTANT;
}

static Node *read_select(Reader *reader) {
    Node *condition = operand(reader, 0), *yes = operand(reader, 1), *no = operand(reader, 2);
    if (is_filled_with(yes, 1) && is_filled_with(no, 0))
        return ir_convert(&reader->builder, yes->type->scalar, condition);
    return IR(&reader->builder, OP_SELECT, no, yes, without_smear(condition));
}

static bool is_lane(const Node *value) {
    return value->op == OP_SWIZZLE && value->type->count == 1;
}

// Joins each run of lanes from one vector into a swizzle, or into that vector.
static int join_lanes(Builder *builder, Node **parts, int count) {
    int joined = 0;
    for (int i = 0, run; i < count; i += run) {
        int lanes[4];
        bool in_order = true;
        for (run = 0; i + run < count && is_lane(parts[i + run]) &&
                      parts[i + run]->args[0] == parts[i]->args[0];
             run++) {
            lanes[run] = parts[i + run]->lanes[0];
            in_order &= lanes[run] == run;
        }
        Node *part = parts[i];
        if (run > 1)
            part = in_order && run == part->args[0]->type->count
                       ? part->args[0]
                       : ir_lanes(builder, part->args[0], lanes, run);
        parts[joined++] = part;
        run = MAX(run, 1);
    }
    return joined;
}

static Node *make_vector(Builder *builder, const Type *type, Node **parts, int count) {
    bool is_smear = type_is_scalar(parts[0]->type);
    for (int i = 1; i < count; i++)
        is_smear &= parts[i] == parts[0];
    count = is_smear ? 1 : join_lanes(builder, parts, count);
    return count == 1 && parts[0]->type == type ? parts[0]
                                                : ir_construct(builder, type, parts, count);
}

static bool is_part_of(const Node *value, const Node *whole, int index) {
    return value->op == OP_INDEX && value->args[0] == whole &&
           is_filled_with(value->args[1], index);
}

// The matrix or the scalar that operand `side` of each column's operation comes from, or nullptr.
static Node *common_operand(const Type *type, Node **columns, int side) {
    Node *first = columns[0]->args[side];
    Node *whole = first->op == OP_INDEX && first->args[0]->type == type ? first->args[0] : nullptr;
    for (int i = 0; i < type->count; i++) {
        Node *part = columns[i]->args[side];
        if (whole ? !is_part_of(part, whole, i) : part != first || !type_is_scalar(part->type))
            return nullptr;
    }
    return whole ? whole : first;
}

// Arithmetic on matrices arrives column by column.
static Node *join_arithmetic(Builder *builder, const Type *type, Node **columns) {
    Op op = columns[0]->op;
    for (int i = 0; i < type->count; i++)
        if (!op_spreads_over_matrices(op) || columns[i]->op != op)
            return nullptr;
    Node *args[2];
    for (int side = 0; side < OPS[op].operands; side++)
        if (!(args[side] = common_operand(type, columns, side)))
            return nullptr;
    return ir_apply(builder, op, args, OPS[op].operands);
}

static Node *make_matrix(Builder *builder, const Type *type, Node **columns) {
    Node *joined = join_arithmetic(builder, type, columns);
    if (joined)
        return joined;
    Node *numbers[16];
    int rows = type->element->count;
    for (int i = 0; i < type->count; i++) {
        int given = columns[i]->arg_count;
        if (columns[i]->op != OP_CONSTRUCT || (given != rows && given != 1))
            return ir_construct(builder, type, columns, type->count);
        for (int row = 0; row < rows; row++)
            numbers[i * rows + row] = columns[i]->args[row % given];
    }
    return ir_construct(builder, type, numbers, type->scalars);
}

static Node *read_construct(Reader *reader, const Type *type) {
    int count = reader->at->count;
    Node **parts = NEW_ARRAY(reader->arena, Node *, count);
    for (int i = 0; i < count; i++)
        parts[i] = operand(reader, i);
    if (type->kind == TYPE_VECTOR)
        return make_vector(&reader->builder, type, parts, count);
    if (type->kind == TYPE_MATRIX)
        return make_matrix(&reader->builder, type, parts);
    return ir_construct(&reader->builder, type, parts, count);
}

static Node *read_shuffle(Reader *reader, const Type *type) {
    Node *first = operand(reader, 0), *second = operand(reader, 1);
    Node *parts[4];
    for (int i = 0; i < type->count; i++) {
        int lane = (int)reader->at->operands[2 + i], size = first->type->count;
        parts[i] = lane < size ? ir_part(&reader->builder, first, lane)
                               : ir_part(&reader->builder, second, lane - size);
    }
    return make_vector(&reader->builder, type, parts, type->count);
}

static Node *read_extract(Reader *reader) {
    Node *node = operand(reader, 0);
    for (int i = 1; i < reader->at->count; i++)
        node = ir_part(&reader->builder, node, (int)reader->at->operands[i]);
    return node;
}

// Only ever of a vector's lane.
static Node *read_insert(Reader *reader, const Type *type) {
    Node *parts[4];
    for (int i = 0; i < type->count; i++)
        parts[i] = (uint32_t)i == reader->at->operands[2]
                       ? operand(reader, 0)
                       : ir_part(&reader->builder, operand(reader, 1), i);
    return make_vector(&reader->builder, type, parts, type->count);
}

static Node *read_bitcast(Reader *reader, const Type *type) {
    Node *value = operand(reader, 0);
    bool has_float = type->scalar == TYPE_FLOAT || value->type->scalar == TYPE_FLOAT;
    return (has_float ? ir_bitcast : ir_convert)(&reader->builder, type->scalar, value);
}

Node *read_expression(Reader *reader) {
    SpvOp op = reader->at->op;
    if (op < G_N_ELEMENTS(OPERATIONS) && OPERATIONS[op] != OP_NONE)
        return read_operation(reader, OPERATIONS[op], 0);
    if (op == SpvOpAccessChain)
        return read_access_chain(reader);
    if (!reader->at->type)
        refuse(reader, "scrim does not support this statement");

    const Type *type = type_of(reader, reader->at);
    switch (op) {
    case SpvOpLoad: return read_load(reader);
    case SpvOpFunctionCall: return read_call(reader);
    case SpvOpSelect: return read_select(reader);
    case SpvOpCompositeConstruct: return read_construct(reader, type);
    case SpvOpVectorShuffle: return read_shuffle(reader, type);
    case SpvOpCompositeExtract: return read_extract(reader);
    case SpvOpCompositeInsert: return read_insert(reader, type);
    case SpvOpVectorExtractDynamic:
        return ir_index(&reader->builder, operand(reader, 0), operand(reader, 1));
    case SpvOpBitcast: return read_bitcast(reader, type);
    case SpvOpFConvert: return operand(reader, 0);
    case SpvOpConvertFToU:
    case SpvOpConvertFToS:
    case SpvOpConvertSToF:
    case SpvOpConvertUToF: return ir_convert(&reader->builder, type->scalar, operand(reader, 0));
    default: return read_built_in(reader, type);
    }
}
