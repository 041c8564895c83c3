// An upper bound on how much muting one term can change the colour, over many pixels and scenes.
#pragma once

#include "ir/scene.h"

typedef struct Influence Influence;

// The program and `muted` are as probe_by_muting left them. If it is too large to follow, every
// bound is infinite.
Influence *influence_new(Arena *arena, const Program *program, const Node *muted, int term);

// Over that part of the picture, in all scenes whose uniforms lie between those of these two, which
// have one size.
double influence_within(Influence *influence, const Scene *one, const Scene *other, Rect area);

// The work done since it was last asked for, making it included. Bounding one operation is 1.
int influence_take_work(Influence *influence);
