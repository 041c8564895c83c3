// The public face of measure/check.
#include "measure/check/check.h"

#include "base/color.h"
#include "compile/shader.h"
#include "compile/stand_in.h"

// The check's scenes have many sizes, so one small stand-in is stretched over them all.
constexpr int STAND_IN_WIDTH = 640;
constexpr int STAND_IN_HEIGHT = 400;

const char *scrim_check_problem(const ScrimCheckOptions *options) {
    float text[4];
    if (options && options->text_color && !color_parse(options->text_color, text))
        return "the text colour must be #rrggbb, rgb() or a CSS colour name";
    return nullptr;
}

const ScrimReport *scrim_check(ScrimShader *shader, const ScrimCheckOptions *options,
                               ScrimLog *log) {
    const char *problem = scrim_check_problem(options);
    if (problem) {
        log_error(log, NOWHERE, "%s", problem);
        return nullptr;
    }
    ScrimCheckOptions chosen = options ? *options : (ScrimCheckOptions){};
    float text[4];
    bool has_text = chosen.text_color && color_parse(chosen.text_color, text);
    Arena *arena = shader->arena;
    const Graph *graph =
        graph_with_stand_ins(arena, shader->graph, STAND_IN_WIDTH, STAND_IN_HEIGHT, log);
    const Graph *as_written = shader->graph_as_written == shader->graph
                                  ? graph
                                  : graph_with_stand_ins(arena, shader->graph_as_written,
                                                         STAND_IN_WIDTH, STAND_IN_HEIGHT, log);
    if (!graph || !as_written)
        return nullptr;
    return check_graph(arena, graph, as_written, has_text ? text : nullptr, chosen.themes, log);
}
