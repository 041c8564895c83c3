// Every operation on single numbers, on every kernel set, against constant folding.
#include "drawing.h"

#include "ir/build.h"
#include "ir/fold.h"

constexpr int SAMPLES = 24;

static const double FLOATS[SAMPLES] = {0,    1,     -1,  0.5,   -0.5, 1.5,      2.5,       -2.5,
                                       0.01, -0.04, 0.3, 0.999, 3.25, -7.75,    2,         20,
                                       -60,  1e-9,  9e6, 3e9,   -5e9, INFINITY, -INFINITY, NAN};
static const double INTEGERS[SAMPLES] = {
    0,     1,     -1,        2,         3,          -3,         5,       7,
    8,     -8,    31,        32,        33,         100,        -101,    4096,
    65535, 65537, INT32_MAX, INT32_MIN, 0x12345678, -0x789abcd, 1 << 30, 16777217};

static double sample_number(TypeKind kind, int index) {
    return ir_round(kind, (kind == TYPE_FLOAT ? FLOATS : INTEGERS)[index % SAMPLES]);
}

// An operand that takes each sample in turn along one axis of the picture.
static Node *varying_operand(Builder *builder, TypeKind kind, int axis) {
    Program *program = builder->program;
    double numbers[SAMPLES];
    for (int i = 0; i < SAMPLES; i++)
        numbers[i] = sample_number(kind, i);
    const Type *table = type_array(program->types, type_scalar(kind), SAMPLES);
    Node *index = ir_convert(builder, TYPE_INT, ir_part(builder, program->position, axis));
    return ir_index(builder, ir_constant(program, table, numbers), index);
}

static Builder start_program(Arena *arena) {
    Program *program = ir_program(arena, ORIGIN_TOP_LEFT);
    program->entry = ir_function(program, "main", type_float(4), NOWHERE);
    return ir_at_end(program, &program->entry->body);
}

static void return_bits(Builder *builder, Node *value) {
    if (value->type->scalar == TYPE_BOOL)
        value = ir_convert(builder, TYPE_UINT, value);
    if (value->type->scalar != TYPE_FLOAT)
        value = ir_bitcast(builder, TYPE_FLOAT, value);
    ir_statement(builder, OP_RETURN, ir_construct(builder, type_float(4), &value, 1));
}

static double returned_number(TypeKind kind, const float *color) {
    uint32_t bits;
    memcpy(&bits, color, sizeof bits);
    return kind == TYPE_FLOAT ? *color : ir_round(kind, bits);
}

// GPUs promise nothing of these, and the renderer follows them rather than the C library.
static bool is_unspecified(Op op, const double args[3]) {
    bool is_finite = isfinite(args[0]) && isfinite(args[1]);
    switch (op) {
    case OP_POW: return !is_finite || args[0] <= 0;
    case OP_ATAN2: return !is_finite;
    case OP_TAN: return fabs(args[0]) > 100;
    case OP_SIN:
    case OP_COS: return fabs(args[0]) > 1e9;
    case OP_MOD:
    case OP_REMAINDER: return !is_finite || args[1] == 0;
    case OP_MULTIPLY:
    case OP_MIX:
    case OP_FMA: return !is_finite;
    default: return false;
    }
}

// Returns the node from its program. Its first operand varies with x, and its second with y unless
// it is a constant; a third is the first again.
static void check_node(Builder *builder, Node *node, Log *log) {
    Arena *arena = builder->program->arena;
    return_bits(builder, node);
    bool has_constant = node->arg_count > 1 && node->args[1]->op == OP_CONSTANT;
    bool second_varies = node->arg_count > 1 && !has_constant;
    Scene scene = {.width = SAMPLES, .height = second_varies ? SAMPLES : 1};
    TypeKind kind = node->args[0]->type->scalar, result = node->type->scalar;
    bool is_exact =
        result != TYPE_FLOAT || (OPS[node->op].family != FAMILY_INEXACT && !has_constant);
    EACH_KERNELS(kernels) {
        const float *rgba =
            sampled(arena, builder->program, kernels, &scene, every_pixel(&scene), log);
        for (int i = 0; i < scene.width * scene.height; i++) {
            double args[3] = {sample_number(kind, i), sample_number(kind, i / SAMPLES),
                              sample_number(kind, i)},
                   expected;
            if (has_constant)
                args[1] = node->args[1]->numbers[0];
            ir_evaluate(node, (const double *[]){&args[0], &args[1], &args[2]}, PRECISION_FLOAT,
                        &expected);
            double actual = returned_number(result, &rgba[i * 4]);
            bool is_free = kind == TYPE_FLOAT && is_unspecified(node->op, args);
            if (!is_free && !is_near(actual, expected, is_exact ? 0 : 2e-5))
                fail_msg("kernels %d: %s(%.10g, %.10g) is %.10g, not %.10g", kernels,
                         OPS[node->op].name, args[0], args[1], actual, expected);
        }
    }
}

static bool takes_lanes(Op op, TypeKind kind) {
    return op_is_pure(op) && op != OP_SELECT && (OPS[op].accepts >> kind & 1) &&
           (OPS[op].shape == SHAPE_EACH || OPS[op].shape == SHAPE_TEST);
}

TEST(operations_match_folding) {
    for (Op op = 0; op < OP_COUNT; op++) {
        for (TypeKind kind = TYPE_BOOL; kind <= TYPE_FLOAT; kind++) {
            if (!takes_lanes(op, kind))
                continue;
            Builder builder = start_program(arena);
            Node *x = varying_operand(&builder, kind, 0), *y = varying_operand(&builder, kind, 1);
            check_node(&builder, ir_apply(&builder, op, (Node *[]){x, y, x}, OPS[op].operands),
                       log);
        }
    }
}

TEST(shortcuts_for_constants_match_folding) {
    static const Op SHORTENED[] = {OP_ADD, OP_MULTIPLY, OP_DIVIDE,  OP_REMAINDER, OP_MIN,
                                   OP_MAX, OP_POW,      OP_BIT_AND, OP_BIT_OR,    OP_BIT_XOR};
    static const double CONSTANTS[] = {0, 1, -1, 0.5, 2, 3, 8};
    for (size_t i = 0; i < G_N_ELEMENTS(SHORTENED) * G_N_ELEMENTS(CONSTANTS); i++) {
        Op op = SHORTENED[i / G_N_ELEMENTS(CONSTANTS)];
        for (TypeKind kind = TYPE_INT; kind <= TYPE_FLOAT; kind++) {
            if (!takes_lanes(op, kind))
                continue;
            Builder builder = start_program(arena);
            Node *x = varying_operand(&builder, kind, 0);
            Node *known =
                ir_filled(builder.program, x->type, CONSTANTS[i % G_N_ELEMENTS(CONSTANTS)]);
            check_node(&builder, IR(&builder, op, x, known), log);
        }
    }
}

TEST(conversions_match_folding) {
    for (TypeKind from = TYPE_BOOL; from <= TYPE_FLOAT; from++) {
        for (TypeKind to = TYPE_BOOL; to <= TYPE_FLOAT; to++) {
            Builder builder = start_program(arena);
            if (from != to)
                check_node(&builder, ir_convert(&builder, to, varying_operand(&builder, from, 0)),
                           log);
        }
    }
}

TEST(formulas_are_as_accurate_as_floats) {
    static const struct {
        const char *name;
        double (*truth)(double);
        float low, high, tolerance;
    } RANGES[] = {
        {"sin", sin, -7, 7, 4e-7F},
        {"sin", sin, -1e5F, 1e5F, 4e-7F},
        {"sin", sin, 1e7F, 1e8F, 2e-6F},
        {"cos", cos, -7, 7, 4e-7F},
        {"cos", cos, 1e7F, 1e8F, 2e-6F},
        {"tan", tan, -1.4F, 1.4F, 2e-6F},
        {"asin", asin, -1, 1, 4e-7F},
        {"acos", acos, -1, 1, 4e-7F},
        {"atan", atan, -20, 20, 4e-7F},
        {"exp2", exp2, -20, 120, 3e-7F},
        {"log2", log2, 1e-3F, 4, 4e-7F},
        {"sinh", sinh, -5, 5, 1e-6F},
        {"cosh", cosh, -5, 5, 1e-6F},
        {"tanh", tanh, -5, 5, 4e-7F},
        {"asinh", asinh, -9, 9, 4e-7F},
        {"acosh", acosh, 1, 9, 4e-7F},
        {"atanh", atanh, -0.99F, 0.99F, 1e-6F},
    };
    constexpr int COUNT = 2000;
    for (size_t i = 0; i < G_N_ELEMENTS(RANGES); i++) {
        const char *body = arena_format(arena, "return vec4f(%s(p.x), p.x, 0, 0);", RANGES[i].name);
        const Program *program = program_of(arena, body);
        Lattice lattice = {COUNT, 1, RANGES[i].low, 0, (RANGES[i].high - RANGES[i].low) / COUNT, 1};
        EACH_KERNELS(kernels) {
            const float *rgba = sampled(arena, program, kernels, &(Scene){}, lattice, log);
            for (const float *at = rgba; at < rgba + COUNT * 4; at += 4)
                if (!is_near(at[0], RANGES[i].truth(at[1]), RANGES[i].tolerance))
                    fail_msg("kernels %d: %s(%.9g) is %.9g, not %.9g", kernels, RANGES[i].name,
                             at[1], at[0], RANGES[i].truth(at[1]));
        }
    }
}

// Shaders compare these with 0 and 1, and take acos or sqrt of them.
TEST(formulas_are_exact_at_landmarks) {
    const Program *program =
        program_of(arena, "return vec4f(sin(p.x), cos(p.x), exp2(p.x + 3), log2(p.x + 8));");
    const Program *peaks = program_of(arena, "return vec4f(sin(p.x), cos(p.x - 1.57), 0, 0);");
    EACH_KERNELS(kernels) {
        const float *rgba =
            sampled(arena, program, kernels, &(Scene){}, (Lattice){1, 1, 0, 0, 1, 1}, log);
        assert_memory_equal(rgba, ((float[]){0, 1, 8, 3}), 4 * sizeof(float));
        Lattice around_peak = {8000, 1, 1.57F, 0, 0x1p-22F, 1};
        rgba = sampled(arena, peaks, kernels, &(Scene){}, around_peak, log);
        for (int i = 0; i < around_peak.columns * 4; i++)
            assert_true(rgba[i] <= 1);
    }
}

TEST(constants_merge_as_on_a_gpu) {
    const Program *program = program_of(
        arena, "return vec4f(p.x * 15 * 0.1031, p.x + 1000.5 - 1000, p.x / 7, p.x * 1e30 * 1e30);");
    Lattice lattice = {64, 1, 1e-25F, 0, 0.37F, 1};
    EACH_KERNELS(kernels) {
        const float *rgba = sampled(arena, program, kernels, &(Scene){}, lattice, log);
        for (int i = 0; i < lattice.columns; i++, rgba += 4) {
            float x = lattice.x + i * lattice.step_x;
            float expected[4] = {x * (15 * 0.1031F), x + 0.5F, x * (1.0F / 7), x * 1e30F * 1e30F};
            assert_memory_equal(rgba, expected, sizeof expected);
        }
    }
}

SUITE(test_kernels, cmocka_unit_test(constants_merge_as_on_a_gpu),
      cmocka_unit_test(operations_match_folding),
      cmocka_unit_test(shortcuts_for_constants_match_folding),
      cmocka_unit_test(conversions_match_folding),
      cmocka_unit_test(formulas_are_as_accurate_as_floats),
      cmocka_unit_test(formulas_are_exact_at_landmarks))
