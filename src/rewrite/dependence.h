// A program's dependence graph: the statements that every pixel runs exactly once, and which of
// them each needs. It can be cut at any of their values; see slice.h.
#pragma once

#include "ir/ir.h"

// What a value changes with. Motion is the time and all that a visitor does.
enum { ON_POSITION = 1, ON_MOTION = 2 };

typedef struct {
    Node *node;
    LIST(int) needs;         // earlier statements
    bool writes;             // to a variable, so its value alone cannot stand in for it
    unsigned reads, depends; // ON_ flags: its own, and with those of all that it needs
} Statement;

typedef struct {
    Program *program;           // a copy, with calls opened so as to have more statements
    LIST(Statement) statements; // the last returns the colour
} Dependences;

// nullptr for a program that may leave early, or that is too long to search.
const Dependences *dependences_new(Arena *arena, const Program *original);

// Floats in the statement's value, or 0 if it cannot be cut there.
int statement_lanes(const Statement *statement);

// From the cost of each node of the dependences' program, that of each statement with its calls.
double *statement_costs(Arena *arena, const Dependences *dependences, const double *node_costs);
