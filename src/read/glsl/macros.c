// Rewrites the macros that browsers take and glslang's preprocessor does not. Lines stay in place.
#include "read/glsl/unit.h"

static GHashTable *one_argument_macros(Arena *arena, const char *text) {
    // Pasting would join the filler to a word, so macros that paste are left out.
    g_autoptr(GRegex) definition = g_regex_new(
        "#[ \t]*define[ \t]+(\\w+)\\([ \t]*\\w+[ \t]*\\)(?!.*##)", G_REGEX_RAW, 0, nullptr);
    g_autoptr(GMatchInfo) match = nullptr;
    GHashTable *macros = arena_string_table(arena);
    for (g_regex_match(definition, text, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, nullptr))
        g_hash_table_add(macros, arena_take(arena, g_match_info_fetch(match, 1)));
    return macros;
}

static gboolean fill_call(const GMatchInfo *match, GString *out, void *macros) {
    g_autofree char *call = g_match_info_fetch(match, 0), *name = g_match_info_fetch(match, 1);
    g_string_append(out, call);
    if (name && g_hash_table_contains(macros, name))
        g_string_append(out, NOTHING " ");
    return false;
}

// glslang takes `M()` for a call with no argument rather than an empty one, and so `M(word)` where
// the word turns out empty. It also needs a space in `#define DOWN-1`.
const char *mend_macros(Arena *arena, const char *text) {
    g_autoptr(GRegex) call =
        g_regex_new("#[ \t]*define[ \t]+\\w++|\\b(\\w++)\\s*+\\((?=\\s*+\\w*+\\s*+\\))",
                    G_REGEX_RAW, 0, nullptr);
    text = text_replace(arena, text, "#[ \t]*define[ \t]+\\w++(?=[^\\s(\\\\])", "\\0 ");
    return arena_take(arena, g_regex_replace_eval(call, text, -1, 0, 0, fill_call,
                                                  one_argument_macros(arena, text), nullptr));
}
