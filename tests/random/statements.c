// Random statements, functions and programs.
#include "random/generator.h"

constexpr int FUNCTIONS = 4;
constexpr int MOST_TURNS = 3;
constexpr int DEPTH = 3;

// Names that clash with each other, or with a word of either language.
static const char *const NAMES[] = {
    "x",    "x",   "x_1",   "p",    "color", "sample", "loop",  "main",  "gl_Position", "a__b",
    "vec2", "min", "float", "time", "mod",   "select", "array", "input", "_",           nullptr,
};

// Which jumps may end the block being made.
typedef struct {
    bool may_break, may_continue, may_return;
} Exits;

static void random_block(Generator *generator, Block *block, int depth, Exits exits);

static const char *random_name(Generator *generator) {
    return NAMES[random_below(generator, G_N_ELEMENTS(NAMES))];
}

static const char *required_name(Generator *generator) {
    const char *name = random_name(generator);
    return name ? name : "item";
}

static const Type *random_type(Generator *generator) {
    return RANDOM_ITEM(generator, generator->types);
}

static void enter_scope(Generator *generator, Node *node) {
    PUSH(generator->program->arena, generator->scope, node);
}

static Node *random_truth(Generator *generator) {
    return random_value(generator, type_scalar(TYPE_BOOL), DEPTH);
}

static void add_to_checksum(Generator *generator, Node *value) {
    Builder *builder = &generator->builder;
    Program *program = generator->program;
    while (!type_is_scalar_or_vector(value->type))
        value = ir_part(builder, value, random_below(generator, value->type->count));
    if (value->is_place)
        value = ir_load(builder, value);
    if (value->type->scalar == TYPE_FLOAT)
        value =
            ir_convert(builder, TYPE_INT, IR(builder, OP_MULTIPLY, value, ir_float(program, 8)));
    value = ir_convert(builder, TYPE_UINT, value);
    Node *weights = ir_constant(program, value->type, (double[]){1, 37, 1009, 65599});
    Node *old =
        IR(builder, OP_MULTIPLY, ir_load(builder, generator->checksum), ir_uint(program, 31));
    ir_store(builder, generator->checksum,
             IR(builder, OP_ADD, old, IR(builder, OP_DOT, value, weights)));
}

static void add_to_tint(Generator *generator) {
    Builder *builder = &generator->builder;
    Node *wave = IR(builder, OP_SIN, random_rounded(generator));
    ir_store(builder, generator->tint,
             IR(builder, OP_MIX, ir_load(builder, generator->tint), wave,
                ir_float(generator->program, 0.3)));
}

static void random_declaration(Generator *generator) {
    const Type *type = random_type(generator);
    Node *value = one_in(generator, 6) ? nullptr : random_value(generator, type, DEPTH);
    if (!value || one_in(generator, 2))
        value = ir_local(&generator->builder, nullptr, type, value);
    if (value->block && !value->name)
        value->name = random_name(generator);
    enter_scope(generator, value);
}

static void random_store(Generator *generator) {
    Node *place;
    do
        place = RANDOM_ITEM(generator, generator->scope);
    while (!place->is_place);
    place = random_part(generator, place, DEPTH);
    ir_store(&generator->builder, place, random_value(generator, place->type, DEPTH));
}

static void random_return(Generator *generator) {
    const Type *result = generator->function->result;
    ir_statement(&generator->builder, OP_RETURN,
                 result->kind == TYPE_VOID ? nullptr : random_value(generator, result, DEPTH));
}

static void random_jump(Generator *generator, Exits exits) {
    if (exits.may_break && one_in(generator, 2))
        ir_statement(&generator->builder, OP_BREAK, nullptr);
    else if (exits.may_continue && one_in(generator, 2))
        ir_statement(&generator->builder, OP_CONTINUE, nullptr);
    else if (exits.may_return && one_in(generator, 40))
        ir_statement(&generator->builder, OP_DISCARD, nullptr);
    else if (exits.may_return && generator->function != generator->program->entry)
        random_return(generator);
}

static void random_if(Generator *generator, int depth, Exits exits) {
    Node *branch = ir_statement(&generator->builder, OP_IF, random_truth(generator));
    random_block(generator, &branch->body, depth, exits);
    if (one_in(generator, 2))
        random_block(generator, &branch->tail, depth, exits);
}

static void random_switch(Generator *generator, int depth, Exits exits) {
    Program *program = generator->program;
    const Type *type = type_scalar(one_in(generator, 2) ? TYPE_INT : TYPE_UINT);
    Node *selector = IR(&generator->builder, OP_BIT_AND, random_value(generator, type, DEPTH),
                        ir_filled(program, type, 3));
    Node *choice = ir_statement(&generator->builder, OP_SWITCH, selector);
    int default_case = random_below(generator, 4);
    exits.may_break = true;
    for (int i = 0; i < 2; i++) {
        Node *values[] = {ir_filled(program, type, i), ir_filled(program, type, i + 2)};
        int count = random_below(generator, 2) + (i != default_case);
        random_block(generator, &ir_case(program, choice, values, count, i == default_case)->body,
                     depth, exits);
    }
}

static void break_if(Generator *generator, Node *condition) {
    Node *branch = ir_statement(&generator->builder, OP_IF, condition);
    Builder inside = ir_at_end(generator->program, &branch->body);
    ir_statement(&inside, OP_BREAK, nullptr);
}

// Nothing else can change the counter, so the loop ends.
static void random_loop(Generator *generator, int depth, Exits exits) {
    Builder *builder = &generator->builder;
    Program *program = generator->program;
    Node *counter = ir_local(builder, "i", type_scalar(TYPE_INT), ir_int(program, 0));
    Node *loop = ir_statement(builder, OP_LOOP, nullptr), *turns = ir_int(program, MOST_TURNS);
    bool tests_first = !one_in(generator, 3);
    generator->turns *= MOST_TURNS;

    builder->block = &loop->body;
    Node *turn = ir_load(builder, counter);
    if (tests_first)
        break_if(generator, IR(builder, OP_NOT, IR(builder, OP_LESS, turn, turns)));
    enter_scope(generator, one_in(generator, 2) ? turn : ir_load(builder, counter));
    random_block(generator, &loop->body, depth, (Exits){true, true, exits.may_return});
    generator->scope.count--;

    builder->block = &loop->tail;
    if (one_in(generator, 3))
        random_block(generator, &loop->tail, 0, (Exits){});
    ir_store(builder, counter, IR(builder, OP_ADD, ir_load(builder, counter), ir_int(program, 1)));
    if (!tests_first)
        break_if(generator, IR(builder, OP_GREATER_EQUAL, ir_load(builder, counter), turns));
    builder->block = loop->block;
    generator->turns /= MOST_TURNS;
}

static void random_statement(Generator *generator, int depth, Exits exits) {
    switch (random_below(generator, depth > 0 ? 11 : 7)) {
    case 0:
    case 1: random_declaration(generator); break;
    case 2:
    case 3: random_store(generator); break;
    case 4:
        add_to_checksum(generator, random_value(generator, random_type(generator), DEPTH));
        break;
    case 5: add_to_tint(generator); break;
    case 6: random_call(generator, nullptr, DEPTH - 1); break;
    case 7:
    case 8: random_if(generator, depth - 1, exits); break;
    case 9: random_switch(generator, depth - 1, exits); break;
    default: random_loop(generator, depth - 1, exits);
    }
}

// What the statements declare goes into the checksum, so that all of them count.
static void random_statements(Generator *generator, int count, int depth, Exits exits) {
    int outer = generator->scope.count;
    for (int i = 0; i < count; i++)
        random_statement(generator, depth, exits);
    for (int i = outer; i < generator->scope.count; i++)
        add_to_checksum(generator, generator->scope.items[i]);
}

static void random_block(Generator *generator, Block *block, int depth, Exits exits) {
    Block *outer = generator->builder.block;
    int scope = generator->scope.count;
    generator->builder.block = block;
    random_statements(generator, random_below(generator, 4), depth, exits);
    if (one_in(generator, 3))
        random_jump(generator, exits);
    generator->builder.block = outer;
    generator->scope.count = scope;
}

static Function *start_function(Generator *generator, const char *name, const Type *result) {
    generator->function = ir_function(generator->program, name, result, NOWHERE);
    generator->builder = ir_at_end(generator->program, &generator->function->body);
    generator->work = generator->turns = 1;
    return generator->function;
}

static void random_function(Generator *generator) {
    static const TypeKind RESULTS[] = {TYPE_FLOAT, TYPE_INT, TYPE_BOOL};
    int scope = generator->scope.count;
    const Type *result = one_in(generator, 4)   ? type_void()
                         : one_in(generator, 3) ? random_type(generator)
                                                : type_scalar(RESULTS[random_below(generator, 3)]);
    Function *function = start_function(generator, required_name(generator), result);
    for (int i = random_below(generator, 4); i > 0; i--)
        enter_scope(generator, ir_argument(generator->program, function, random_name(generator),
                                           random_type(generator), one_in(generator, 2)));
    random_statements(generator, 3, 2, (Exits){.may_return = true});
    random_return(generator);
    PUSH(generator->program->arena, generator->callees, (Callee){function, generator->work});
    generator->scope.count = scope;
}

static void random_entry(Generator *generator) {
    Program *program = generator->program;
    program->entry = start_function(generator, "main", type_float(4));
    Builder *builder = &generator->builder;
    Node *pixel = ir_convert(builder, TYPE_INT, program->position);
    Node *low_bits =
        ir_convert(builder, TYPE_FLOAT, IR(builder, OP_BIT_AND, pixel, ir_int(program, 7)));
    Node *place = IR(builder, OP_SUBTRACT, low_bits, ir_float(program, 3.625));

    // Functions have nothing else that differs between pixels but their arguments.
    ir_store(builder, generator->scope.items[0], pixel);
    ir_store(builder, generator->scope.items[1], place);
    enter_scope(generator, pixel);
    enter_scope(generator, place);
    enter_scope(generator, IR(builder, OP_LESS, place, ir_swizzle(builder, place, "yx")));
    random_statements(generator, 8, 3, (Exits){.may_return = true});
    for (int i = 0; i < generator->scope.count; i++)
        add_to_checksum(generator, generator->scope.items[i]);

    Node *mixed = IR(builder, OP_MULTIPLY, ir_load(builder, generator->checksum),
                     ir_uint(program, 0x9e3779b1));
    Node *shifts = ir_constant(program, type_vector(TYPE_UINT, 2), (double[]){24, 16});
    Node *bytes =
        IR(builder, OP_BIT_AND, IR(builder, OP_SHIFT_RIGHT, mixed, shifts), ir_uint(program, 255));
    Node *red_green =
        IR(builder, OP_DIVIDE, ir_convert(builder, TYPE_FLOAT, bytes), ir_float(program, 255));
    Node *half = ir_float(program, 0.5);
    Node *blue = IR(builder, OP_FMA, ir_load(builder, generator->tint), half, half);
    ir_statement(
        builder, OP_RETURN,
        ir_construct(builder, type_float(4), IR_ARGS(red_green, blue, ir_float(program, 1))));
}

static void make_types(Generator *generator) {
    Program *program = generator->program;
    for (TypeKind kind = TYPE_BOOL; kind <= TYPE_FLOAT; kind++) {
        PUSH(program->arena, generator->types, type_scalar(kind));
        PUSH(program->arena, generator->types, type_vector(kind, 2 + random_below(generator, 3)));
    }
    int columns = 2 + random_below(generator, 3), rows = 2 + random_below(generator, 3);
    PUSH(program->arena, generator->types, type_matrix(columns, rows));
    for (int i = 0; i < 2; i++) {
        // GLSL ES 3.00 has no arrays of arrays, but the program form does.
        const Type *item = random_type(generator);
        const Type *array = type_array(program->types, item, 1 + random_below(generator, 3));
        PUSH(program->arena, generator->types, array);
        Field fields[] = {{"first", nullptr}, {required_name(generator), nullptr}};
        for (int field = 0; field < 2; field++)
            fields[field].type = random_type(generator);
        const char *name = required_name(generator);
        PUSH(program->arena, generator->types, type_struct(program->types, name, fields, 2));
    }
}

Program *random_program(Arena *arena, guint32 seed) {
    Program *program = ir_program(arena, seed % 2 ? ORIGIN_TOP_LEFT : ORIGIN_BOTTOM_LEFT);
    Generator *generator = NEW(arena, Generator);
    *generator = (Generator){
        .random = arena_own(arena, g_rand_new_with_seed(seed), (GDestroyNotify)g_rand_free),
        .program = program,
    };
    generator->checksum = ir_global(program, "checksum", type_scalar(TYPE_UINT), nullptr);
    generator->tint = ir_global(program, "tint", type_float(1), nullptr);
    make_types(generator);
    enter_scope(generator, ir_global(program, "pixel", type_vector(TYPE_INT, 2), nullptr));
    enter_scope(generator, ir_global(program, "place", type_float(2), nullptr));
    for (int i = 0; i < 2; i++) {
        const Type *type = random_type(generator);
        Node *initial = i == 0 ? random_constant(generator, type) : nullptr;
        enter_scope(generator, ir_global(program, required_name(generator), type, initial));
    }
    for (int i = 0; i < FUNCTIONS; i++)
        random_function(generator);
    random_entry(generator);
    return program;
}
