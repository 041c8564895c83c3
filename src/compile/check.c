// The public face of measure/check.
#include "measure/check/check.h"

#include "base/color.h"
#include "compile/shader.h"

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
    return check_program(shader->arena, shader->program, shader->as_written,
                         has_text ? text : nullptr, chosen.themes, log);
}
