// Finding the photos and videos in a folder and its subfolders.
#pragma once

#include "gallery/photo.h"

typedef struct {
    Photos photos;        // in no order
    const char *captions; // the captions file, which is looked for if this starts as nullptr
} Scan;

// Passes over system litter, the folder `output`, and the images of any gallery built earlier.
// False if there are no photos, or if some could not be listed.
bool scan_folder(Arena *arena, const char *folder, const char *output, Scan *scan, Log *log);
