// Results with no defined value that reach a pixel, traced to the operation that made them.
#include "ir/copy.h"
#include "measure/check/hazards.h"
#include "measure/check/probe.h"

// Tracing is some thirty times slower than drawing.
constexpr double WORK = 2e8;

// A pixel has one cause, which may hide others. Each round looks behind those already found.
constexpr int MOST_ROUNDS = 3;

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

typedef struct {
    const Probe *probe;
    Renderer *renderer;
    GHashTable *traps; // from the nodes that make a NaN in place of a hazard, to its cause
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
    const char *hazard = search->traps ? g_hash_table_lookup(search->traps, node) : nullptr;
    ScrimFault fault = search->verdict;
    fault.cause = hazard ? hazard : NAN_CAUSES[node->op];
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

static bool trace_scenes(const Search *search) {
    const Probe *probe = search->probe;
    int count = probe_scenes_within(probe, WORK);
    g_autofree Trace *traces = g_new(Trace, count);
    for (int i = 0; i < count; i++)
        traces[i] = (Trace){probe_scene(probe, i), probe_lattice(probe, i, WORK), nullptr};
    return trace_all(search, traces, count);
}

static Search search_for_nans(const Probe *probe, Findings *findings) {
    return (Search){probe, probe->renderer, nullptr, {.is_nan = true}, findings};
}

bool trace_nans(const Probe *probe, const Scene *scene, Lattice lattice, Findings *findings) {
    Search search = search_for_nans(probe, findings);
    return trace_all(&search, &(Trace){*scene, lattice, nullptr}, 1);
}

bool find_nans(const Probe *probe, Findings *findings) {
    Search search = search_for_nans(probe, findings);
    return trace_scenes(&search);
}

static void set_traps(Program *program, const Findings *findings, GHashTable *traps) {
    EACH (function, program->functions) {
        EACH_NODE_WITHIN (node, &(*function)->body) {
            const char *cause = hazard_at(node);
            if (cause && !is_listed(findings, node->where, cause))
                g_hash_table_insert(traps, hazard_trap(program, node), (void *)cause);
        }
    }
}

// It takes the samples that find_nans took, so a NaN that is new here has been repaired.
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
        if (!search.renderer || !trace_scenes(&search))
            return false;
    }
    return true;
}
