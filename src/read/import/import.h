// Shaders in the forms in which people find them. Each importer turns a file into tabs of plain
// GLSL, and leaves the author's lines where they are.
#pragma once

#include <jansson.h>

#include "read/pattern.h"
#include "read/tab.h"

typedef struct {
    Arena *arena;
    Log *log;
    const TextFile *file;
    const char *code; // its text without comments
    TabList *tabs;
} Import;

// A tab with no parts as yet, named after the file unless it has a name. Good until the next.
Tab *import_add_tab(const Import *import, const char *name);

// Adds a part to a tab: a file, text that its format takes for granted, or one of scrim's assets.
void import_add_part(const Import *import, Tab *tab, const TextFile *part);
void import_add_text(const Import *import, Tab *tab, const char *text);
void import_add_asset(const Import *import, Tab *tab, const char *name);

void import_add_channel(const Import *import, Tab *tab, Channel channel);

// A copy of a file with its lines rewritten in place.
const TextFile *import_replace(const Import *import, const TextFile *file, const char *pattern,
                               const char *with);

// A string of a JSON object, or "", with a space for each character that could end a comment's line
// or steer a terminal.
const char *import_words(const Import *import, const json_t *object, const char *key);

// Makes the tab draw the six faces of a cube map, by its mainCubemap.
void import_as_cube(const Import *import, Tab *tab);

// Each says whether the file is of its form, and then reads it.
bool is_shadertoy_export(const Import *import);
bool import_shadertoy(const Import *import);
bool is_isf(const Import *import);
bool import_isf(const Import *import);
bool is_twigl(const Import *import);
bool import_twigl(const Import *import);
bool has_vscode_lines(const Import *import);
bool import_vscode(const Import *import);

// Any other shader, with what glslCanvas and glslViewer give it.
bool import_plain(const Import *import);

// An ISF pass's WIDTH or HEIGHT, which may read the numbers among `inputs`; nullptr if malformed.
const Formula *isf_size(Arena *arena, const char *text, GHashTable *inputs);

// Adds an ISF shader's code to the tab, with the vertex shader beside it if it has one.
bool isf_add_stages(const Import *import, Tab *tab);
