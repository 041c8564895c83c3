#include "page/effect.h"

#include "ir/passes.h"

bool effect_moves(const Effect *effect) {
    const Program *program = effect->plan->program;
    return ir_uses_input(program, INPUT_TIME) || ir_uses_input(program, INPUT_DATE);
}

NodeList effect_parameters(const Effect *effect) {
    NodeList parameters = {};
    EACH (uniform, effect->plan->program->uniforms)
        if ((*uniform)->uniform->input == INPUT_PARAMETER)
            PUSH(effect->arena, parameters, *uniform);
    return parameters;
}

bool is_reserved_attribute(const char *name) {
    static const char *const RESERVED[] = {
        "paused", "time",  "speed", "theme", "backend", "quality", "controls", "legible", "notice",
        "id",     "class", "style", "slot",  "part",    "hidden",  "title",    "lang",    "dir",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(RESERVED); i++)
        if (g_ascii_strcasecmp(name, RESERVED[i]) == 0)
            return true;
    return false;
}
