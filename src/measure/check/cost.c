// The source lines that cost the most.
#include "measure/check/probe.h"

typedef struct {
    Location where;
    double cost;
} Charge;

static int by_line(const void *left, const void *right) {
    const Location *a = &((const Charge *)left)->where, *b = &((const Charge *)right)->where;
    return a->line != b->line ? a->line - b->line : g_strcmp0(a->file->path, b->file->path);
}

static int by_cost(const void *left, const void *right) {
    double a = ((const Charge *)left)->cost, b = ((const Charge *)right)->cost;
    return a != b ? (a < b) - (a > b) : by_line(left, right);
}

static GArray *charge_lines(const Probe *probe) {
    g_autoptr(GArray) nodes = g_array_new(false, false, sizeof(Charge));
    EACH (function, probe->program->functions) {
        EACH_NODE_WITHIN (node, &(*function)->body) {
            Charge charge = {node->where, probe->node_costs[node->id]};
            if (charge.cost > 0 && charge.where.file)
                g_array_append_val(nodes, charge);
        }
    }
    g_array_sort(nodes, by_line);

    GArray *lines = g_array_new(false, false, sizeof(Charge));
    for (guint i = 0; i < nodes->len; i++) {
        const Charge *node = &g_array_index(nodes, Charge, i);
        if (i > 0 && by_line(node - 1, node) == 0)
            g_array_index(lines, Charge, lines->len - 1).cost += node->cost;
        else
            g_array_append_vals(lines, node, 1);
    }
    return lines;
}

ScrimCost rank_lines(Arena *arena, const Probe *probe) {
    g_autoptr(GArray) lines = charge_lines(probe);
    g_array_sort(lines, by_cost);
    ScrimCost cost = {probe->cost, .line_count = MIN(lines->len, SCRIM_COSTLY_LINES)};
    for (size_t i = 0; i < cost.line_count; i++) {
        const Charge *line = &g_array_index(lines, Charge, i);
        cost.lines[i] = (ScrimLineCost){probe_line(arena, line->where), line->cost / probe->cost};
    }
    return cost;
}
