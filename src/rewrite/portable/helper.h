// Functions that the portability passes add to a program, once for each list of argument types.
#pragma once

#include "ir/build.h"

typedef struct {
    const char *name;
    const char *arguments[3];
    Node *(*build)(Builder *builder, Node *const *arguments); // returns the result
} Helper;

// `made` is a table of strings that remembers the program's helpers.
Node *call_helper(Builder *builder, GHashTable *made, const Helper *helper, Node *const *args,
                  int count);

// A number of the same kind as a value.
static inline Node *scalar_like(Builder *builder, const Node *value, double number) {
    return ir_filled(builder->program, type_scalar(value->type->scalar), number);
}
