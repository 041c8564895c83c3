// The tuner's entry.
#include "measure/tune/plan.h"

bool plan_span(const Uniform *parameter, float *low, float *high) {
    bool is_unit = parameter->is_color || parameter->declared == TYPE_BOOL;
    *low = is_unit ? 0 : parameter->low;
    *high = is_unit ? 1 : parameter->high;
    return is_unit || parameter->has_range;
}

const Plan *plan_tune(Arena *arena, const Program *program, G_GNUC_UNUSED Log *log) {
    Plan *plan = NEW(arena, Plan);
    *plan = (Plan){.program = program, .saving = 1, .summary = "every pixel, at the full rate"};
    return plan;
}
