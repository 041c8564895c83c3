// Makes a shader draw the same picture on every device; docs/portability.md says how.
#pragma once

#include "ir/ir.h"

// Gives undefined operations a meaning wherever their operands may be out of bounds, and replaces
// sine hashes that the picture depends on, with a note. Textures must be loaded. False after an
// error.
bool make_portable(Program *program, Log *log);
