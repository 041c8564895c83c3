// What a texture holds, and how it is sampled.
#pragma once

#include "ir/ir.h"
#include "read/source.h"

// Reads SOURCE [mipmap|linear|nearest] [repeat|clamp|mirror] [flip]. A path counts from `beside`,
// or from the working folder. `flip` turns an image over from what the language usually has.
void texture_parse(Program *program, Node *node, const char *text, const TextFile *beside);

// Whether a pass draws it: any pass, or another tab of its own file.
bool texture_holds_shader(const Texture *texture);
bool texture_holds_tab(const Texture *texture);

// Gives every other texture its image. One that nobody named gets a stand-in, and a note says so.
// `loaded` gathers the textures of all passes, so that an image which they share is loaded once.
bool textures_load(Program *program, NodeList *loaded, Search *search, Log *log);
