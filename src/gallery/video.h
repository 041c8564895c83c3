// Videos, through the ffmpeg program.
#pragma once

#include "gallery/metadata/metadata.h"

// Fails only if ffmpeg cannot be run.
Failure video_inspect(Arena *arena, const char *path, Metadata *metadata);

// Paths to write to. None gets any of the video's metadata.
typedef struct {
    const char *whole;  // H.264 with its sound
    const char *clip;   // its start, smaller and silent
    const char *poster; // its first frame, as PNG
} VideoFiles;

Failure video_convert(Arena *arena, const char *path, VideoFiles files);
