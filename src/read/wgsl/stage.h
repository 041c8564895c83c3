// What the fragment and vertex stages share: the attributes of their inputs and outputs.
#pragma once

#include "read/wgsl/reader.h"

// The name in @builtin, or nullptr; the number in @location, or -1.
const Token *wgsl_builtin_name(Reader *reader, const Attributes *attributes);
double wgsl_location(Reader *reader, const Attributes *attributes);

// The member of a struct at that location and of that type, or -1.
int wgsl_member_at(Reader *reader, const Type *whole, double location, const Type *type);

// What the vertex stage gives for its first triangle, which is stretched to cover the canvas.
typedef struct Triangle Triangle;

// nullptr when the corners cannot be known before the shader runs.
const Triangle *wgsl_run_vertex(Reader *reader, Symbol *vertex);

// A fragment input at this pixel, or nullptr if the vertex stage has no such output.
Node *wgsl_interpolate(Reader *reader, const Triangle *triangle, const Declaration *input,
                       const Type *type);
