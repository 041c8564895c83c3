#include "read/pattern.h"

#include <limits.h>

static GRegex *compile(const char *pattern) {
    return g_regex_new(pattern, G_REGEX_MULTILINE | G_REGEX_RAW, 0, nullptr);
}

bool text_has(const char *text, const char *pattern) {
    g_autoptr(GRegex) regex = compile(pattern);
    return g_regex_match(regex, text, 0, nullptr);
}

static MatchList first_matches(Arena *arena, const char *text, const char *pattern, int most) {
    g_autoptr(GRegex) regex = compile(pattern);
    g_autoptr(GMatchInfo) found = nullptr;
    MatchList matches = {};
    int line = 1, counted = 0;
    for (g_regex_match(regex, text, 0, &found); g_match_info_matches(found) && matches.count < most;
         g_match_info_next(found, nullptr)) {
        int start;
        g_match_info_fetch_pos(found, 0, &start, nullptr);
        for (; counted < start; counted++)
            line += text[counted] == '\n';
        Match match = {.line = line};
        for (int i = 0; i < MOST_GROUPS; i++) {
            const char *group = arena_take(arena, g_match_info_fetch(found, i));
            match.groups[i] = group ? group : "";
        }
        PUSH(arena, matches, match);
    }
    return matches;
}

MatchList text_matches(Arena *arena, const char *text, const char *pattern) {
    return first_matches(arena, text, pattern, INT_MAX);
}

const char *text_find(Arena *arena, const char *text, const char *pattern, int group) {
    MatchList first = first_matches(arena, text, pattern, 1);
    return first.count ? first.items[0].groups[group] : nullptr;
}

const char *text_replace(Arena *arena, const char *text, const char *pattern, const char *with) {
    g_autoptr(GRegex) regex = compile(pattern);
    const char *replaced = arena_take(arena, g_regex_replace(regex, text, -1, 0, with, 0, nullptr));
    return replaced ? replaced : text; // PCRE2 gives up on some very long lines
}
