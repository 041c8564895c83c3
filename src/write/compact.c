#include "write/compact.h"

#include <string.h>

static bool is_word(char c) {
    return g_ascii_isalnum(c) || c == '_';
}

// Whether two tokens would read as another if they touched.
static bool would_merge(char left, char right) {
    return (is_word(left) && (is_word(right) || right == '.')) ||
           (left == right && strchr("+-&|<>", left)) || (left == '/' && right == '*') ||
           (left == '>' && right == '=');
}

// 0.5 becomes .5, and 2.0 becomes 2. Returns the end of the number.
static const char *append_number(GString *text, const char *start) {
    const char *end = start;
    while (is_word(*end) || *end == '.')
        end++;
    if (end - start > 2 && end[-2] == '.' && end[-1] == '0')
        g_string_append_len(text, start, end - start - 1);
    else if (start[0] == '0' && start[1] == '.' && end - start > 2)
        g_string_append_len(text, start + 1, end - start - 1);
    else
        g_string_append_len(text, start, end - start);
    return end;
}

const char *compact_text(Arena *arena, const char *text) {
    GString *compact = arena_text(arena);
    char last = '\0';
    for (const char *at = text; *at;) {
        const char *token = at + strspn(at, " \n");
        if (token[0] == '/' && token[1] == '/') {
            at = token + strcspn(token, "\n");
            continue;
        }
        if (!*token)
            break;
        bool is_apart = token > at;
        if (is_apart && last && would_merge(last, *token))
            g_string_append_c(compact, ' ');
        if (g_ascii_isdigit(*token) && (is_apart || !is_word(last))) {
            at = append_number(compact, token);
        } else {
            g_string_append_c(compact, *token);
            at = token + 1;
        }
        last = at[-1];
    }
    return compact->str;
}
