// Writing a graph as an x86-64 function.
#pragma once

#include "cpu/generate/graph.h"

// Appends the code of a StretchKernel, for AVX-512 or else AVX2.
void x86_write(GByteArray *code, const Graph *graph, bool is_wide);
