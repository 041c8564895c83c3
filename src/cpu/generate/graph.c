// Writing out formulas: here a vector is a term of the graph, and a primitive adds one.
#include "cpu/generate/graph.h"

// No instruction adds more terms than this.
constexpr int LONGEST_FORMULA = 80;

// Without a graph it is a constant, which joins the graph of whatever it meets.
typedef struct {
    Graph *graph;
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

static int append(Graph *graph, Term term) {
    for (int i = 0; i < term.arg_count; i++)
        graph->terms[term.args[i]].last_use = graph->count;
    graph->terms[graph->count] = term;
    return graph->count++;
}

// Sharing terms lets the sine and the cosine of an angle reduce it once.
static int share(Graph *graph, Term term) {
    int oldest = MAX(term.args[0], MAX(term.args[1], term.args[2]));
    for (int i = graph->count - 1; i >= oldest; i--) {
        const Term *old = &graph->terms[i];
        if (old->code == term.code && same_slot(old->slot, term.slot) &&
            memcmp(old->args, term.args, sizeof term.args) == 0)
            return i;
    }
    return append(graph, term);
}

static int constant_term(Graph *graph, uint32_t pattern) {
    Pool *pool = graph->pool;
    int index = 0;
    while (index < pool->count && pool->lanes[index][0] != pattern)
        index++;
    g_assert(index < MOST_CONSTANTS);
    pool->count = MAX(pool->count, index + 1);
    for (int lane = 0; lane < GROUP_LANES; lane++)
        pool->lanes[index][lane] = pattern;
    return share(graph, (Term){.code = CODE_CONSTANT, .slot = {index * SLOT_BYTES}});
}

static Vector primitive(Code code, const Vector *args, int count) {
    Graph *graph = nullptr;
    for (int i = 0; i < count; i++)
        graph = graph ? graph : args[i].graph;
    Term term = {.code = code, .arg_count = count};
    for (int i = 0; i < count; i++)
        term.args[i] = args[i].graph ? (int)args[i].term : constant_term(graph, args[i].term);
    return (Vector){graph, share(graph, term)};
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

#define HAS_MINIMUM(vector) ((vector).graph->has_minimum)
#include "cpu/kernels/formulas.h"

// The latest term that a slot is known to hold, or else a new one that reads it.
static Vector read_slot(Graph *graph, Slot slot) {
    for (int i = graph->count - 1; i >= 0; i--) {
        const Term *term = &graph->terms[i];
        if (same_slot(term->slot, slot) && (term->code == CODE_INPUT || term->code == CODE_STORE))
            return (Vector){graph, term->code == CODE_INPUT ? i : term->args[0]};
    }
    return (Vector){graph, append(graph, (Term){.code = CODE_INPUT, .slot = slot})};
}

static Vector write_out(Graph *graph, const Instruction *instruction) {
#define READ_1 read_slot(graph, instruction->args[0])
#define READ_2 READ_1, read_slot(graph, instruction->args[1])
#define READ_3 READ_2, read_slot(graph, instruction->args[2])
    switch (instruction->code) {
#define PRIMITIVE(id, function, operands, ...) \
    case CODE_##id: return function(READ_##operands);
#define FORMULA PRIMITIVE
#include "cpu/tape/codes.def"
    default: g_assert_not_reached();
    }
}

// Drops the stores that only later instructions of the stretch read.
static void drop_passing_stores(Graph *graph, const int *last_reader, int end) {
    int moved_to[MOST_TERMS], count = graph->count;
    graph->count = 0;
    for (int i = 0; i < count; i++) {
        Term term = graph->terms[i];
        if (term.code == CODE_STORE && last_reader[i] < end)
            continue;
        for (int j = 0; j < term.arg_count; j++)
            term.args[j] = moved_to[term.args[j]];
        term.last_use = 0;
        moved_to[i] = append(graph, term);
    }
}

int graph_fill(Graph *graph, const Instruction *code, int first, int end) {
    int last_reader[MOST_TERMS], at = first;
    graph->count = 0;
    for (; at < end && CODES[code[at].code].is_arithmetic &&
           graph->count < MOST_TERMS - LONGEST_FORMULA;
         at++) {
        Term store = {.code = CODE_STORE,
                      .args = {(int)write_out(graph, &code[at]).term},
                      .arg_count = 1,
                      .slot = code[at].result};
        last_reader[append(graph, store)] = code[at].last_use;
    }
    drop_passing_stores(graph, last_reader, at);
    return at;
}
