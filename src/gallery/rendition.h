// The files that are made from a photo.
#pragma once

#include "base/list.h"
#include "base/log.h"
#include "host/photo.h"

// The folder of images beside gallery.js. Its name is unlikely to be one of the user's.
#define IMAGES_FOLDER "gallery-images"

constexpr int MOST_SIZES = 3;
constexpr int DIGEST_LENGTH = 10;

typedef LIST(const char *) Names;

typedef enum { KIND_JPEG, KIND_WEBP, KIND_VIDEO } Kind;

// STEM-WIDTH.EXTENSION for each size, and STEM.js (see disk.js). A video's are of its first frame,
// and it also has STEM.mp4, a short silent STEM-clip.mp4 for its card, and STEM-clip.js.
typedef struct {
    char stem[64]; // ends in a digest of the picture, so that a cache never shows a stale one
    Size size;     // of the photo, upright
    Kind kind;
} Rendition;

// The sizes to make, largest first, and how many there are. None is larger than the photo.
int rendition_sizes(const Rendition *rendition, Size sizes[MOST_SIZES]);

// One of the sizes, for browsers that cannot choose and for pages opened from disk.
static inline int rendition_middle(int count) {
    return MAX(count - 2, 0);
}

const char *rendition_image(Arena *arena, const Rendition *rendition, Size size);
const char *rendition_file(Arena *arena, const Rendition *rendition, const char *ending);
Names rendition_files(Arena *arena, const Rendition *rendition, bool has_disk_copies);

// A rendition's sizes are each bound by a short side and a long one.
typedef struct {
    int shorter, longer;
} Bound;
int sizes_within(Size whole, const Bound bounds[MOST_SIZES], Size sizes[MOST_SIZES]);
