// Writing out formulas: here a vector is a term of the block, and a primitive adds one.
#include "cpu/generate/block.h"

// No instruction adds more terms than this.
constexpr int LONGEST_FORMULA = 80;
// Several times as many as formulas.h has.
constexpr int MOST_FORMULA_CONSTANTS = 256;

// Without a block it is a constant, which joins the block of whatever it meets.
typedef struct {
    BasicBlock *block;
    uint32_t term;
} Vector;

#define INLINE static inline

static Vector bits(uint32_t pattern) {
    return (Vector){nullptr, pattern};
}

static Vector number(float value) {
    return bits(bits_of_number(TYPE_FLOAT, value));
}

static bool same_slot(Slot a, Slot b) {
    return a.offset == b.offset && a.varies == b.varies;
}

static int append(BasicBlock *block, Term term) {
    for (int i = 0; i < term.arg_count; i++)
        block->terms[term.args[i]].last_use = block->count;
    block->terms[block->count] = term;
    return block->count++;
}

// Sharing terms lets the sine and the cosine of an angle reduce it once.
static int share(BasicBlock *block, Term term) {
    int oldest = MAX(term.args[0], MAX(term.args[1], term.args[2]));
    for (int i = block->count - 1; i >= oldest; i--) {
        const Term *old = &block->terms[i];
        if (old->code == term.code && old->bits == term.bits &&
            memcmp(old->args, term.args, sizeof term.args) == 0)
            return i;
    }
    return append(block, term);
}

uint32_t pool_offset(const Pool *pool, uint32_t pattern) {
    void *offset;
    if (g_hash_table_lookup_extended(pool->offsets, GUINT_TO_POINTER(pattern), nullptr, &offset))
        return GPOINTER_TO_UINT(offset);
    uint32_t start = g_hash_table_size(pool->offsets) * pool->copies;
    for (int i = 0; i < pool->copies; i++)
        pool->words[start + i] = pattern;
    g_hash_table_insert(pool->offsets, GUINT_TO_POINTER(pattern), GUINT_TO_POINTER(start * 4));
    return start * 4;
}

Pool pool_new(Arena *arena, Arena *scratch, const Tape *tape, int copies) {
    size_t count = tape->bindings.count + MOST_FORMULA_CONSTANTS;
    Pool pool = {
        arena_own(arena, g_aligned_alloc(count, copies * sizeof(uint32_t), SLOT_BYTES),
                  g_aligned_free),
        copies,
        arena_pointer_table(scratch),
        NEW_ARRAY(scratch, const Binding *, tape->shared_size / SLOT_BYTES),
    };
    EACH (binding, tape->bindings)
        if (!binding->node)
            pool.held[binding->slot.offset / SLOT_BYTES] = binding;
    return pool;
}

static int constant_term(BasicBlock *block, uint32_t pattern) {
    return share(block, (Term){.code = CODE_CONSTANT, .bits = pattern});
}

static Vector primitive(Code code, const Vector *args, int count) {
    BasicBlock *block = nullptr;
    for (int i = 0; i < count; i++)
        block = block ? block : args[i].block;
    // A slot is read only when its term is used, by when a carry may have changed it.
    if (code == CODE_COPY && block->terms[args[0].term].code != CODE_INPUT)
        return args[0];
    Term term = {.code = code, .arg_count = count};
    for (int i = 0; i < count; i++)
        term.args[i] = args[i].block ? (int)args[i].term : constant_term(block, args[i].term);
    return (Vector){block, share(block, term)};
}

#define PARAMETERS_1 Vector a
#define PARAMETERS_2 Vector a, Vector b
#define PARAMETERS_3 Vector a, Vector b, Vector c
#define ARGUMENTS_1 a
#define ARGUMENTS_2 a, b
#define ARGUMENTS_3 a, b, c

#define PRIMITIVE(id, function, operands, ...)                                   \
    static Vector function(PARAMETERS_##operands) {                              \
        return primitive(CODE_##id, (Vector[]){ARGUMENTS_##operands}, operands); \
    }
#include "cpu/tape/codes.def"

#define HAS_MINIMUM(vector) ((vector).block->has_minimum)
#include "cpu/kernels/formulas.h"

// The latest term that a slot is known to hold, or else a new one that reads it.
static Vector read_slot(BasicBlock *block, Slot slot) {
    const Binding *constant = slot.varies ? nullptr : block->pool.held[slot.offset / SLOT_BYTES];
    if (constant)
        return (Vector){block, constant_term(block, constant->detail)};
    for (int i = block->count - 1; i >= 0; i--) {
        const Term *term = &block->terms[i];
        if (same_slot(term->slot, slot) && (term->code == CODE_INPUT || term->code == CODE_STORE))
            return (Vector){block, term->code == CODE_INPUT ? i : term->args[0]};
    }
    return (Vector){block, append(block, (Term){.code = CODE_INPUT, .slot = slot})};
}

static Vector write_out(BasicBlock *block, const Instruction *instruction) {
#define READ_1 read_slot(block, instruction->args[0])
#define READ_2 READ_1, read_slot(block, instruction->args[1])
#define READ_3 READ_2, read_slot(block, instruction->args[2])
    switch (instruction->code) {
#define PRIMITIVE(id, function, operands, ...) \
    case CODE_##id: return function(READ_##operands);
#define COMPOSITE PRIMITIVE
#include "cpu/tape/codes.def"
    default: unreachable();
    }
}

// Drops the stores that only later instructions of the block read.
static void drop_passing_stores(BasicBlock *block, const int *last_reader, int end) {
    int moved_to[MOST_TERMS], count = block->count;
    block->count = 0;
    for (int i = 0; i < count; i++) {
        Term term = block->terms[i];
        if (term.code == CODE_STORE && last_reader[i] < end)
            continue;
        for (int j = 0; j < term.arg_count; j++)
            term.args[j] = moved_to[term.args[j]];
        term.last_use = 0;
        moved_to[i] = append(block, term);
    }
}

int block_fill(BasicBlock *block, const Instruction *code, int first, int end) {
    int last_reader[MOST_TERMS], at = first;
    block->count = 0;
    block->is_shared = code[first].is_shared;
    for (; at < end && CODES[code[at].code].is_arithmetic &&
           code[at].is_shared == block->is_shared && block->count < MOST_TERMS - LONGEST_FORMULA;
         at++) {
        Term store = {.code = CODE_STORE,
                      .args = {(int)write_out(block, &code[at]).term},
                      .arg_count = 1,
                      .slot = code[at].result};
        last_reader[append(block, store)] = code[at].last_use;
    }
    drop_passing_stores(block, last_reader, at);
    return at;
}
