// One rule for each operation. A rule returns what replaces the node, or nullptr to keep it,
// perhaps with a guarded operand.
#include "rewrite/portable/undefined.h"

#include "ir/passes.h"
#include "rewrite/portable/helper.h"
#include "rewrite/portable/ranges.h"

// Drivers work tanh out from exp(2x), which overflows past 44; at 10 it is already 1 in a float.
constexpr int SAFE_TANH = 40;
constexpr int SATURATED_TANH = 10;

typedef struct {
    Builder *builder;
    const Ranges *ranges;
    GHashTable *helpers;
} Site;

typedef Node *Rule(const Site *site, Node *node);

static Node *at_least_zero(Builder *builder, Node *value) {
    return IR(builder, OP_MAX, value, scalar_like(builder, value, 0));
}

static Node *widened(Builder *builder, Node *value, const Type *type) {
    return value->type == type ? value : ir_construct(builder, type, &value, 1);
}

// A negative base has a sign for a whole exponent, and counts as zero for any other.
static Node *build_power(Builder *builder, Node *const *arguments) {
    Node *x = arguments[0], *y = arguments[1], *zero = scalar_like(builder, x, 0);
    Node *parity = IR(builder, OP_FRACT, IR(builder, OP_MULTIPLY, y, scalar_like(builder, x, 0.5)));
    parity->name = "parity";
    Node *is_even = ir_convert(builder, TYPE_FLOAT, IR(builder, OP_EQUAL, parity, zero));
    Node *is_odd = ir_convert(builder, TYPE_FLOAT,
                              IR(builder, OP_EQUAL, parity, scalar_like(builder, x, 0.5)));
    Node *if_negative = IR(builder, OP_SUBTRACT, is_even, is_odd);
    Node *sign = IR(builder, OP_SELECT, scalar_like(builder, x, 1), if_negative,
                    IR(builder, OP_LESS, x, zero));
    return IR(builder, OP_MULTIPLY, sign, IR(builder, OP_POW, IR(builder, OP_ABS, x), y));
}

static const Helper POWER = {"signedPow", {"x", "y"}, build_power};

static Node *whole_power(Builder *builder, Node *node, double exponent) {
    Node *base = widened(builder, node->args[0], node->type);
    if (exponent == 0)
        return ir_filled(builder->program, node->type, 1);
    if (exponent >= 1 && exponent <= 3) {
        if (exponent > 1 && base->block && base->op != OP_LOAD && base->op != OP_SWIZZLE &&
            !base->name)
            base->name = "base";
        Node *power = base;
        for (int i = 1; i < exponent; i++)
            power = IR(builder, OP_MULTIPLY, power, base);
        return power;
    }
    Node *size = IR(builder, OP_POW, IR(builder, OP_ABS, base), node->args[1]);
    return fmod(exponent, 2) == 0 ? size
                                  : IR(builder, OP_MULTIPLY, IR(builder, OP_SIGN, base), size);
}

static Node *define_pow(const Site *site, Node *node) {
    if (range_of(site->ranges, node->args[0]).low >= 0)
        return nullptr;
    Interval exponent = range_of(site->ranges, node->args[1]);
    if (exponent.is_whole && exponent.low == exponent.high)
        return whole_power(site->builder, node, exponent.low);
    for (int lane = 0; lane < node->type->count; lane++) {
        Interval each = range_of_lane(site->ranges, node->args[1], lane);
        if (ceil(each.low) <= each.high)
            return call_helper(site->builder, site->helpers, &POWER, node->args, 2);
    }
    node->args[0] = at_least_zero(site->builder, node->args[0]);
    return nullptr;
}

static Node *build_ramp(Builder *builder, Node *const *arguments) {
    Node *from = arguments[0], *to = arguments[1], *x = arguments[2];
    Node *along = IR(builder, OP_SUBTRACT, x, from);
    along = IR(builder, OP_DIVIDE, along, IR(builder, OP_SUBTRACT, to, from));
    Node *t = IR(builder, OP_CLAMP, along, scalar_like(builder, x, 0), scalar_like(builder, x, 1));
    t->name = "t";
    Node *twice = IR(builder, OP_MULTIPLY, scalar_like(builder, x, 2), t);
    return IR(builder, OP_MULTIPLY, IR(builder, OP_MULTIPLY, t, t),
              IR(builder, OP_SUBTRACT, scalar_like(builder, x, 3), twice));
}

static const Helper RAMP = {"smoothRamp", {"start", "end", "x"}, build_ramp};

static bool is_below(const Ranges *ranges, const Node *node, const Node *low, const Node *high) {
    for (int lane = 0; lane < node->type->count; lane++)
        if (range_of_lane(ranges, low, lane).high >= range_of_lane(ranges, high, lane).low)
            return false;
    return true;
}

static Node *define_smoothstep(const Site *site, Node *node) {
    Node *from = node->args[0], *to = node->args[1], *x = node->args[2];
    Builder *builder = site->builder;
    if (is_below(site->ranges, node, from, to))
        return nullptr;
    if (ranges_show_equal(site->ranges, from, to))
        return IR(builder, OP_STEP, from, widened(builder, x, node->type));
    if (!is_below(site->ranges, node, to, from))
        return call_helper(builder, site->helpers, &RAMP, node->args, 3);
    return IR(builder, OP_SUBTRACT, scalar_like(builder, x, 1),
              IR(builder, OP_SMOOTHSTEP, to, from, x));
}

// `clamp(0., 1., x)` is a common slip, and on most GPUs it gives the upper bound.
static Node *define_clamp(const Site *site, Node *node) {
    Node **args = node->args;
    for (int lane = 0; lane < node->type->count; lane++) {
        if (range_of_lane(site->ranges, args[1], lane).high >
            range_of_lane(site->ranges, args[2], lane).low)
            return IR(site->builder, OP_MIN, IR(site->builder, OP_MAX, args[0], args[1]), args[2]);
    }
    return nullptr;
}

static Node *define_tanh(const Site *site, Node *node) {
    Node *x = node->args[0];
    Interval range = range_of(site->ranges, x);
    if (range.low < -SAFE_TANH || range.high > SAFE_TANH)
        node->args[0] =
            IR(site->builder, OP_CLAMP, x, scalar_like(site->builder, x, -SATURATED_TANH),
               scalar_like(site->builder, x, SATURATED_TANH));
    return nullptr;
}

// Drivers add x to sqrt(x * x + 1), which cancels for a large negative x.
static Node *define_asinh(const Site *site, Node *node) {
    constexpr int SAFE_ASINH = 10;
    Builder *builder = site->builder;
    Node *x = node->args[0];
    if (range_of(site->ranges, x).low >= -SAFE_ASINH)
        return nullptr;
    return IR(builder, OP_MULTIPLY, IR(builder, OP_SIGN, x),
              IR(builder, OP_ASINH, IR(builder, OP_ABS, x)));
}

// The nudge is lost in any other x, and makes the angle at the origin zero.
static Node *define_atan2(const Site *site, Node *node) {
    Node *y = node->args[0], *x = node->args[1];
    if (interval_holds(range_of(site->ranges, y), 0) &&
        interval_holds(range_of(site->ranges, x), 0))
        node->args[1] = IR(site->builder, OP_ADD, x, scalar_like(site->builder, x, 1e-30));
    return nullptr;
}

static Node *build_remainder(Builder *builder, Node *const *arguments) {
    Node *x = arguments[0], *y = arguments[1];
    return IR(builder, OP_SUBTRACT, x, IR(builder, OP_MULTIPLY, IR(builder, OP_DIVIDE, x, y), y));
}

static const Helper REMAINDER = {"remainder", {"x", "y"}, build_remainder};

static Node *build_divisor(Builder *builder, Node *const *arguments) {
    Node *y = arguments[0];
    return IR(builder, OP_SELECT, y, scalar_like(builder, y, 1),
              IR(builder, OP_EQUAL, y, scalar_like(builder, y, 0)));
}

static const Helper DIVISOR = {"nonZero", {"y"}, build_divisor};

static bool is_power_of_two(Interval range) {
    return range.low == range.high && frexp(range.low, &(int){}) == 0.5;
}

static Node *define_division(const Site *site, Node *node) {
    if (node->type->scalar == TYPE_FLOAT)
        return nullptr;
    Builder *builder = site->builder;
    Node **args = node->args;
    Interval dividend = range_of(site->ranges, args[0]), divisor = range_of(site->ranges, args[1]);
    if (args[1]->op != OP_CONSTANT && interval_holds(divisor, 0))
        args[1] = call_helper(builder, site->helpers, &DIVISOR, &args[1], 1);
    if (node->op == OP_DIVIDE || (dividend.low >= 0 && divisor.low >= 0))
        return nullptr;

    // Here GLSL's drivers agree on the low bits, and checkerboards count on it.
    bool is_from_glsl = builder->program->origin == ORIGIN_BOTTOM_LEFT;
    if (is_from_glsl && is_power_of_two(divisor))
        return IR(builder, OP_BIT_AND, args[0],
                  ir_filled(builder->program, args[1]->type, divisor.low - 1));
    return call_helper(builder, site->helpers, &REMAINDER, args, 2);
}

static Node *build_whole_modulo(Builder *builder, Node *const *arguments) {
    Node *rest = IR(builder, OP_MOD, arguments[0], arguments[1]);
    rest->name = "rest";
    return IR(builder, OP_SELECT, rest, ir_filled(builder->program, rest->type, 0),
              IR(builder, OP_EQUAL, rest, arguments[1]));
}

static const Helper WHOLE_MODULO = {"wholeMod", {"x", "y"}, build_whole_modulo};

// GPUs divide by way of a reciprocal, and so may find mod(41, 41) to be 41.
static Node *define_modulo(const Site *site, Node *node) {
    if (!range_of(site->ranges, node->args[0]).is_whole ||
        is_power_of_two(range_of(site->ranges, node->args[1])))
        return nullptr;
    return call_helper(site->builder, site->helpers, &WHOLE_MODULO, node->args, 2);
}

static Node *define_shift(const Site *site, Node *node) {
    Node *count = node->args[1];
    Interval range = range_of(site->ranges, count);
    if (range.low < 0 || range.high > 31)
        node->args[1] = IR(site->builder, OP_BIT_AND, count, scalar_like(site->builder, count, 31));
    return nullptr;
}

static Node *define_conversion(const Site *site, Node *node) {
    Node *x = node->args[0];
    if (x->type->scalar == TYPE_FLOAT && node->type->scalar == TYPE_UINT && x->op != OP_UNIFORM &&
        range_of(site->ranges, x).low <= -1)
        node->args[0] = at_least_zero(site->builder, x);
    return nullptr;
}

// Every browser clamps an index, but WebGPU takes a negative one for a large one.
static Node *define_index(const Site *site, Node *node) {
    if (range_of(site->ranges, node->args[1]).low < 0)
        node->args[1] = at_least_zero(site->builder, node->args[1]);
    return nullptr;
}

// WebGL gives zero outside a texture, where WebGPU may give the nearest texel.
static Node *define_fetch(const Site *site, Node *node) {
    Builder *builder = site->builder;
    Node *size = IR(builder, OP_TEXTURE_SIZE, node->args[0], node->args[2]);
    Node *is_inside = IR(builder, OP_LESS, ir_convert(builder, TYPE_UINT, node->args[1]),
                         ir_convert(builder, TYPE_UINT, size));
    return IR(builder, OP_SELECT, ir_filled(builder->program, node->type, 0),
              ir_apply(builder, OP_FETCH, node->args, node->arg_count),
              IR(builder, OP_ALL, is_inside));
}

static Rule *const RULES[OP_COUNT] = {
    [OP_POW] = define_pow,           [OP_SMOOTHSTEP] = define_smoothstep,
    [OP_TANH] = define_tanh,         [OP_ATAN2] = define_atan2,
    [OP_DIVIDE] = define_division,   [OP_REMAINDER] = define_division,
    [OP_MOD] = define_modulo,        [OP_SHIFT_LEFT] = define_shift,
    [OP_SHIFT_RIGHT] = define_shift, [OP_CONVERT] = define_conversion,
    [OP_INDEX] = define_index,       [OP_FETCH] = define_fetch,
    [OP_ASINH] = define_asinh,       [OP_CLAMP] = define_clamp,
};

void define_operations(Program *program) {
    g_autoptr(Arena) arena = arena_new();
    int count = program->node_count;
    Node **replacements = NEW_ARRAY(arena, Node *, count);
    Builder builder;
    Site site = {&builder, ranges_find(arena, program), arena_string_table(arena)};

    FunctionList functions = ir_call_order(arena, program);
    EACH (function, functions) {
        EACH_NODE_WITHIN (node, &(*function)->body) {
            if (!RULES[node->op])
                continue;
            builder = ir_before(program, node);
            Node *replacement = replacements[node->id] = RULES[node->op](&site, node);
            if (replacement && replacement->id >= count)
                replacement->name = node->name;
        }
    }
    ir_replace_uses(program, replacements, count);
}
