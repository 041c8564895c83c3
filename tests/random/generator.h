// Random valid programs, which every correct implementation draws alike.
//
// Floats are multiples of 1/8 from -4 to 4, and are brought back there before they can need more
// than 24 bits. So all arithmetic that steers a branch is exact, and goes into a checksum that
// fills red and green. Operations that round (sin, pow, division) only add to blue.
#pragma once

#include "ir/build.h"

// The same seed gives the same program.
Program *random_program(Arena *arena, guint32 seed);

// The rest is shared by the generator's own files.
typedef struct {
    Function *function;
    int work;
} Callee;

typedef struct {
    GRand *random;
    Program *program;
    Builder builder;
    LIST(const Type *) types;
    NodeList scope; // values and places that may be used here
    LIST(Callee) callees;
    Function *function;
    Node *checksum, *tint;
    int turns, work; // how often the code being made runs, and a bound on the function's calls
} Generator;

static inline int random_below(Generator *generator, int count) {
    return g_rand_int_range(generator->random, 0, count);
}

static inline bool one_in(Generator *generator, int count) {
    return random_below(generator, count) == 0;
}

#define RANDOM_ITEM(generator, list) ((list).items[random_below(generator, (list).count)])

Node *random_constant(Generator *generator, const Type *type);
Node *random_value(Generator *generator, const Type *type, int depth);
Node *random_part(Generator *generator, Node *whole, int depth);                // perhaps the whole
Node *random_call(Generator *generator, const Type *result_or_null, int depth); // or nullptr
Node *random_rounded(Generator *generator); // one float, from an operation that rounds
