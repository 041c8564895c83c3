// Images that scrim makes itself, which a texture names by a word such as `noise`.
#pragma once

#include "base/image.h"

bool stock_exists(const char *name);

// Its texels lie the same way for either order of rows, since shaders count on where they are.
Image stock_image(Arena *arena, const char *name, bool bottom_up);

// What an input that scrim holds still stands for, such as "the keyboard"; or nullptr.
const char *stock_idle_input(const char *name);
