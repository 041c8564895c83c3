// Fills the HTML, CSS and JavaScript templates of web/, so that users' text stays text.
#pragma once

#include <jansson.h>

#include "base/arena.h"

typedef struct {
    const char *key, *value;
} Slot;

// Replaces each {{key}} with its value escaped for HTML text and quoted attributes, and each
// {{&key}} with its value as it is. Other braces stay, and values are never scanned.
// TEMPLATE(arena, "web/page.html", {"title", title}, {"body", html})
char *template_fill(Arena *arena, const char *asset, const Slot *slots, size_t count);
#define TEMPLATE(arena, asset, ...) \
    template_fill(arena, asset, (Slot[]){__VA_ARGS__}, sizeof((Slot[]){__VA_ARGS__}) / sizeof(Slot))

// Text as the inside of a /* comment */ and as a URL's path segment; and a JSON value, which this
// releases, as JavaScript. None can end a script element.
char *escape_comment(Arena *arena, const char *text);
char *escape_url(Arena *arena, const char *text);
char *escape_json(Arena *arena, json_t *value);
char *escape_json_as(Arena *arena, json_t *value, size_t flags); // those of json_dumps
