// Results with no defined value that reach a pixel, traced to the operation that made them.
#include "ir/copy.h"
#include "measure/check/probe.h"

// Tracing is some thirty times slower than drawing.
static const double WORK = 3e8;

// A pixel has one cause, which may hide others. Each round looks behind those already found.
enum { MOST_ROUNDS = 4 };

static const char *const NAN_CAUSES[OP_COUNT] = {
    [OP_DIVIDE] = "zero divided by zero, or infinity by infinity",
    [OP_REMAINDER] = "a remainder after dividing by zero",
    [OP_MOD] = "mod with a divisor of zero",
    [OP_ADD] = "a sum of opposite infinities",
    [OP_SUBTRACT] = "infinity minus infinity",
    [OP_MULTIPLY] = "zero times infinity",
    [OP_POW] = "pow of a negative number",
    [OP_SQRT] = "sqrt of a negative number",
    [OP_INVERSE_SQRT] = "inversesqrt of a negative number",
    [OP_LOG] = "log of a negative number",
    [OP_LOG2] = "log2 of a negative number",
    [OP_ASIN] = "asin of a number outside -1 to 1",
    [OP_ACOS] = "acos of a number outside -1 to 1",
    [OP_ACOSH] = "acosh of a number below 1",
    [OP_ATANH] = "atanh of a number outside -1 to 1",
    [OP_NORMALIZE] = "normalize of a zero or infinite vector",
    [OP_SMOOTHSTEP] = "smoothstep between equal edges",
    [OP_INVERSE] = "the inverse of a singular matrix",
    [OP_BITCAST] = "bits that spell a NaN",
};

static Node *has_reversed_edges(Builder *builder, Node *const *args) {
    return IR(builder, OP_GREATER, args[0], args[1]);
}

static Node *has_negative_operand(Builder *builder, Node *const *args) {
    Node *least = IR(builder, OP_MIN, args[0], args[1]);
    return IR(builder, OP_LESS, least, ir_int(builder->program, 0));
}

// Drivers that work from exp(2x) overflow from here.
static Node *overflows_tanh(Builder *builder, Node *const *args) {
    return IR(builder, OP_GREATER, IR(builder, OP_ABS, args[0]), ir_float(builder->program, 44));
}

// Operations that have a value here, but another on some GPUs.
typedef struct {
    Op op;
    TypeKind kind;
    Node *(*is_undefined)(Builder *builder, Node *const *args);
    const char *cause;
} Hazard;

static const Hazard HAZARDS[] = {
    {OP_SMOOTHSTEP, TYPE_FLOAT, has_reversed_edges, "smoothstep with its edges reversed"},
    {OP_REMAINDER, TYPE_INT, has_negative_operand, "% of a negative integer"},
    {OP_TANH, TYPE_FLOAT, overflows_tanh, "tanh of a large number"},
};

typedef struct {
    const Probe *probe;
    Renderer *renderer;
    GHashTable *traps; // from the nodes that make a NaN in place of a hazard, to that hazard
    ScrimFault verdict;
    Findings *findings;
} Search;

static bool is_listed(const Findings *findings, Location where, const char *cause) {
    EACH (fault, findings->faults)
        if (fault->source.line == where.line && g_str_equal(fault->cause, cause) &&
            (!where.file || g_str_equal(fault->source.file, where.file->path)))
            return true;
    return false;
}

static void list_fault(const Search *search, const Node *node, ScrimSpot spot) {
    Findings *findings = search->findings;
    const Hazard *hazard = search->traps ? g_hash_table_lookup(search->traps, node) : NULL;
    ScrimFault fault = search->verdict;
    fault.cause = hazard ? hazard->cause : NAN_CAUSES[node->op];
    if (!fault.cause)
        fault.cause = arena_format(findings->arena, "%s of infinity", OPS[node->op].name);
    if (is_listed(findings, node->where, fault.cause))
        return;
    fault.source = probe_line(findings->arena, node->where);
    fault.first = spot;
    PUSH(findings->arena, findings->faults, fault);
}

// The causes of one lattice's samples.
typedef struct {
    Scene scene;
    Lattice lattice;
    const Node **causes;
} Trace;

typedef struct {
    const Search *search;
    Trace *traces;
} Tracing;

static bool run_trace(void *job, int index) {
    const Tracing *tracing = job;
    const Trace *trace = &tracing->traces[index];
    return renderer_blame(tracing->search->renderer, &trace->scene, trace->lattice, trace->causes,
                          tracing->search->probe->log);
}

static bool trace_all(const Search *search, Trace *traces, int count) {
    g_autoptr(Arena) arena = arena_new();
    for (Trace *trace = traces; trace < traces + count; trace++)
        trace->causes =
            NEW_ARRAY(arena, const Node *, trace->lattice.columns * trace->lattice.rows);
    if (!probe_in_parallel(count, run_trace, &(Tracing){search, traces}))
        return false;

    GHashTable *seen = arena_pointer_table(arena);
    for (const Trace *trace = traces; trace < traces + count; trace++)
        for (int i = 0; i < trace->lattice.columns * trace->lattice.rows; i++)
            if (trace->causes[i] && g_hash_table_add(seen, (void *)trace->causes[i]))
                list_fault(search, trace->causes[i], probe_spot(&trace->scene, trace->lattice, i));
    return true;
}

static bool trace_scenes(const Search *search, double work) {
    const Probe *probe = search->probe;
    g_autofree Trace *traces = g_new(Trace, probe->scene_count);
    for (int i = 0; i < probe->scene_count; i++)
        traces[i] = (Trace){probe_scene(probe, i), probe_lattice(probe, i, work), NULL};
    return trace_all(search, traces, probe->scene_count);
}

static Search search_for_nans(const Probe *probe, Findings *findings) {
    return (Search){probe, probe->renderer, NULL, {.is_nan = true}, findings};
}

bool trace_nans(const Probe *probe, const Scene *scene, Lattice lattice, Findings *findings) {
    Search search = search_for_nans(probe, findings);
    return trace_all(&search, &(Trace){*scene, lattice, NULL}, 1);
}

bool find_nans(const Probe *probe, Findings *findings) {
    Search search = search_for_nans(probe, findings);
    return trace_scenes(&search, WORK);
}

// Adds zero to the node's first operand, or a NaN where the hazard holds, for the renderer to
// trace.
static void set_trap(Program *program, Node *node, const Hazard *hazard, GHashTable *traps) {
    Builder builder = ir_before(program, node);
    Node *holds = IR(&builder, OP_ANY, hazard->is_undefined(&builder, node->args));
    Node *negative = IR(&builder, OP_NEGATE, ir_convert(&builder, TYPE_FLOAT, holds));
    Node *trap = IR(&builder, OP_SQRT, negative);
    node->args[0] = IR(&builder, OP_ADD, node->args[0], ir_convert(&builder, hazard->kind, trap));
    g_hash_table_insert(traps, trap, (void *)hazard);
}

static void set_traps(Program *program, const Findings *findings, GHashTable *traps) {
    EACH (function, program->functions)
        EACH_NODE_WITHIN (node, &(*function)->body)
            for (const Hazard *hazard = HAZARDS; hazard < HAZARDS + G_N_ELEMENTS(HAZARDS); hazard++)
                if (node->op == hazard->op && node->type->scalar == hazard->kind &&
                    !is_listed(findings, node->where, hazard->cause))
                    set_trap(program, node, hazard, traps);
}

bool find_undefined(const Probe *probe, const Program *as_written, Findings *findings) {
    bool is_repaired = as_written != probe->program;
    for (int round = 0, listed = -1; round < MOST_ROUNDS && listed < findings->faults.count;
         round++) {
        g_autoptr(Arena) arena = arena_new();
        Program *program = ir_copy_program(arena, as_written);
        Search search = {.probe = probe,
                         .traps = arena_pointer_table(arena),
                         .verdict = {.is_repaired = is_repaired},
                         .findings = findings};
        set_traps(program, findings, search.traps);
        if (g_hash_table_size(search.traps) == 0 && (round > 0 || !is_repaired))
            break;
        listed = findings->faults.count;
        search.renderer = renderer_new(arena, program, KERNELS_BEST, probe->log);
        if (!search.renderer || !trace_scenes(&search, WORK / MOST_ROUNDS))
            return false;
    }
    return true;
}
