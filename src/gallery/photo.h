// One photo or video on its way from the user's folder to the page.
#pragma once

#include "gallery/rendition.h"

typedef struct {
    // From the folder.
    const char *path;
    const char *name;  // the path from the photo folder, in UTF-8
    const char *order; // sorts with strcmp
    FileStatus status;
    bool is_video;

    // From its header, and then the captions.
    const char *title, *link, *alt;
    const char *taken;  // the digits of its date and time
    const char *rights; // the XMP that its images carry, or nullptr
    int caption_line;   // or 0
    Size size;
    bool is_animated;
    size_t memory; // that converting it takes

    Failure failure;
    Rendition rendition; // its stem is empty until the files exist
} Photo;

typedef LIST(Photo) Photos;
