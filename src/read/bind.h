// Gives the author's uniforms their meaning, by name: an input, a parameter or a texture.
#pragma once

#include "ir/build.h"

// The parameter that stands for `picture_size` until a pass has been given a size of its own.
#define PICTURE_SIZE "picture size"

typedef struct Binding Binding;

// Whether a uniform of this name and type is an input, whatever its comment says.
bool bind_is_input(const char *name, const Type *type);

// Declares a uniform of any type but a texture, used or not, in the order of the source. A
// parameter takes its default from the comment on the line at `where`, or else from `initial`
// (a constant, or nullptr). nullptr after an error.
const Binding *bind_uniform(Program *program, const char *name, const Type *type, Node *initial,
                            Location where, Log *log);

// The uniform's value, in the declared type. Call it at each use.
Node *bind_value(Builder *builder, const Binding *binding);

// Declares a texture, with the image, filter and wrap that the comment at `where` names.
Node *bind_texture(Program *program, const char *name, Location where, Log *log);

// Once all are declared: NAMEResolution, if it has no default, is the size of the texture NAME.
void bind_texture_sizes(Program *program);

// A varying: the position from 0 to 1 across the canvas, then 0 and 1 in any further lanes.
Node *bind_varying(Builder *builder, int lanes);
