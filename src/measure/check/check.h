// What visitors would see of a program, found by drawing samples of it. The same program always
// gets the same samples, and their number is bounded by its cost. False or nullptr after an error.
#pragma once

#include "ir/ir.h"
#include "scrim/check.h"

// `as_written` is the program before it was made portable, which may be `program` itself. `text`
// is a colour with straight alpha, or nullptr.
const ScrimReport *check_program(Arena *arena, const Program *program, const Program *as_written,
                                 const float *text, ScrimThemes themes, Log *log);

// Two parts of that report alone.
bool program_flashes(const Program *program, bool *flashes, Log *log);
bool worst_contrast(const Program *program, const float text[4], bool is_dark,
                    ScrimContrast *contrast, Log *log);
