// The source lines that cost the most.
#include "measure/check/report.h"

#include <stdlib.h>

typedef struct {
    Location where;
    double cost;
} Charge;

static const char *path_of(const Location *where) {
    return where->file ? where->file->path : "";
}

static int by_line(const void *left, const void *right) {
    const Location *a = &((const Charge *)left)->where, *b = &((const Charge *)right)->where;
    return a->line != b->line ? a->line - b->line : g_strcmp0(path_of(a), path_of(b));
}

static int by_cost(const void *left, const void *right) {
    double a = ((const Charge *)left)->cost, b = ((const Charge *)right)->cost;
    return a != b ? (a < b) - (a > b) : by_line(left, right);
}

typedef LIST(Charge) Charges;

// A pass costs by how many pixels it shades for each of a laptop's window.
static Charges charge_nodes(Arena *arena, const Probe *probe) {
    const Scene window = {.width = 1280, .height = 720};
    Charges nodes = {};
    for (int pass = 0; pass < probe->graph->passes.count; pass++) {
        double share = pass_pixels(probe->graph, &window, pass) / window.width / window.height;
        EACH (function, probe->graph->passes.items[pass].program->functions)
            EACH_NODE_WITHIN (node, &(*function)->body)
                PUSH(arena, nodes,
                     (Charge){node->where, share * probe->costs.nodes[pass][node->id]});
    }
    return nodes;
}

ScrimCost report_cost(Arena *arena, const Probe *probe) {
    g_autoptr(Arena) scratch = arena_new();
    Charges nodes = charge_nodes(scratch, probe), lines = {};
    qsort(nodes.items, nodes.count, sizeof(Charge), by_line);
    ScrimCost cost = {};
    EACH (node, nodes) {
        cost.per_pixel += node->cost;
        if (lines.count && by_line(&lines.items[lines.count - 1], node) == 0)
            lines.items[lines.count - 1].cost += node->cost;
        else if (node->cost > 0 && node->where.file)
            PUSH(scratch, lines, *node);
    }
    if (lines.count)
        qsort(lines.items, lines.count, sizeof(Charge), by_cost);
    cost.line_count = MIN(lines.count, SCRIM_COSTLY_LINES);
    for (size_t i = 0; i < cost.line_count; i++)
        cost.lines[i] = (ScrimLineCost){report_line(arena, lines.items[i].where),
                                        lines.items[i].cost / cost.per_pixel};
    return cost;
}
