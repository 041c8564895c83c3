// Installing into a Hugo site, with no edit to its theme.
#pragma once

#include "output/output.h"

// The site's folders, relative to its root, as its configuration names them.
typedef struct {
    const char *root;
    const char *static_folder; // scrim's files go in its "scrim" folder
    const char *shortcodes_folder;
} HugoSite;

// False, after an error, when `root` is not a Hugo site.
bool hugo_open(Arena *arena, const char *root, HugoSite *site, Log *log);

// Writes the files of the effect `name`, and the `scrim` shortcode.
bool hugo_install(const Output *effect, Claim claim, Log *log);
