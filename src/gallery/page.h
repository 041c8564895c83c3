// The gallery's text files: its script, its stylesheet and its markup.
#pragma once

#include "gallery/photo.h"
#include "gallery/settings.h"

const char *page_script(Arena *arena);
const char *page_stylesheet(Arena *arena);

// disk.js, which takes the cards with those hashes out of pages that still have them.
const char *page_disk_script(Arena *arena, Names removed);

// Text for an element or a quoted attribute, which Hugo's templates leave alone too.
const char *page_text(Arena *arena, const char *text);

// The <ul> of cards. `base` goes before each image's path as it is, and may be a Go template's
// action: the users' text holds no braces.
const char *page_cards(Arena *arena, Photos photos, const char *base);

// A whole page, and the lines to paste into another page that reaches the files at `url`.
const char *page_index(Arena *arena, Photos photos, Attributes settings, const char *title);
const char *page_embed(Arena *arena, Photos photos, Attributes settings, const char *url);

// A Hugo partial that returns the settings.
const char *page_hugo_settings(Arena *arena, Attributes settings);
