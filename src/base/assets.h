// Files embedded at build time: web/, effects/, the .wgsl and .glsl files under src/, and the
// bundles that cmake/assets.cmake makes.
#pragma once

#include <stddef.h>

typedef struct {
    const char *path; // from the project's root, such as "web/size.js"
    const char *text;
    size_t size;
} Asset;

// Each folder is sorted by path. The last asset has none.
extern const Asset ASSETS[];

// nullptr when there is no such asset.
const char *asset_text(const char *path);
