#include "base/arena.h"

#include <stdckdint.h>
#include <stdint.h>
#include <string.h>

#include "base/list.h"

// Under ASan every allocation is its own, so that an overrun is caught.
#ifdef __SANITIZE_ADDRESS__
constexpr int CHUNK_BYTES = 0;
#else
constexpr int CHUNK_BYTES = 64 << 10;
#endif

typedef struct {
    void *object;
    GDestroyNotify release;
} Owned;

struct Arena {
    char *free_space;
    size_t free_bytes;
    GArray *owned;
};

Arena *arena_new() {
    Arena *arena = g_new0(Arena, 1);
    arena->owned = g_array_new(false, false, sizeof(Owned));
    return arena;
}

// Newest first, so that an object can still use the memory it was made from.
void arena_free(Arena *arena) {
    if (!arena)
        return;
    for (guint i = arena->owned->len; i-- > 0;) {
        Owned owned = g_array_index(arena->owned, Owned, i);
        owned.release(owned.object);
    }
    g_array_unref(arena->owned);
    g_free(arena);
}

void *arena_own(Arena *arena, void *object, GDestroyNotify release) {
    Owned owned = {object, release};
    if (object)
        g_array_append_val(arena->owned, owned);
    return object;
}

void *arena_alloc(Arena *arena, size_t size) {
    size = MAX(size, 1);
    if (size > CHUNK_BYTES / 4)
        return arena_own(arena, g_malloc0(size), g_free);

    size = (size + alignof(max_align_t) - 1) & -alignof(max_align_t);
    if (size > arena->free_bytes) {
        // Chunks start small, since many arenas hold only a few things.
        arena->free_bytes = MAX(size, MIN(CHUNK_BYTES, (size_t)512 << MIN(arena->owned->len, 16)));
        arena->free_space = arena_own(arena, g_malloc0(arena->free_bytes), g_free);
    }
    arena->free_space += size;
    arena->free_bytes -= size;
    return arena->free_space - size;
}

// A size that overflows, as 32 bits can, is more than any memory rather than a small one.
void *arena_array(Arena *arena, size_t count, size_t size) {
    size_t bytes = 0;
    return arena_alloc(arena, ckd_mul(&bytes, count, size) ? SIZE_MAX : bytes);
}

void *arena_copy(Arena *arena, const void *data, size_t size) {
    void *copy = arena_alloc(arena, size);
    return size ? memcpy(copy, data, size) : copy;
}

char *arena_string(Arena *arena, const char *text, size_t length) {
    return memcpy(arena_alloc(arena, length + 1), text, length);
}

char *arena_take(Arena *arena, char *from_glib) {
    return arena_own(arena, from_glib, g_free);
}

char *arena_format(Arena *arena, const char *format, ...) {
    va_list args;
    va_start(args, format);
    char *text = g_strdup_vprintf(format, args);
    va_end(args);
    return arena_take(arena, text);
}

static void release_text(void *text) {
    g_string_free(text, true);
}

GString *arena_text(Arena *arena) {
    return arena_own(arena, g_string_new(""), release_text);
}

GHashTable *arena_string_table(Arena *arena) {
    GHashTable *table = g_hash_table_new(g_str_hash, g_str_equal);
    return arena_own(arena, table, (GDestroyNotify)g_hash_table_unref);
}

GHashTable *arena_pointer_table(Arena *arena) {
    return arena_own(arena, g_hash_table_new(nullptr, nullptr), (GDestroyNotify)g_hash_table_unref);
}

void *list_reserve(Arena *arena, void *items, size_t item_size, int count, int *capacity) {
    if (count < *capacity)
        return items;
    *capacity = MAX(4, 2 * count);
    void *larger = arena_array(arena, *capacity, item_size);
    return count ? memcpy(larger, items, count * item_size) : larger;
}
