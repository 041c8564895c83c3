// Finds each sine that is multiplied up and then wrapped, by `fract`, `mod` or another sine, and
// tries what its error does.
#include "rewrite/portable/hash.h"

#include "ir/copy.h"
#include "ir/passes.h"
#include "rewrite/portable/key.h"
#include "rewrite/portable/trial.h"

// How often a sine must wrap to count as a hash: alone, or with its argument's own factor.
constexpr int SURE_GAIN = 200;
constexpr int LEAST_GAIN = 10;
constexpr int LEAST_TOTAL_GAIN = 1000;
constexpr int DEEPEST_SEARCH = 6;
// Enough wraps to spread a number evenly, and few enough to leave it most of its digits.
constexpr int STABLE_GAIN = 512;

// A software GPU's sine is off by about this much; WGSL allows eight times more.
constexpr double SINE_ERROR = 0x1p-14;
// Fusing a multiplication with an addition moves the argument by its last digit.
constexpr double ARGUMENT_ERROR = 0x1p-23;

typedef struct {
    Node *wrap, *sine;
    Node *user; // the node on the way from one to the other that takes the sine
    int operand;
    double gain;    // how often the sine wraps
    bool is_steady; // every factor on the way is fixed
} Hash;

typedef struct {
    Arena *arena;
    const Ranges *ranges;
    LIST(Hash) hashes;
} Finder;

static double size_of(const Ranges *ranges, const Node *value) {
    Interval range = range_of(ranges, value);
    if (range_is_fixed(ranges, value))
        return fmax(-range.low, range.high);
    // Of a factor that varies, only what it is sure to reach counts.
    return fmax(1, fmax(range.low, -range.high));
}

static bool has_factor(const Node *node) {
    return node->op == OP_MULTIPLY || node->op == OP_PRODUCT || node->op == OP_DOT ||
           node->op == OP_DIVIDE;
}

// By how much a node magnifies a change in that operand, or 0 if it is not followed.
static double gain_through(const Ranges *ranges, const Node *node, int operand) {
    switch (node->op) {
    case OP_ADD:
    case OP_SUBTRACT:
    case OP_NEGATE:
    case OP_ABS:
    case OP_SWIZZLE:
    case OP_CONSTRUCT: return 1;
    case OP_MULTIPLY:
    case OP_PRODUCT:
    case OP_DOT: return size_of(ranges, node->args[1 - operand]);
    case OP_DIVIDE: return operand == 0 ? 1 / size_of(ranges, node->args[1]) : 0;
    default: return 0;
    }
}

static double largest_gain(const Ranges *ranges, Node *value, int depth) {
    const Node *node = ranges_source(ranges, value);
    double largest = 1;
    for (int i = 0; i < node->arg_count && depth < DEEPEST_SEARCH / 2; i++) {
        double gain = gain_through(ranges, node, i);
        if (gain > 0 && node->args[i]->op != OP_CONSTANT)
            largest = fmax(largest, gain * largest_gain(ranges, node->args[i], depth + 1));
    }
    return largest;
}

static bool is_wave(const Node *node) {
    return node->op == OP_SIN || node->op == OP_COS;
}

static void search(Finder *finder, Hash hash, int depth) {
    Node *node = ranges_source(finder->ranges, hash.user->args[hash.operand]);
    if (is_wave(node) || node->op == OP_TAN) {
        hash.sine = node;
        if (hash.gain >= SURE_GAIN ||
            (hash.gain >= LEAST_GAIN && !is_wave(hash.wrap) &&
             hash.gain * largest_gain(finder->ranges, node->args[0], 0) >= LEAST_TOTAL_GAIN))
            PUSH(finder->arena, finder->hashes, hash);
        return;
    }
    for (int i = 0; i < node->arg_count && depth < DEEPEST_SEARCH; i++) {
        double through = gain_through(finder->ranges, node, i);
        if (through == 0 || node->type->scalar != TYPE_FLOAT)
            continue;
        bool is_steady = hash.is_steady &&
                         (!has_factor(node) || range_is_fixed(finder->ranges, node->args[1 - i]));
        search(finder, (Hash){hash.wrap, nullptr, node, i, hash.gain * through, is_steady},
               depth + 1);
    }
}

static void find_hashes(Finder *finder, const Program *program) {
    EACH (function, program->functions) {
        EACH_NODE_WITHIN (node, &(*function)->body) {
            bool is_modulo = node->op == OP_MOD || node->op == OP_REMAINDER;
            bool wraps = node->op == OP_FRACT || is_modulo || is_wave(node);
            if (!wraps || node->type->scalar != TYPE_FLOAT)
                continue;
            double period = is_wave(node) ? 2 * G_PI : 1;
            double gain = 1 / (is_modulo ? size_of(finder->ranges, node->args[1]) : period);
            bool is_steady = !is_modulo || range_is_fixed(finder->ranges, node->args[1]);
            search(finder, (Hash){node, nullptr, node, 0, gain, is_steady}, 0);
        }
    }
}

static Program *nudged_copy(const Finder *finder, const Program *program) {
    bool *is_hash = NEW_ARRAY(finder->arena, bool, program->node_count);
    EACH (hash, finder->hashes)
        is_hash[hash->sine->id] = true;

    Program *copy = ir_copy_program(finder->arena, program);
    EACH (function, copy->functions) {
        EACH_NODE_WITHIN (node, &(*function)->body) {
            if (!is_hash[node->id])
                continue;
            Builder builder = ir_before(copy, node);
            Node *angle =
                IR(&builder, OP_MULTIPLY, node->args[0], ir_float(copy, 1 + ARGUMENT_ERROR));
            Node *operands[] = {IR(&builder, node->op, angle), ir_float(copy, SINE_ERROR)};
            node->op = OP_ADD;
            node->args = arena_copy(finder->arena, operands, sizeof operands);
            node->arg_count = 2;
        }
    }
    return copy;
}

// Xor-shifts and odd multipliers, each a permutation. The top bits become the fraction of a float
// from 1 to 2, since converting an integer costs a GPU as much as the sine did.
static Node *build_random(Builder *builder, Node *const *arguments) {
    Program *program = builder->program;
    Node *bits = arguments[0];
    for (int round = 0; round < 2; round++) {
        Node *shifted = IR(builder, OP_SHIFT_RIGHT, bits, ir_uint(program, 16 - round));
        bits = IR(builder, OP_MULTIPLY, IR(builder, OP_BIT_XOR, bits, shifted),
                  ir_uint(program, round ? 0x85ebca6bu : 0x9e3779b1u));
        bits->name = round ? nullptr : "mixed";
    }
    Node *fraction = IR(builder, OP_SHIFT_RIGHT, bits, ir_uint(program, 9));
    Node *number = IR(builder, OP_BIT_OR, fraction, ir_uint(program, float_bits(1)));
    return IR(builder, OP_SUBTRACT, ir_bitcast(builder, TYPE_FLOAT, number), ir_float(program, 1));
}

static const Helper RANDOM = {"stableHash", {"key"}, build_random};

// In `fract(sin(x) * k)` with a fixed k, that k; otherwise nullptr.
static const Node *plain_factor(const Ranges *ranges, const Hash *hash) {
    if (hash->wrap->op != OP_FRACT || hash->user->op != OP_MULTIPLY ||
        ranges_source(ranges, hash->wrap->args[0]) != hash->user)
        return nullptr;
    const Node *factor = hash->user->args[1 - hash->operand];
    return range_is_fixed(ranges, factor) ? factor : nullptr;
}

// The plain form is replaced whole. In any other, only the sine is, so that whatever else the
// author does with it, such as moving it with time, still happens.
static void replace(Keys *keys, const Hash *hash, Node **replacements) {
    Program *program = keys->program;
    const Node *factor = plain_factor(keys->ranges, hash);
    const Type *type = factor ? hash->wrap->type : hash->sine->type;
    Builder builder = ir_before(program, hash->sine);

    // Hashes of one argument must still differ where their factors or their functions did.
    uint32_t salts[4], function = hash->sine->op == OP_SIN ? 0 : hash->sine->op == OP_COS ? 1 : 2;
    for (int lane = 0; lane < type->count; lane++) {
        double size = factor ? range_of_lane(keys->ranges, factor, lane).low : 0;
        salts[lane] = 2 * (float_bits(size) + function) + 1;
    }
    Node *key = make_key(keys, &builder, hash->sine->args[0], salts, type->count);
    Node *random = call_helper(&builder, keys->helpers, &RANDOM, &key, 1);
    if (factor) {
        random->name = hash->wrap->name;
        replacements[hash->wrap->id] = random;
    } else {
        double size = hash->is_steady ? fmin(1, STABLE_GAIN / hash->gain) : 1;
        random->name = "random";
        Node *centred = IR(&builder, OP_SUBTRACT, random, IR(&builder, OP_ROUND, random));
        hash->user->args[hash->operand] =
            IR(&builder, OP_MULTIPLY, centred, ir_float(program, 2 * size));
    }
}

static void note(const Finder *finder, bool is_replaced, Log *log) {
    const Node *first = finder->hashes.items[0].sine;
    GHashTable *lines = arena_pointer_table(finder->arena);
    EACH (hash, finder->hashes) {
        g_hash_table_add(lines, GINT_TO_POINTER(hash->sine->where.line));
        if (hash->sine->where.line < first->where.line)
            first = hash->sine;
    }
    unsigned others = g_hash_table_size(lines) - 1;
    const char *more = others ? arena_format(finder->arena, " and %u more", others) : "";
    if (is_replaced)
        log_note(
            log, first->where,
            "replaced this sine hash%s with one that is the same on every GPU (--exact keeps it)",
            more);
    else
        log_note(
            log, first->where,
            "this magnified sine%s may differ between GPUs; a stable hash would turn it to noise",
            more);
}

void replace_sine_hashes(Program *program, Log *log) {
    g_autoptr(Arena) arena = arena_new();
    if (!ir_uses_op(program, OP_SIN) && !ir_uses_op(program, OP_COS) &&
        !ir_uses_op(program, OP_TAN))
        return;
    Finder finder = {arena, ranges_find(arena, program), {0}};
    find_hashes(&finder, program);
    if (!finder.hashes.count)
        return;
    const Program *original = ir_copy_program(program->arena, program);
    Trial *as_written = trial_new(arena, original);
    if (!trials_differ(as_written, trial_new(arena, nudged_copy(&finder, program))))
        return;

    int count = program->node_count;
    Node **replacements = NEW_ARRAY(arena, Node *, count);
    Keys keys = {arena, program, finder.ranges, arena_string_table(arena),
                 arena_pointer_table(arena)};
    EACH (hash, finder.hashes)
        replace(&keys, hash, replacements);
    ir_replace_uses(program, replacements, count);
    ir_prune(program);

    // Of an argument that moves slowly enough, a magnified sine is a pattern and no hash at all.
    bool is_hash = !trial_is_rougher(trial_new(arena, program), as_written);
    note(&finder, is_hash, log);
    if (!is_hash)
        *program = *original;
}
