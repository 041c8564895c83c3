// Wires a plan's programs to the layers that they draw and read.
#pragma once

#include "measure/tune/passes.h"

// The last is the plan's own program, which needs no wiring.
typedef enum { STAGE_BAKE, STAGE_COARSE, STAGE_MARK, STAGE_FILL, STAGE_WHOLE, STAGE_COUNT } Stage;

// A stage's last parameter: the rule's step and tolerance, and one over the coarse layer's size.
#define STAGE_RULE "plan rule"

// The program that a stage starts from, or nullptr when the plan has no such stage.
const Program *stage_source(const Passes *passes, Stage stage);

// Changes a copy of that, already turned to the origin that it will be drawn from, into the stage.
// One that reads a layer gains a last texture: the coarse layer, or for a fill the baked if any.
void stage_wire(Program *program, const Passes *passes, Stage stage);

// Whether the layer that a stage draws holds floats rather than bytes.
bool stage_draws_floats(const Passes *passes, Stage stage);
