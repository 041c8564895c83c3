// The textures that a page fills from the element's children: `picture` and `shape`.
#pragma once

#include "ir/ir.h"

// The distance that a shape holds everywhere when there is none.
constexpr float NO_SHAPE_DISTANCE = 10'000;

// Takes `optional` or `hide`, if the word is one of them.
bool role_take_option(Texture *texture, const char *word);

// Gives a texture the role that its name stands for, unless its comment has named an image.
void role_assign(Node *node);

// Leaves the texture empty, and loads the stand-in that a setting has named.
bool role_load(Arena *arena, Texture *texture, Log *log);
