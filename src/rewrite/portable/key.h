// Turns the argument of a sine hash into an integer that is the same on every GPU.
#pragma once

#include <stdint.h>

#include "rewrite/portable/helper.h"
#include "rewrite/portable/ranges.h"

typedef struct {
    Arena *arena;
    Program *program;
    const Ranges *ranges;
    GHashTable *helpers; // see call_helper
    GHashTable *passed;  // a function's argument, to the one that brings its key, or to itself
} Keys;

// `count` unsigned lanes: each the key of that lane of `value`, times its odd salt. Zero has
// the key zero, as its sine is zero.
Node *make_key(Keys *keys, Builder *builder, Node *value, const uint32_t *salts, int count);

uint32_t float_bits(double number);
