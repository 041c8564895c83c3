#include "output/template.h"

#include <stdlib.h>
#include <string.h>

#include "base/assets.h"

// The slot whose key stands at `text`, before closing braces.
static const Slot *slot_at(const char *text, const Slot *slots, size_t count) {
    for (const Slot *slot = slots; slot < slots + count; slot++) {
        if (g_str_has_prefix(text, slot->key) && g_str_has_prefix(text + strlen(slot->key), "}}"))
            return slot;
    }
    return nullptr;
}

static char *valid_text(Arena *arena, const char *bytes) {
    return arena_take(arena, g_utf8_make_valid(bytes, -1));
}

char *template_fill(Arena *arena, const char *asset, const Slot *slots, size_t count) {
    const char *c = asset_text(asset);
    GString *filled = arena_text(arena);
    while (c && *c) {
        bool opens = c[0] == '{' && c[1] == '{', is_raw = opens && c[2] == '&';
        const Slot *slot = opens ? slot_at(c + 2 + is_raw, slots, count) : nullptr;
        if (!slot) {
            g_string_append_c(filled, *c++);
            continue;
        }
        g_string_append(
            filled,
            is_raw ? slot->value
                   : arena_take(arena, g_markup_escape_text(valid_text(arena, slot->value), -1)));
        c += strlen("{{}}") + is_raw + strlen(slot->key);
    }
    return filled->str;
}

// Applies each {from, to} in turn, and then breaks up what would end or derail a script element.
static char *replace_all(Arena *arena, const char *text, const Slot *pairs, size_t count) {
    GString *result = g_string_append(arena_text(arena), valid_text(arena, text));
    for (size_t i = 0; i < count; i++)
        g_string_replace(result, pairs[i].key, pairs[i].value, 0);
    g_string_replace(result, "</", "<\\/", 0);
    g_string_replace(result, "<!--", "<\\u0021--", 0);
    return result->str;
}

char *escape_comment(Arena *arena, const char *text) {
    static const Slot PAIRS[] = {{"*/", "* /"}};
    return replace_all(arena, text, PAIRS, G_N_ELEMENTS(PAIRS));
}

char *escape_url(Arena *arena, const char *text) {
    return arena_take(arena, g_uri_escape_string(text, nullptr, false));
}

char *escape_json_as(Arena *arena, json_t *value, size_t flags) {
    char *text =
        arena_own(arena, json_dumps(value, JSON_ENCODE_ANY | JSON_ENSURE_ASCII | flags), free);
    json_decref(value);
    return replace_all(arena, text, nullptr, 0);
}

// Seven digits, since the numbers are floats and mostly typed by people.
char *escape_json(Arena *arena, json_t *value) {
    return escape_json_as(arena, value, JSON_REAL_PRECISION(7));
}
