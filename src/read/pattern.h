// Regular expressions on source text. ^ and $ match at each line, and \h is a space or a tab.
#pragma once

#include "base/list.h"

constexpr int MOST_GROUPS = 6;

typedef struct {
    const char *groups[MOST_GROUPS]; // the whole match first; "" for one that took no part
    int line;                        // where it starts, from 1
} Match;

typedef LIST(Match) MatchList;

bool text_has(const char *text, const char *pattern);
MatchList text_matches(Arena *arena, const char *text, const char *pattern);

// A group of the first match, or nullptr.
const char *text_find(Arena *arena, const char *text, const char *pattern, int group);

const char *text_replace(Arena *arena, const char *text, const char *pattern, const char *with);
