// The spine of a program: the statements that every pixel runs exactly once, and which of them each
// needs. It can be cut at any of its values, into a head that finds them and a tail that uses them.
#pragma once

#include "measure/rules/cost.h"

constexpr int ON_POSITION = 1;
constexpr int ON_MOTION = 2; // motion is the time and the pointer

typedef struct {
    Node *node;
    LIST(int) needs; // earlier links
    double cost;
    bool writes;             // to a variable, so its value alone cannot stand in for it
    unsigned reads, depends; // ON_ flags: its own, and with those of all that it needs
} Link;

typedef struct {
    Program *program;
    LIST(Link) links; // the last returns the colour
} Spine;

// nullptr for a program that may leave early, or that is too long to search.
const Spine *spine_new(Arena *arena, const Program *program, Budget *budget);

// Floats in the link's value, or 0 if it cannot be cut there.
int link_lanes(const Link *link);

// Up to four floats of the spine's values. A layer holds (value - offset) / range for each.
typedef struct {
    int links[4], count;
    float offsets[4], ranges[4];
} Cut;

Program *spine_head(Arena *arena, const Spine *spine, const Cut *cut);

// It reads the head's result from FILL_INPUT, and so takes the offsets if that is never set.
Program *spine_tail(Arena *arena, const Spine *spine, const Cut *cut);
