// The gallery's text files: its script, its stylesheet and its markup.
#pragma once

#include "gallery/photo.h"

const char *page_script(Arena *arena);
const char *page_stylesheet(Arena *arena);

// The <ul> of cards. `base` goes before each image's path as it is, and may be a Go template's
// action: the users' text holds no braces.
const char *page_cards(Arena *arena, Photos photos, const char *base);

// A whole page, and the lines to paste into another page that reaches the files at `url`.
const char *page_index(Arena *arena, Photos photos, const char *title);
const char *page_embed(Arena *arena, Photos photos, const char *url);
