// The built-in functions that are made of several operations.
#include "read/derived.h"
#include "ir/fold.h"
#include "read/wgsl/reader.h"

constexpr int MOST_OPERANDS = 4;

typedef struct Recipe Recipe;

// In a signature f is a float and n either integer, with the lanes of the first argument; i is an
// i32 with those lanes, u is one u32, and v is the vector that is packed.
struct Recipe {
    const char *name, *signature;
    Node *(*build)(Reader *reader, const Recipe *recipe, Node **in);
    int lanes; // these two describe a packed vector
    Packing packing;
};

static Node *pair(Reader *reader, const char *name, const char *second_name, Node *fraction,
                  Node *second) {
    const char *key = arena_format(reader->arena, "%s_result%d", name, fraction->type->count);
    const Type *type = g_hash_table_lookup(reader->builtin_structs, key);
    if (!type) {
        const Field fields[] = {{"fract", fraction->type}, {second_name, second->type}};
        type = type_struct(reader->program->types, key, fields, 2);
        g_hash_table_insert(reader->builtin_structs, (void *)key, (void *)type);
    }
    return ir_construct(&reader->builder, type, IR_ARGS(fraction, second));
}

static Node *split_whole(Reader *reader, const Recipe *recipe, Node **in) {
    Node *whole, *fraction = derive_modf(&reader->builder, in[0], &whole);
    return pair(reader, recipe->name, "whole", fraction, whole);
}

static Node *split_exponent(Reader *reader, const Recipe *recipe, Node **in) {
    Node *exponent, *fraction = derive_frexp(&reader->builder, in[0], &exponent);
    return pair(reader, recipe->name, "exp", fraction, exponent);
}

static Node *join_exponent(Reader *reader, const Recipe *, Node **in) {
    return derive_ldexp(&reader->builder, in[0], in[1]);
}

static Node *extract_bits(Reader *reader, const Recipe *, Node **in) {
    return derive_extract_bits(&reader->builder, in[0], in[1], in[2]);
}

static Node *insert_bits(Reader *reader, const Recipe *, Node **in) {
    return derive_insert_bits(&reader->builder, in[0], in[1], in[2], in[3]);
}

// With no bit set the highest is at -1, which makes the count 32.
static Node *leading_zeros(Reader *reader, const Recipe *, Node **in) {
    Builder *builder = &reader->builder;
    Node *highest = IR(builder, OP_HIGHEST_BIT, ir_convert(builder, TYPE_UINT, in[0]));
    Node *count = IR(builder, OP_SUBTRACT, ir_uint(reader->program, 31), highest);
    return ir_convert(builder, in[0]->type->scalar, count);
}

static Node *trailing_zeros(Reader *reader, const Recipe *, Node **in) {
    Builder *builder = &reader->builder;
    Node *lowest = IR(builder, OP_LOWEST_BIT, ir_convert(builder, TYPE_UINT, in[0]));
    Node *count = IR(builder, OP_MIN, lowest, ir_uint(reader->program, 32));
    return ir_convert(builder, in[0]->type->scalar, count);
}

static Node *quantize(Reader *reader, const Recipe *, Node **in) {
    Builder *builder = &reader->builder;
    const Type *type = in[0]->type;
    Node *lanes[4];
    for (int i = 0; i < type->count; i++) {
        Node *twice = ir_lanes(builder, in[0], (int[]){i, i}, 2);
        lanes[i] =
            ir_part(builder, IR(builder, OP_UNPACK_HALF, IR(builder, OP_PACK_HALF, twice)), 0);
    }
    return ir_construct(builder, type, lanes, type->count);
}

static Node *pack(Reader *reader, const Recipe *recipe, Node **in) {
    return derive_pack(&reader->builder, in[0], recipe->packing);
}

static Node *pack_clamped(Reader *reader, const Recipe *recipe, Node **in) {
    int low = recipe->packing == PACK_INT ? G_MININT8 : 0;
    Node *clamped =
        IR(&reader->builder, OP_CLAMP, in[0], ir_filled(reader->program, in[0]->type, low),
           ir_filled(reader->program, in[0]->type, low + G_MAXUINT8));
    return pack(reader, recipe, &clamped);
}

static Node *unpack(Reader *reader, const Recipe *recipe, Node **in) {
    return derive_unpack(&reader->builder, in[0], recipe->lanes, recipe->packing);
}

static Node *dot_packed(Reader *reader, const Recipe *recipe, Node **in) {
    Node *left = unpack(reader, recipe, in), *right = unpack(reader, recipe, in + 1);
    return IR(&reader->builder, OP_DOT, left, right);
}

static const Recipe RECIPES[] = {
    {"modf", "f", .build = split_whole},
    {"frexp", "f", .build = split_exponent},
    {"ldexp", "fi", .build = join_exponent},
    {"quantizeToF16", "f", .build = quantize},
    {"extractBits", "nuu", .build = extract_bits},
    {"insertBits", "nnuu", .build = insert_bits},
    {"countLeadingZeros", "n", .build = leading_zeros},
    {"countTrailingZeros", "n", .build = trailing_zeros},
    {"pack4x8unorm", "v", pack, 4, PACK_UNORM},
    {"pack4x8snorm", "v", pack, 4, PACK_SNORM},
    {"pack2x16unorm", "v", pack, 2, PACK_UNORM},
    {"pack2x16snorm", "v", pack, 2, PACK_SNORM},
    {"pack4xU8", "v", pack, 4, PACK_UINT},
    {"pack4xI8", "v", pack, 4, PACK_INT},
    {"pack4xU8Clamp", "v", pack_clamped, 4, PACK_UINT},
    {"pack4xI8Clamp", "v", pack_clamped, 4, PACK_INT},
    {"unpack4x8unorm", "u", unpack, 4, PACK_UNORM},
    {"unpack4x8snorm", "u", unpack, 4, PACK_SNORM},
    {"unpack2x16unorm", "u", unpack, 2, PACK_UNORM},
    {"unpack2x16snorm", "u", unpack, 2, PACK_SNORM},
    {"unpack4xU8", "u", unpack, 4, PACK_UINT},
    {"unpack4xI8", "u", unpack, 4, PACK_INT},
    {"dot4U8Packed", "uu", dot_packed, 4, PACK_UINT},
    {"dot4I8Packed", "uu", dot_packed, 4, PACK_INT},
};

static const Type *operand_type(const Recipe *recipe, const ValueList *arguments, int index) {
    const Value *first = &arguments->items[0];
    int lanes = first->type->count;
    switch (recipe->signature[index]) {
    case 'f': return type_float(lanes);
    case 'i': return type_vector(TYPE_INT, lanes);
    case 'u': return type_scalar(TYPE_UINT);
    case 'n': {
        const Value *leader = first + (first->is_abstract && recipe->signature[1] == 'n');
        return type_vector(leader->type->scalar == TYPE_UINT ? TYPE_UINT : TYPE_INT, lanes);
    }
    default:
        if (recipe->packing == PACK_UNORM || recipe->packing == PACK_SNORM)
            return type_float(recipe->lanes);
        return type_vector(recipe->packing == PACK_INT ? TYPE_INT : TYPE_UINT, recipe->lanes);
    }
}

// The constant that nodes built from constants come to, or nullptr.
static Node *fold_all(Program *program, Node *node) {
    if (node->op == OP_CONSTANT)
        return node;
    for (int i = 0; i < node->arg_count; i++) {
        Node *operand = fold_all(program, node->args[i]);
        if (!operand)
            return nullptr;
        node->args[i] = operand;
    }
    return ir_fold(program, node);
}

bool wgsl_derived(Reader *reader, const char *name, ValueList *arguments, Value *result) {
    const Recipe *recipe = RECIPES;
    while (!g_str_equal(name, recipe->name))
        if (++recipe == RECIPES + G_N_ELEMENTS(RECIPES))
            return false;
    if (arguments->count != (int)strlen(recipe->signature) ||
        !type_is_scalar_or_vector(arguments->items[0].type))
        wgsl_refuse_arguments(reader, name, arguments);

    Node *operands[MOST_OPERANDS];
    bool is_constant = true;
    for (int i = 0; i < arguments->count; i++) {
        Value operand =
            wgsl_coerce(reader, arguments->items[i], operand_type(recipe, arguments, i));
        operands[i] = wgsl_node(reader, operand);
        is_constant = is_constant && operand.numbers;
    }
    Node *node = recipe->build(reader, recipe, operands);
    Node *constant = is_constant ? fold_all(reader->program, node) : nullptr;
    *result = constant ? (Value){.type = node->type, .numbers = constant->numbers} : value_of(node);
    return true;
}
