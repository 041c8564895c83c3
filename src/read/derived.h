// Built-in functions that both languages have and shaders rarely use, made of simpler operations.
// They take scalars or vectors, as in the languages.
#pragma once

#include "ir/build.h"

// Each returns the fraction. The whole part is a float, and the exponent an int.
Node *derive_modf(Builder *builder, Node *x, Node **whole);
Node *derive_frexp(Builder *builder, Node *x, Node **exponent);
Node *derive_ldexp(Builder *builder, Node *x, Node *exponent);

// `offset` and `count` are scalars of either integer kind, and are clamped as WGSL says.
Node *derive_extract_bits(Builder *builder, Node *value, Node *offset, Node *count);
Node *derive_insert_bits(Builder *builder, Node *value, Node *bits, Node *offset, Node *count);

typedef enum { PACK_UNORM, PACK_SNORM, PACK_UINT, PACK_INT } Packing;

// Two lanes take 16 bits each of a uint, and four take 8. Integers are cut to fit, not clamped.
Node *derive_pack(Builder *builder, Node *vector, Packing packing);
Node *derive_unpack(Builder *builder, Node *packed, int lanes, Packing packing);
