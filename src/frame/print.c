// A graph as text for people.
#include "frame/graph.h"

static void print_formula(GString *text, const Formula *formula) {
    char number[G_ASCII_DTOSTR_BUF_SIZE];
    if (formula->op == FORMULA_NUMBER) {
        g_string_append_printf(text, " %s",
                               g_ascii_formatd(number, sizeof number, "%g", formula->number));
    } else if (formula->op == FORMULA_VALUE) {
        g_string_append_printf(text, " '%s'.%c", formula->name, "xyzw"[formula->lane]);
    } else {
        g_string_append_printf(text, " (%s", FORMULAS[formula->op].name);
        for (int i = 0; i < FORMULAS[formula->op].arity; i++)
            print_formula(text, formula->args[i]);
        g_string_append_c(text, ')');
    }
}

static void print_line(GString *text, const char *label, const Formula *formula) {
    if (!formula)
        return;
    g_string_append(text, label);
    print_formula(text, formula);
    g_string_append_c(text, '\n');
}

static void print_pass(GString *text, const Graph *graph, const Pass *pass) {
    const Target *targets = graph->targets.items;
    g_string_append_printf(text, "pass into '%s', %s\n", targets[pass->target].name,
                           pass->schedule == SCHEDULE_EACH_STEP ? "each step"
                           : graph_caches(graph, pass)          ? "on a change"
                                                                : "each frame");
    if (pass->repeats)
        g_string_append_printf(text, "  %d times\n", pass->repeats + 1);
    print_line(text, "  if", pass->condition);
    if (pass->tiles.marks)
        g_string_append_printf(text, "  in the tiles that '%s' marks, of %d cells a side\n",
                               targets[pass->tiles.marks].name, pass->tiles.cells);
    print_line(text, "  cell size", pass->tiles.cell_size);
    for (int i = 0; i < pass->program->textures.count; i++) {
        int target = pass->reads[i].target;
        g_string_append_printf(text, "  '%s' reads '%s'\n", pass->program->textures.items[i]->name,
                               target == CANVAS ? "its image" : targets[target].name);
    }
}

const char *graph_print(Arena *arena, const Graph *graph) {
    static const char *const FORMATS[] = {
        [FORMAT_BYTES] = "bytes", [FORMAT_HALVES] = "halves", [FORMAT_FLOATS] = "floats"};
    GString *text = arena_text(arena);
    EACH (variable, graph->variables) {
        g_string_append_printf(text, "variable '%s'\n", variable->name);
        for (int lane = 0; lane < 4; lane++)
            print_line(text, " ", variable->lanes[lane]);
    }
    EACH (target, graph->targets) {
        g_string_append_printf(text, "target '%s' of %s\n", target->name, FORMATS[target->format]);
        print_line(text, "  width", target->width);
        print_line(text, "  height", target->height);
    }
    EACH (pass, graph->passes)
        print_pass(text, graph, pass);
    print_line(text, "frame rate", graph->frame_rate);
    return text->str;
}
