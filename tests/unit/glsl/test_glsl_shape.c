// The program form stays close to what the author wrote.
#include "reading.h"

static const char SHADER[] = "const float GAIN = 1.5 * 2.;\n"
                             "float level = .25;\n"
                             "float turn(float by, inout vec2 v) {\n"
                             "    mat2 m = mat2(by, -by, by, by);\n"
                             "    v *= m + m;\n"
                             "    return level++ * GAIN;\n"
                             "}\n"
                             "void mainImage(out vec4 o, vec2 p) {\n"
                             "    vec2 sample = 2. * p;\n"
                             "    for (int i = 0; i < 3; i++) {\n"
                             "        float part;\n"
                             "        part += turn(p.x, sample);\n"
                             "        o.zx += sample + part;\n"
                             "    }\n"
                             "}\n";

static const Node *find(const Function *function, Op op, const Type *type) {
    EACH_NODE_WITHIN (node, &function->body)
        if (node->op == op && (!type || node->type == type))
            return node;
    fail_msg("%s has no %s", function->name, OPS[op].name);
    return nullptr;
}

TEST(the_authors_shapes_come_back) {
    const Program *program = must_read(arena, SHADER);
    const Function *turn = ir_find_function(program, "turn");
    const Function *image = ir_find_function(program, "mainImage");

    assert_true(ir_find_named(&program->globals, "level")->args[0]->numbers[0] == 0.25);
    assert_string_equal(find(turn, OP_MULTIPLY, type_float(1))->args[1]->name, "GAIN");
    assert_false(turn->arguments.items[0]->is_place);
    assert_true(turn->arguments.items[1]->is_place);
    assert_int_equal(turn->where.line, 3);
    assert_int_equal(find(turn, OP_CONSTRUCT, nullptr)->arg_count, 4);
    assert_int_equal(find(turn, OP_ADD, type_matrix(2, 2))->where.line, 5);

    assert_int_equal(find(image, OP_MULTIPLY, nullptr)->args[0]->op, OP_CONSTANT);
    assert_string_equal(find(image, OP_CALL, nullptr)->args[1]->name, "sample");
    const Node *part = find(image, OP_LOCAL, type_float(1)), *loop = find(image, OP_LOOP, nullptr);
    assert_ptr_equal(part->block, &loop->body);
    assert_int_equal(part->where.line, 11);
    assert_ptr_equal(find(image, OP_ADD, type_float(2))->args[1]->type, type_float(1));
    assert_int_equal(loop->body.last->args[0]->op, OP_SWIZZLE);
    assert_ptr_equal(loop->body.last->args[1]->type, type_float(2));
}

static gpointer list_shader(gpointer) {
    g_autoptr(Arena) arena = arena_new();
    g_autoptr(Log) log = scrim_log_new();
    const Program *program = read_text(arena, "test.frag", SHADER, log);
    return program ? g_strdup(ir_print(arena, program)) : nullptr;
}

TEST(threads_may_read_at_once) {
    GThread *threads[3];
    for (size_t i = 0; i < G_N_ELEMENTS(threads); i++)
        threads[i] = g_thread_new(nullptr, list_shader, nullptr);
    const char *expected = arena_take(arena, list_shader(nullptr));
    assert_contains(expected, "turn");
    for (size_t i = 0; i < G_N_ELEMENTS(threads); i++)
        assert_contains(arena_take(arena, g_thread_join(threads[i])), expected);
}

SUITE(test_glsl_shape, cmocka_unit_test(the_authors_shapes_come_back),
      cmocka_unit_test(threads_may_read_at_once))
