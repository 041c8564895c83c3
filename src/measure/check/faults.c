#include "measure/check/faults.h"

#include <math.h>

#include "ir/copy.h"
#include "measure/check/hazards.h"

constexpr int PATCH_SIDE = 8;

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

struct Traps {
    const Pipelines *pipelines; // nullptr when it could show nothing new
    GHashTable *causes;         // of the nodes that make a NaN in place of a hazard
};

static bool is_listed(const Faults *faults, Location where, const char *cause) {
    EACH (fault, faults->list) {
        const TextFile *file = fault->where.file;
        if (fault->where.line == where.line && g_str_equal(fault->cause, cause) &&
            (!file || !where.file || g_str_equal(file->path, where.file->path)))
            return true;
    }
    return false;
}

void faults_add(Faults *faults, Fault fault) {
    if (is_listed(faults, fault.where, fault.cause))
        return;
    fault.cause = arena_format(faults->arena, "%s", fault.cause);
    PUSH(faults->arena, faults->list, fault);
}

const Traps *traps_new(const Probe *probe, const Graph *as_written, const Faults *known) {
    Arena *arena = probe->arena;
    Traps *traps = NEW(arena, Traps);
    traps->causes = arena_pointer_table(arena);
    Graph *graph = graph_copy(arena, as_written);
    EACH (pass, graph->passes) {
        pass->program = ir_copy_program(arena, pass->program);
        EACH (function, pass->program->functions) {
            EACH_NODE_WITHIN (node, &(*function)->body) {
                const char *cause = hazard_at(node);
                if (cause && !is_listed(known, node->where, cause))
                    g_hash_table_insert(traps->causes, hazard_trap(pass->program, node),
                                        (void *)cause);
            }
        }
    }
    if (g_hash_table_size(traps->causes) == 0 && as_written == probe->graph)
        return traps;
    traps->pipelines = pipelines_new(arena, graph, probe->log);
    return traps->pipelines ? traps : nullptr;
}

// One pass of a frame, as it is shipped or with traps.
typedef struct {
    const Frame *frame;
    int pass;
    PassView view;
    const Traps *traps;
    Faults *faults;
} Trace;

// The pixel of the picture that lies over a pixel of the pass.
static Spot spot_in_picture(const Trace *trace, Spot spot) {
    const Scene *picture = &trace->frame->scene;
    const Probe *probe = trace->frame->probe;
    int x = spot.x * picture->width / spot.scene.width,
        y = spot.y * picture->height / spot.scene.height;
    bool is_turned = trace->pass != probe->main_pass && probe->graph->origin == ORIGIN_BOTTOM_LEFT;
    return (Spot){*picture, x, is_turned ? picture->height - 1 - y : y};
}

static void add_fault(const Trace *trace, const Node *node, Spot spot) {
    const char *hazard = trace->traps ? g_hash_table_lookup(trace->traps->causes, node) : nullptr;
    g_autofree char *other = g_strdup_printf("%s of infinity", OPS[node->op].name);
    const char *cause = hazard ? hazard : NAN_CAUSES[node->op] ? NAN_CAUSES[node->op] : other;
    faults_add(trace->faults,
               (Fault){node->where, cause, !trace->traps, spot_in_picture(trace, spot)});
}

static bool trace_lattice(const Trace *trace, Lattice lattice) {
    int count = lattice.columns * lattice.rows;
    g_autofree const Node **causes = g_new(const Node *, count);
    const PassView *view = &trace->view;
    if (!renderer_blame(view->renderer, &view->scene, lattice, causes, trace->frame->probe->log))
        return false;
    for (int i = 0; i < count; i++)
        if (causes[i] && (i == 0 || causes[i] != causes[i - 1]))
            add_fault(trace, causes[i], lattice_spot(&view->scene, lattice, i));
    return true;
}

// Both versions take the same samples, so a NaN that is new with the traps has been repaired.
static bool trace_both_ways(const Frame *frame, int pass, const Traps *traps, Lattice lattice,
                            Faults *faults) {
    Trace trace = {frame, pass, executor_view(frame->executor, pass), nullptr, faults};
    if (!trace_lattice(&trace, lattice))
        return false;
    if (!traps->pipelines)
        return true;
    trace.traps = traps;
    trace.view.renderer = pipelines_renderer(traps->pipelines, pass);
    return trace_lattice(&trace, lattice);
}

bool trace_frame(const Frame *frame, const Traps *traps, double samples, Dice *dice,
                 const Spot *const spots[2], Faults *faults) {
    const Probe *probe = frame->probe;
    for (int pass = 0; pass < probe->graph->passes.count && samples > 0; pass++) {
        Scene scene = executor_view(frame->executor, pass).scene;
        if (executor_coverage(frame->executor, pass) > 0 &&
            !trace_both_ways(frame, pass, traps, lattice_of(&scene, samples, dice), faults))
            return false;
    }
    for (int i = 0; i < 2; i++)
        if (spots[i] &&
            !trace_both_ways(frame, probe->main_pass, traps,
                             lattice_around(&frame->scene, spots[i]->x, spots[i]->y, PATCH_SIDE),
                             faults))
            return false;
    return true;
}

// The index of the first texel with one, or -1.
static int find_nan(Bitmap bitmap) {
    size_t count = bitmap.floats ? (size_t)4 * bitmap.held.width * bitmap.held.height : 0;
    for (size_t i = 0; i < count; i++)
        if (isnan(bitmap.floats[i]))
            return (int)(i / 4);
    return -1;
}

// A step has overwritten what it read from the step before, so that one is drawn again.
static bool rewind_reads(Arena *arena, Trace *trace) {
    const Probe *probe = trace->frame->probe;
    const Graph *graph = probe->graph;
    Frame before = {probe, executor_new(arena, probe->pipelines), trace->frame->scene};
    before.scene.time -= 1.0 / STEPS_A_SECOND;
    bool is_first = before.scene.time < -0.5 / STEPS_A_SECOND;
    if (!is_first && !frame_draw(&before))
        return false;

    const Pass *own = &graph->passes.items[trace->pass];
    Bitmap *bitmaps = arena_copy(arena, trace->view.scene.bitmaps, MOST_READS * sizeof(Bitmap));
    trace->view.scene.bitmaps = bitmaps;
    for (int i = 0; i < own->program->textures.count; i++) {
        for (const Pass *writer = own; writer < graph->passes.items + graph->passes.count;
             writer++) {
            if (writer->target == CANVAS || writer->target != own->reads[i].target)
                continue;
            Bitmap zeros = {bitmaps[i].width,
                            bitmaps[i].height,
                            {0, 0, 1, 1},
                            .floats = NEW_ARRAY(arena, float, 4)};
            bitmaps[i] = is_first ? zeros : executor_target(before.executor, writer->target);
        }
    }
    return true;
}

bool trace_buffers(const Frame *frame, bool *is_spoilt, Faults *faults) {
    const Probe *probe = frame->probe;
    for (int pass = 0; pass < probe->graph->passes.count && !*is_spoilt; pass++) {
        const Pass *own = &probe->graph->passes.items[pass];
        Bitmap bitmap =
            own->target == CANVAS ? (Bitmap){} : executor_target(frame->executor, own->target);
        int texel = find_nan(bitmap);
        if (texel < 0)
            continue;
        *is_spoilt = true;
        g_autoptr(Arena) arena = arena_new();
        Faults found = {.arena = arena};
        Trace trace = {frame, pass, executor_view(frame->executor, pass), nullptr, &found};
        Spot spot = {trace.view.scene, bitmap.held.x + texel % bitmap.held.width,
                     bitmap.held.y + texel / bitmap.held.width};
        if ((probe->has_state && !rewind_reads(arena, &trace)) ||
            !trace_lattice(&trace, lattice_around(&spot.scene, spot.x | 1, spot.y | 1, 2)))
            return false;
        // A pass that repeats may have made it in a turn that cannot be seen again.
        Fault untraced = {own->program->entry->where, "a NaN in the buffer that this draws", true,
                          spot_in_picture(&trace, spot)};
        faults_add(faults, found.list.count ? found.list.items[0] : untraced);
    }
    return true;
}
