#include <math.h>

#include "ir/build.h"
#include "ir/fold.h"
#include "read/derived.h"
#include "support/unit.h"

static Builder new_builder(Arena *arena) {
    Program *program = ir_program(arena, ORIGIN_TOP_LEFT);
    return ir_at_end(program, &ir_function(program, "test", type_void(), NOWHERE)->body);
}

// Folds a node whose operands are constants, or fold to them.
static const double *value_of(Builder *builder, Node *node) {
    if (node->op == OP_CONSTANT)
        return node->numbers;
    for (int i = 0; i < node->arg_count; i++)
        node->args[i] =
            ir_constant(builder->program, node->args[i]->type, value_of(builder, node->args[i]));
    return ir_fold(builder->program, node)->numbers;
}

static void assert_value(Builder *builder, Node *node, const double *expected) {
    const double *found = value_of(builder, node);
    for (int i = 0; i < node->type->scalars; i++) {
        if (!(fabs(found[i] - expected[i]) <= 1e-6))
            fail_msg("number %d of %s is %.9g, not %.9g", i, OPS[node->op].name, found[i],
                     expected[i]);
    }
}

TEST(scalar_operations_mean_what_the_table_says) {
    static const struct {
        Op op;
        TypeKind kind;
        double args[3], expected;
    } ROWS[] = {
        {OP_ADD, TYPE_INT, {INT32_MAX, 1}, INT32_MIN},
        {OP_MULTIPLY, TYPE_UINT, {4000000001.0, 4000000001.0}, 1393971201},
        {OP_DIVIDE, TYPE_INT, {-7, 2}, -3},
        {OP_DIVIDE, TYPE_INT, {7, 0}, 7},
        {OP_DIVIDE, TYPE_INT, {INT32_MIN, -1}, INT32_MIN},
        {OP_REMAINDER, TYPE_INT, {-7, 3}, -1},
        {OP_REMAINDER, TYPE_INT, {7, 0}, 0},
        {OP_REMAINDER, TYPE_FLOAT, {-7.5, 2}, -1.5},
        {OP_MOD, TYPE_FLOAT, {-7.5, 2}, 0.5},
        {OP_SHIFT_RIGHT, TYPE_INT, {-7, 33}, -4},
        {OP_SHIFT_LEFT, TYPE_INT, {3, 31}, INT32_MIN},
        {OP_COMPLEMENT, TYPE_UINT, {1}, UINT32_MAX - 1},
        {OP_HIGHEST_BIT, TYPE_INT, {-5}, 2},
        {OP_LOWEST_BIT, TYPE_UINT, {0}, UINT32_MAX},
        {OP_REVERSE_BITS, TYPE_UINT, {6}, 0x60000000},
        {OP_SIGN, TYPE_INT, {-9}, -1},
        {OP_ROUND, TYPE_FLOAT, {2.5}, 2},
        {OP_FRACT, TYPE_FLOAT, {-0.25}, 0.75},
        {OP_STEP, TYPE_FLOAT, {1, 1}, 1},
        {OP_SMOOTHSTEP, TYPE_FLOAT, {4, 0, 1}, 0.84375},
        {OP_MIN, TYPE_FLOAT, {NAN, 2}, 2},
        {OP_IS_INF, TYPE_FLOAT, {-INFINITY}, 1},
    };
    Builder builder = new_builder(arena);
    for (size_t row = 0; row < G_N_ELEMENTS(ROWS); row++) {
        Node *args[3];
        for (int i = 0; i < 3; i++)
            args[i] = ir_filled(builder.program, type_scalar(ROWS[row].kind), ROWS[row].args[i]);
        assert_value(&builder, ir_apply(&builder, ROWS[row].op, args, OPS[ROWS[row].op].operands),
                     &ROWS[row].expected);
    }
}

TEST(matrices_are_columns) {
    Builder builder = new_builder(arena), *b = &builder;
    Node *tall = ir_constant(b->program, type_matrix(2, 3), (double[]){1, 2, 3, 4, 5, 6});
    Node *two = ir_constant(b->program, type_float(2), (double[]){1, 10});
    Node *three = ir_constant(b->program, type_float(3), (double[]){1, 10, 100});
    assert_value(b, IR(b, OP_PRODUCT, tall, two), (double[]){41, 52, 63});
    assert_value(b, IR(b, OP_PRODUCT, three, tall), (double[]){321, 654});
    assert_value(b, IR(b, OP_TRANSPOSE, tall), (double[]){1, 4, 2, 5, 3, 6});
    assert_value(b, IR(b, OP_OUTER, three, two), (double[]){1, 10, 100, 10, 100, 1000});
    assert_null(ir_result(OP_PRODUCT, IR_ARGS(tall, three)));

    Node *square = ir_constant(b->program, type_matrix(4, 4),
                               (double[]){2, 1, 0, 0, 0, 1, 3, 0, 1, 0, 1, 1, 0, 2, 0, 1});
    assert_value(b, IR(b, OP_PRODUCT, square, IR(b, OP_INVERSE, square)),
                 (double[]){1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1});
}

TEST(floats_saturate_into_integers_and_halves) {
    Builder builder = new_builder(arena), *b = &builder;
    Node *floats = ir_constant(b->program, type_float(4), (double[]){-1.9, 1e20, -1e20, NAN});
    assert_value(b, ir_convert(b, TYPE_INT, floats), (double[]){-1, INT32_MAX, INT32_MIN, 0});
    assert_value(b, ir_convert(b, TYPE_UINT, floats), (double[]){0, UINT32_MAX, 0, 0});

    Node *halves =
        IR(b, OP_PACK_HALF, ir_constant(b->program, type_float(2), (double[]){1, -65504}));
    assert_value(b, halves, (double[]){0xfbff3c00});
    assert_value(b, IR(b, OP_UNPACK_HALF, halves), (double[]){1, -65504});
}

TEST(derived_functions_follow_the_specifications) {
    Builder builder = new_builder(arena), *b = &builder;
    Program *p = b->program;
    Node *exponent = nullptr;
    assert_value(b, derive_frexp(b, ir_float(p, -12), &exponent), (double[]){-0.75});
    assert_value(b, exponent, (double[]){4});
    assert_value(b, derive_ldexp(b, ir_float(p, 0.75), ir_int(p, -3)), (double[]){0.09375});
    assert_value(b, derive_extract_bits(b, ir_int(p, 0xf0), ir_int(p, 4), ir_int(p, 4)),
                 (double[]){-1});
    assert_value(b, derive_extract_bits(b, ir_uint(p, 0xf0), ir_uint(p, 4), ir_uint(p, 0)),
                 (double[]){0});
    assert_value(
        b, derive_insert_bits(b, ir_uint(p, 0xffff), ir_uint(p, 0x12), ir_int(p, 4), ir_int(p, 8)),
        (double[]){0xf12f});

    Node *packed =
        derive_pack(b, ir_constant(p, type_float(4), (double[]){-2, 0, 1, 0.5}), PACK_SNORM);
    assert_value(b, packed, (double[]){0x407f0081});
    assert_value(b, derive_unpack(b, packed, 4, PACK_SNORM), (double[]){-1, 0, 1, 64.0 / 127});
}

SUITE(test_fold, cmocka_unit_test(scalar_operations_mean_what_the_table_says),
      cmocka_unit_test(matrices_are_columns),
      cmocka_unit_test(floats_saturate_into_integers_and_halves),
      cmocka_unit_test(derived_functions_follow_the_specifications))
