// One photo on its way from the user's folder to the page.
#pragma once

#include "base/list.h"
#include "base/log.h"

// The folder of images beside gallery.js. Its name is unlikely to be one of the user's.
#define IMAGES_FOLDER "gallery-images"

constexpr int MOST_SIZES = 3;

typedef struct {
    int width, height;
} Size;

// The files made from a photo: STEM-WIDTH.EXTENSION for each size, and STEM.js (see disk.js).
typedef struct {
    char stem[64]; // ends in a digest of the picture, so a name always means the same bytes
    Size size;     // of the photo, upright
    bool has_alpha;
} Rendition;

typedef struct {
    const char *path;
    const char *name;  // the path from the photo folder, in UTF-8
    const char *stamp; // changes whenever the file does
    const char *order; // sorts with strcmp
    const char *title, *link, *alt;
    size_t memory;       // that converting it takes
    Rendition rendition; // its stem is empty until the files exist
} Photo;

typedef LIST(Photo) Photos;

// The sizes to make, largest first, and how many there are. None is larger than the photo.
int rendition_sizes(const Rendition *rendition, Size sizes[MOST_SIZES]);

const char *rendition_image(Arena *arena, const Rendition *rendition, Size size);
const char *rendition_disk_copy(Arena *arena, const Rendition *rendition);
