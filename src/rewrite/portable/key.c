// The argument is nearly always a sum of inputs times large constants, whose last digits depend on
// whether the GPU fuses multiplication with addition. So the inputs are rounded to a fine grid, and
// the sum is made in integers. It stays linear: where `dot(p + vec2(1, 0), k)` met
// `dot(p, k) + k.x` at the corner of a noise cell, their keys still meet.
#include "rewrite/portable/key.h"

#include "ir/fold.h"

// Steps in one unit of an input: finer than a pixel from 0 to 1, far coarser than a GPU's
// error.
// Being decimal, both grids hold the numbers that authors type.
constexpr int INPUT_STEPS = 10000;
constexpr int FACTOR_STEPS = 1000;
constexpr int LARGE_FACTOR = 10;
constexpr int DEEPEST_SUM = 8;
constexpr int MOST_TERMS = 32;

constexpr double TINY_FACTOR = 0.05;
// No simple fraction of a step falls on the edge between two steps.
constexpr double ROUNDING_OFFSET = 0.382;

typedef struct {
    Node *input;
    int lane;
    double factor;
} Term;

typedef struct {
    const Ranges *ranges;
    Term terms[MOST_TERMS];
    int count;
    uint32_t constant;
    bool is_overfull;
} Sum;

uint32_t float_bits(double number) {
    return (union {
               float real;
               uint32_t bits;
           }){(float)number}
        .bits;
}

static uint32_t steps_of_factor(double factor) {
    if (fabs(factor) < TINY_FACTOR && factor != 0)
        return float_bits(factor) | 1;
    return (uint32_t)ir_round(TYPE_UINT, round(factor * FACTOR_STEPS));
}

// The operand that a product or a quotient scales by a fixed number, or -1.
static int scaled_operand(const Ranges *ranges, const Node *node) {
    bool is_product = node->op == OP_MULTIPLY || node->op == OP_DOT || node->op == OP_PRODUCT;
    if ((!is_product && node->op != OP_DIVIDE) || node->type->kind == TYPE_MATRIX)
        return -1;
    int scaled = range_is_fixed(ranges, node->args[1])                 ? 0
                 : is_product && range_is_fixed(ranges, node->args[0]) ? 1
                                                                       : -1;
    return scaled >= 0 && node->args[scaled]->type->kind != TYPE_MATRIX ? scaled : -1;
}

// How much lane `from` of the scaled operand counts in lane `to` of the result.
static double weight(const Ranges *ranges, const Node *node, int scaled, int from, int to) {
    const Node *by = node->args[1 - scaled];
    if (node->op == OP_DOT)
        return range_of_lane(ranges, by, from).low;
    if (node->op == OP_PRODUCT) {
        int rows = by->type->element->count;
        return range_of_lane(ranges, by, scaled ? from * rows + to : to * rows + from).low;
    }
    if (from != to && !type_is_scalar(node->args[scaled]->type))
        return 0;
    double number = range_of_lane(ranges, by, to).low;
    return node->op == OP_DIVIDE ? 1 / number : number;
}

// Whether taking a sum apart gains anything. Its terms must be whole or scaled: a plain sum of
// fractions is best rounded as one, so that 1/3 + 1/3 meets 2/3.
static bool holds_scaling(const Ranges *ranges, Node *value, int depth) {
    const Node *node = ranges_source(ranges, value);
    if (node->op != OP_ADD && node->op != OP_SUBTRACT && node->op != OP_SWIZZLE &&
        node->op != OP_CONSTRUCT && node->op != OP_NEGATE)
        return scaled_operand(ranges, node) >= 0;
    for (int i = 0; i < node->arg_count && depth < DEEPEST_SUM / 2; i++)
        if (holds_scaling(ranges, node->args[i], depth + 1))
            return true;
    return false;
}

// `p - fract(p)` and its like are constant over a cell only while they are rounded as one.
static bool may_cancel(const Ranges *ranges, const Node *sum) {
    for (int i = 0; i < 2; i++) {
        const Node *term = ranges_source(ranges, sum->args[i]);
        bool is_taken_away = (sum->op == OP_SUBTRACT && i == 1) || term->op == OP_NEGATE;
        if (is_taken_away && !range_of(ranges, term).is_whole && !range_is_fixed(ranges, term))
            return true;
    }
    return false;
}

static void add_input(Sum *sum, Node *input, int lane, double factor) {
    Interval range = range_of_lane(sum->ranges, input, lane);
    if (range.low == range.high) {
        uint32_t steps = range.is_whole
                             ? (uint32_t)ir_round(TYPE_UINT, range.low) * steps_of_factor(factor)
                             : steps_of_factor(range.low * factor);
        sum->constant += steps * INPUT_STEPS;
    } else if (sum->count < MOST_TERMS) {
        sum->terms[sum->count++] = (Term){input, lane, factor};
    } else {
        sum->is_overfull = true;
    }
}

// Adds `factor` times one lane of a value. Inside a scaling, the value is an input, unless it is
// itself scaled so far down that the grid would show.
static void add_lane(Sum *sum, Node *value, int lane, double factor, bool is_scaled, int depth) {
    const Ranges *ranges = sum->ranges;
    Node *node = ranges_source(ranges, value);
    lane = type_is_scalar(node->type) ? 0 : lane;
    int scaled = scaled_operand(ranges, node);
    bool is_sum = node->op == OP_ADD || node->op == OP_SUBTRACT;

    if (depth > DEEPEST_SUM || sum->is_overfull || range_is_fixed(ranges, node)) {
        add_input(sum, value, lane, factor);
        return;
    }
    if (node->op == OP_SWIZZLE) {
        add_lane(sum, node->args[0], node->lanes[lane], factor, is_scaled, depth + 1);
    } else if (node->op == OP_CONSTRUCT) {
        Node *const *part = node->args;
        for (; node->arg_count > 1 && lane >= (*part)->type->count; part++)
            lane -= (*part)->type->count;
        add_lane(sum, *part, lane, factor, is_scaled, depth + 1);
    } else if (scaled >= 0 &&
               (!is_scaled || fabs(weight(ranges, node, scaled, lane, lane)) < TINY_FACTOR)) {
        for (int from = 0; from < node->args[scaled]->type->count; from++) {
            double by = weight(ranges, node, scaled, from, lane);
            if (by != 0)
                add_lane(sum, node->args[scaled], from, factor * by, true, depth + 1);
        }
    } else if (is_sum && !is_scaled && holds_scaling(ranges, node, 0) &&
               !may_cancel(ranges, node)) {
        add_lane(sum, node->args[0], lane, factor, false, depth + 1);
        add_lane(sum, node->args[1], lane, node->op == OP_ADD ? factor : -factor, false, depth + 1);
    } else {
        add_input(sum, value, lane, factor);
    }
}

static Sum sum_of(const Ranges *ranges, Node *value, int lane) {
    Sum sum = {.ranges = ranges};
    add_lane(&sum, value, lane, 1, false, 0);
    if (sum.is_overfull) {
        sum = (Sum){.ranges = ranges};
        add_input(&sum, value, lane, 1);
    }
    return sum;
}

// Whether rounding a value as one input would be unstable, or coarse.
static bool needs_taking_apart(const Ranges *ranges, Node *value) {
    for (int lane = 0; lane < value->type->count && !range_of(ranges, value).is_whole; lane++) {
        Sum sum = sum_of(ranges, value, lane);
        for (int i = 0; i < sum.count; i++) {
            double size = fabs(sum.terms[i].factor);
            if (size < TINY_FACTOR || (size >= LARGE_FACTOR && (sum.count > 1 || sum.constant)))
                return true;
        }
    }
    return false;
}

// The calls of the function that has this argument, and its place among their operands.
static NodeList calls_with(const Keys *keys, const Node *argument, int *index) {
    NodeList calls = {};
    EACH (function, keys->program->functions)
        EACH_NODE_WITHIN (node, &(*function)->body)
            for (int i = 0; node->op == OP_CALL && i < node->arg_count; i++)
                if (node->callee->arguments.items[i] == argument) {
                    *index = i;
                    PUSH(keys->arena, calls, node);
                }
    return calls;
}

// For `hash(dot(p, k))` the sum is at the caller's, who therefore passes its key as well. Returns
// the argument that brings it, or nullptr where there is no need.
static Node *passed_key(Keys *keys, Node *argument) {
    if (argument->op != OP_ARGUMENT)
        return nullptr;
    Node *key = g_hash_table_lookup(keys->passed, argument);
    if (key)
        return key == argument ? nullptr : key;

    int index = 0, lanes = argument->type->count;
    NodeList calls = calls_with(keys, argument, &index);
    bool is_needed = false;
    EACH (call, calls)
        is_needed |= needs_taking_apart(keys->ranges, (*call)->args[index]);
    g_hash_table_insert(keys->passed, argument, argument);
    if (!is_needed)
        return nullptr;

    Program *program = keys->program;
    key = ir_argument(program, calls.items[0]->callee, "key", type_vector(TYPE_UINT, lanes), false);
    g_hash_table_insert(keys->passed, argument, key);
    EACH (each, calls) {
        Node *call = *each;
        Builder builder = ir_before(program, call);
        NodeList operands = {call->args, call->arg_count, call->arg_count};
        PUSH(program->arena, operands,
             make_key(keys, &builder, call->args[index], (uint32_t[]){1, 1, 1, 1}, lanes));
        call->args = operands.items;
        call->arg_count = operands.count;
    }
    return key;
}

static Node *wrapped(Builder *builder, Node *whole) {
    return ir_convert(builder, TYPE_UINT, ir_convert(builder, TYPE_INT, whole));
}

static Node *build_steps(Builder *builder, Node *const *arguments) {
    Program *program = builder->program;
    Node *whole = IR(builder, OP_MULTIPLY, wrapped(builder, IR(builder, OP_FLOOR, arguments[0])),
                     ir_uint(program, INPUT_STEPS));
    Node *rest = IR(builder, OP_MULTIPLY, IR(builder, OP_FRACT, arguments[0]),
                    ir_float(program, INPUT_STEPS));
    rest = IR(builder, OP_ADD, rest, ir_float(program, ROUNDING_OFFSET));
    return IR(builder, OP_ADD, whole,
              ir_convert(builder, TYPE_UINT, ir_convert(builder, TYPE_INT, rest)));
}

static const Helper STEPS = {"gridSteps", {"x"}, build_steps};

// `rounded` maps each input to its integers, so that lanes and terms share them.
static Node *make_term(Keys *keys, Builder *builder, GHashTable *rounded, Term term,
                       uint32_t salt) {
    Node *source = ranges_source(keys->ranges, term.input), *integers = passed_key(keys, source);
    uint32_t steps = steps_of_factor(term.factor);
    if (integers) {
        if (term.factor == floor(term.factor))
            steps = (uint32_t)ir_round(TYPE_UINT, term.factor);
    } else {
        bool is_whole = range_of(keys->ranges, term.input).is_whole;
        steps *= is_whole ? INPUT_STEPS : 1;
        integers = g_hash_table_lookup(rounded, source);
        if (!integers) {
            integers = is_whole ? wrapped(builder, term.input)
                                : call_helper(builder, keys->helpers, &STEPS, &term.input, 1);
            integers->name = type_is_scalar(integers->type) ? nullptr : "cell";
            g_hash_table_insert(rounded, source, integers);
        }
    }
    if (!type_is_scalar(integers->type))
        integers = ir_part(builder, integers, term.lane);
    steps *= salt;
    return steps == 1 ? integers
                      : IR(builder, OP_MULTIPLY, integers, ir_uint(keys->program, steps));
}

Node *make_key(Keys *keys, Builder *builder, Node *value, const uint32_t *salts, int count) {
    GHashTable *rounded = arena_pointer_table(keys->arena);
    Node *lanes[4];
    for (int lane = 0; lane < count; lane++) {
        Sum sum = sum_of(keys->ranges, value, lane);
        Node *key = nullptr, *constant = ir_uint(keys->program, sum.constant * salts[lane]);
        for (int i = 0; i < sum.count; i++) {
            Node *term = make_term(keys, builder, rounded, sum.terms[i], salts[lane]);
            key = key ? IR(builder, OP_ADD, key, term) : term;
        }
        lanes[lane] = !key                   ? constant
                      : constant->numbers[0] ? IR(builder, OP_ADD, key, constant)
                                             : key;
    }
    return count == 1 ? lanes[0]
                      : ir_construct(builder, type_vector(TYPE_UINT, count), lanes, count);
}
