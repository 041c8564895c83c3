// Sine hashes, which magnify the last digits of `sin` and so differ from one GPU to the next.
#pragma once

#include "ir/ir.h"

// Replaces them with an integer hash, if a GPU's error in them would change the picture.
void replace_sine_hashes(Program *program, Log *log);
