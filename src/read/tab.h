// What a shader file holds: the shaders that it draws in turn, of which the last is its picture.
// Most files hold one. A Shadertoy export holds one for each buffer, and an ISF file for each pass.
#pragma once

#include "frame/formula.h"
#include "read/read.h"

// What a texture that has no comment of its own holds. "(NAME)" is another tab of the file.
typedef struct {
    const char *texture;
    const char *value; // as a comment would say it
    Location where;
} Channel;

typedef struct {
    const char *name;
    const TextFile *file; // the author's code, which messages name
    TextList parts;       // all of its text: that, and what its format takes for granted
    LIST(Channel) channels;
    const char *notice; // in place of the leading comment
    Alpha alpha;        // unless the dialect says otherwise

    // Its target.
    const Formula *width, *height; // or nullptr for the picture's; of one face, for a cube
    int bits;                      // of each number, or 0 for the default
    int repeats;                   // draws in a step after the first
    bool keeps_discarded;          // a discarded pixel stays as it was, rather than turning to zero
    TextureKind kind;
} Tab;

typedef LIST(Tab) TabList;

// Reads a file in any of the formats that scrim takes.
bool tabs_read(Arena *arena, const TextFile *file, TabList *tabs, Log *log);

// The tab's width (0) or height (1) where it has no formula.
const Formula *picture_side(Arena *arena, int lane);

// Reads the line "// pass: size 1/4, bits 16, repeat 20, keep", if the file has one.
bool tab_read_pass_line(Arena *arena, Tab *tab, Log *log);
