// The built-in functions of 2D textures.
#include "read/wgsl/reader.h"

constexpr int MOST_OPERANDS = 5;

// The texture, then the other arguments but the sampler. Missing optional ones are nullptr.
typedef Node *Operands[MOST_OPERANDS];

static Node *whole_size(Builder *builder, Node *texture) {
    return IR(builder, OP_TEXTURE_SIZE, texture, ir_int(builder->program, 0));
}

static Node *float_size(Builder *builder, Node *texture) {
    return ir_convert(builder, TYPE_FLOAT, whole_size(builder, texture));
}

// `offset` is in texels, or nullptr.
static Node *shifted(Builder *builder, Node *texture, Node *uv, Node *offset) {
    if (!offset)
        return uv;
    Node *texels = ir_convert(builder, TYPE_FLOAT, offset);
    return IR(builder, OP_ADD, uv, IR(builder, OP_DIVIDE, texels, float_size(builder, texture)));
}

static Node *sample(Builder *builder, Operands in) {
    return IR(builder, OP_SAMPLE, in[0], shifted(builder, in[0], in[1], in[2]));
}

static Node *sample_bias(Builder *builder, Operands in) {
    return IR(builder, OP_SAMPLE, in[0], shifted(builder, in[0], in[1], in[3]), in[2]);
}

static Node *sample_level(Builder *builder, Operands in) {
    return IR(builder, OP_SAMPLE_LEVEL, in[0], shifted(builder, in[0], in[1], in[3]), in[2]);
}

static Node *sample_gradient(Builder *builder, Operands in) {
    return IR(builder, OP_SAMPLE_GRAD, in[0], shifted(builder, in[0], in[1], in[4]), in[2], in[3]);
}

static Node *sample_clamped(Builder *builder, Operands in) {
    Program *program = builder->program;
    Node *low = IR(builder, OP_DIVIDE, ir_float(program, 0.5), float_size(builder, in[0]));
    Node *high = IR(builder, OP_SUBTRACT, ir_float(program, 1), low);
    Node *uv = IR(builder, OP_CLAMP, in[1], low, high);
    return IR(builder, OP_SAMPLE_LEVEL, in[0], uv, ir_float(program, 0));
}

// One channel of the four texels around a point, each sampled at its centre so that it wraps.
static Node *gather(Builder *builder, Operands in) {
    static const double CENTRES[4][2] = {{0.5, 1.5}, {1.5, 1.5}, {1.5, 0.5}, {0.5, 0.5}};
    Program *program = builder->program;
    Node *channel = in[0], *texture = in[1], *size = float_size(builder, texture);
    Node *texel = IR(builder, OP_MULTIPLY, shifted(builder, texture, in[2], in[3]), size);
    Node *corner = IR(builder, OP_FLOOR, IR(builder, OP_SUBTRACT, texel, ir_float(program, 0.5)));
    Node *channels[4];
    for (int i = 0; i < 4; i++) {
        Node *centre = IR(builder, OP_ADD, corner, ir_constant(program, type_float(2), CENTRES[i]));
        Node *uv = IR(builder, OP_DIVIDE, centre, size);
        Node *color = IR(builder, OP_SAMPLE_LEVEL, texture, uv, ir_float(program, 0));
        channels[i] = ir_index(builder, color, channel);
    }
    return ir_construct(builder, type_float(4), channels, 4);
}

static Node *load(Builder *builder, Operands in) {
    return IR(builder, OP_FETCH, in[0], in[1], in[2]);
}

static Node *dimensions(Builder *builder, Operands in) {
    Node *size = in[1] ? IR(builder, OP_TEXTURE_SIZE, in[0], in[1]) : whole_size(builder, in[0]);
    return ir_convert(builder, TYPE_UINT, size);
}

static Node *count_levels(Builder *builder, Operands in) {
    Node *size = ir_convert(builder, TYPE_UINT, whole_size(builder, in[0]));
    Node *side = IR(builder, OP_MAX, ir_part(builder, size, 0), ir_part(builder, size, 1));
    return IR(builder, OP_ADD, IR(builder, OP_HIGHEST_BIT, side), ir_uint(builder->program, 1));
}

// In a signature t is a texture, s a sampler, f a float and i either integer; a capital is a pair
// of them. With `may_omit_last` the last argument is optional.
static const struct {
    const char *name, *signature;
    bool may_omit_last;
    Node *(*build)(Builder *builder, Operands in);
} TEXTURE_FUNCTIONS[] = {
    {"textureSample", "tsFI", true, sample},
    {"textureSampleBias", "tsFfI", true, sample_bias},
    {"textureSampleLevel", "tsFfI", true, sample_level},
    {"textureSampleGrad", "tsFFFI", true, sample_gradient},
    {"textureSampleBaseClampToEdge", "tsF", false, sample_clamped},
    {"textureGather", "itsFI", true, gather},
    {"textureLoad", "tIi", false, load},
    {"textureDimensions", "ti", true, dimensions},
    {"textureNumLevels", "t", false, count_levels},
};

static Node *operand(Reader *reader, char letter, Value value) {
    if (letter == 't')
        return wgsl_coerce(reader, value, type_texture()).node;
    int lanes = g_ascii_isupper(letter) ? 2 : 1;
    if (g_ascii_tolower(letter) == 'f')
        return wgsl_node(reader, wgsl_coerce(reader, value, type_float(lanes)));
    TypeKind kind = value.type->scalar == TYPE_UINT ? TYPE_UINT : TYPE_INT;
    Node *integer = wgsl_node(reader, wgsl_coerce(reader, value, type_vector(kind, lanes)));
    return ir_convert(&reader->builder, TYPE_INT, integer);
}

bool wgsl_texture_builtin(Reader *reader, const char *name, ValueList *arguments, Value *result) {
    size_t row = 0;
    while (!g_str_equal(name, TEXTURE_FUNCTIONS[row].name))
        if (++row == G_N_ELEMENTS(TEXTURE_FUNCTIONS))
            return false;

    const char *signature = TEXTURE_FUNCTIONS[row].signature;
    int missing = (int)strlen(signature) - arguments->count;
    if (missing < 0 || missing > TEXTURE_FUNCTIONS[row].may_omit_last)
        wgsl_refuse_arguments(reader, name, arguments);
    Operands operands = {};
    for (int i = 0, count = 0; i < arguments->count; i++) {
        if (signature[i] != 's')
            operands[count++] = operand(reader, signature[i], arguments->items[i]);
        else if (arguments->items[i].form != FORM_SAMPLER)
            wgsl_refuse_arguments(reader, name, arguments);
    }
    *result = value_of(TEXTURE_FUNCTIONS[row].build(&reader->builder, operands));
    return true;
}
