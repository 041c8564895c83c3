// A term is one way in which an operation can bring something into the picture: a side of a
// comparison, the rise of a step, an operand of a maximum, the peak of an exponential. Without it
// the operation rests at another value. It is active wherever the operation does not.
#pragma once

#include "ir/ir.h"

typedef struct {
    Node *node;
    Node *rest;  // what the node's value is without the term; for a switch, the case's constant
    int operand; // if not -1, the term is also gone when that operand is `far`
    double far;
    bool is_bookkeeping; // it only passes on what other terms bring in, so it need not be seen
} Term;

typedef struct {
    Program *program; // a copy, which the caller may change
    LIST(Term) list;
} Terms;

// The same program always gives the same list.
Terms terms_find(Arena *arena, const Program *program);
