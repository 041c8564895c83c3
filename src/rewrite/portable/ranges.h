// Bounds on every value of a program, over all pixels, times and settings.
#pragma once

#include "rewrite/portable/interval.h"

typedef struct Ranges Ranges;

Ranges *ranges_find(Arena *arena, const Program *program);

// One number of a value; a scalar stands for every lane. Nothing is known of a newer node.
Interval range_of_lane(const Ranges *ranges, const Node *value, int lane);

// All of its numbers together.
Interval range_of(const Ranges *ranges, const Node *value);

// Whether each of its numbers has only one value.
bool range_is_fixed(const Ranges *ranges, const Node *value);

// Whether two values are sure to be equal, by being computed alike.
bool ranges_show_equal(const Ranges *ranges, Node *one, Node *other);

// For a load that can only see one store, the value that was stored; otherwise the node itself.
Node *ranges_source(const Ranges *ranges, Node *value);
