#include "compile/pipeline.h"

#include "ir/copy.h"
#include "measure/check/check.h"
#include "rewrite/portable/portable.h"
#include "rewrite/scale.h"

static bool read_sources(Compilation *self) {
    if (!read_graph(self->arena, self->path, &self->options, &self->reading, self->log))
        return false;
    self->graph = self->reading.graph;
    return true;
}

// A shader taken from a component has uniforms that a script used to set.
static bool name_unset_parameters(Compilation *self) {
    NodeList unset = unset_parameters(self->arena, self->graph);
    if (unset.count == 0)
        return true;
    GString *names = arena_text(self->arena);
    for (int i = 0; i < unset.count; i++)
        g_string_append_printf(names, "%s%s",
                               i == 0                ? ""
                               : i + 1 < unset.count ? ", "
                                                     : " and ",
                               unset.items[i]->name);
    const Node *first = unset.items[0];
    const char *example = first->type->count < 3 ? "1" : "#3a7bd5";
    log_note(self->log, first->where,
             "%s %s no default, and so %s 0: give one in a comment after the declaration, as in "
             "`// = %s`, or with --set '%s=%s'",
             names->str, unset.count == 1 ? "has" : "have", unset.count == 1 ? "is" : "are",
             example, first->name, example);
    return true;
}

static bool define_everywhere(Compilation *self) {
    if (self->options.exact)
        return true;
    self->graph = graph_copy(self->arena, self->graph);
    EACH (pass, self->graph->passes) {
        pass->program = ir_copy_program(self->arena, pass->program);
        if (!make_portable(pass->program, self->log))
            return false;
    }
    return true;
}

static bool tune(Compilation *self) {
    self->tuning = self->is_full_quality ? (Tuning){self->graph, "every pixel of every frame", 1}
                                         : graph_tune(self->arena, self->graph);
    self->graph = self->tuning.graph;
    return true;
}

static bool let_governor_scale(Compilation *self) {
    if (!graph_variable(self->graph, CANVAS_CELL))
        graph_scale_target(self->graph, CANVAS, nullptr);
    return true;
}

typedef struct {
    const char *name;
    bool (*run)(Compilation *self);
    bool is_for_page;
} Stage;

static const Stage STAGES[] = {
    {"reading", read_sources, false},
    {"looking over its parameters", name_unset_parameters, false},
    {"making it portable", define_everywhere, false},
    {"tuning it", tune, true},
    {"scaling its canvas", let_governor_scale, true},
};

static bool run_stages(Compilation *self, bool for_page) {
    for (const Stage *stage = STAGES; stage < STAGES + G_N_ELEMENTS(STAGES); stage++) {
        if (stage->is_for_page != for_page)
            continue;
        if (!stage->run(self))
            return false;
        const char *problem = graph_verify(self->graph);
        if (problem)
            return log_error(self->log, IN_FILE(self->path),
                             "scrim broke this shader while %s, which is a fault in scrim: %s",
                             stage->name, problem);
    }
    return true;
}

bool compile_shader(Compilation *compilation) {
    return run_stages(compilation, false);
}

bool compile_for_page(Compilation *compilation) {
    return run_stages(compilation, true);
}
