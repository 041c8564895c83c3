// Turning a folder of photos into a curved gallery.
#pragma once

#include "log.h"

typedef enum { SCRIM_ORDER_NAME, SCRIM_ORDER_DATE, SCRIM_ORDER_CAPTIONS } ScrimGalleryOrder;

typedef struct {
    const char *folder;    // default: "gallery"
    const char *title;     // of index.html; default: the photo folder's name
    const char *captions;  // default: captions.csv, .tsv or .txt among the photos, if there is one
    const char *url;       // of the folder, as embed.html refers to it; default: the folder's name
    const char *hugo_site; // install into this Hugo site instead of a folder
    const char *name;      // in the Hugo site; default: from the photo folder's name
    ScrimGalleryOrder order;
    bool reverse;
    const char *const *settings; // "KEY=VALUE", ended by NULL; later builds keep them
    bool force;                  // replace files that scrim cannot prove are its own, unedited
} ScrimGalleryOptions;

// A damaged photo or a refused link is logged and left out. The rest is built, and the result is
// false. Progress counts photos, once as they are read and again as they are converted.
// libvips is held to one thread for each photo while this runs.
SCRIM_API bool scrim_gallery(const char *photos, const ScrimGalleryOptions *options, ScrimLog *log);
