// Files embedded at build time: web/, effects/, and the .wgsl and .glsl files under src/.
#pragma once

#include <stddef.h>

typedef struct {
    const char *path; // from the project's root, such as "web/size.js"
    const char *text;
    size_t size;
} Asset;

// Sorted by path, and ended by an asset with none.
extern const Asset ASSETS[];

// NULL when there is no such asset.
const char *asset_text(const char *path);
