// Memory that is freed all at once. An arena belongs to one thread at a time.
#pragma once

#include <glib.h>
#include <stddef.h>

typedef struct Arena Arena;

Arena *arena_new();
void arena_free(Arena *arena);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Arena, arena_free)

// Zeroed and aligned for any standard type; never nullptr.
void *arena_alloc(Arena *arena, size_t size);
void *arena_array(Arena *arena, size_t count, size_t size);
void *arena_copy(Arena *arena, const void *data, size_t size);

#define NEW(arena, type) ((type *)arena_alloc(arena, sizeof(type)))
#define NEW_ARRAY(arena, type, count) ((type *)arena_array(arena, count, sizeof(type)))

// Returns `object`, which the arena will pass to `release` unless it is nullptr.
void *arena_own(Arena *arena, void *object, GDestroyNotify release);

char *arena_string(Arena *arena, const char *text, size_t length);
char *arena_format(Arena *arena, const char *format, ...) G_GNUC_PRINTF(2, 3);
char *arena_take(Arena *arena, char *from_glib);

// GLib containers that the arena frees.
GString *arena_text(Arena *arena);
GHashTable *arena_string_table(Arena *arena);
GHashTable *arena_pointer_table(Arena *arena);
