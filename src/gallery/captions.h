// The captions file: a row for each photo, with its title, link and alt text.
#pragma once

#include "gallery/photo.h"

typedef enum {
    CAPTIONS_UNREADABLE,
    CAPTIONS_LINK_REFUSED, // all else was applied
    CAPTIONS_APPLIED,
} CaptionsResult;

CaptionsResult captions_apply(Arena *arena, const TextFile *file, Photos photos, Log *log);
