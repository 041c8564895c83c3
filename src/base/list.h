// A growable array in an arena. A zeroed list is empty; pushing may move the items.
#pragma once

#include "base/arena.h"

#define LIST(type)           \
    struct {                 \
        type *items;         \
        int count, capacity; \
    }

#define PUSH(arena, list, ...)                                                                 \
    do {                                                                                       \
        typeof(*(list).items) pushed = (__VA_ARGS__);                                          \
        (list).items =                                                                         \
            list_reserve(arena, (list).items, sizeof(pushed), (list).count, &(list).capacity); \
        (list).items[(list).count++] = pushed;                                                 \
    } while (0)

// Points `item` at each item in turn.
#define EACH(item, list)                                                                         \
    for (typeof(&*(list).items) item = (list).items; item && item < (list).items + (list).count; \
         item++)

// The items, with room for one more.
void *list_reserve(Arena *arena, void *items, size_t item_size, int count, int *capacity);
