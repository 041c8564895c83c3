// A shader over time, frame by frame.
#pragma once

#include "base/image.h"
#include "output/draft.h"
#include "scrim/render.h"

typedef struct {
    ScrimShader *shader;
    ScrimScene scene; // of frame 0, with its size given
    int frames;
    double fps;
    int blended_frames; // at the start of a loop
    Image spare;        // for those
} Clip;

// Fills in the defaults of the options.
Clip clip_new(Arena *arena, ScrimShader *shader, const ScrimRenderOptions *options);

// Draws with straight alpha, and reports progress.
bool clip_draw(const Clip *clip, int frame, Image image, Log *log);

// The frame as an image file, which the arena owns.
GBytes *clip_encode(Arena *arena, const Clip *clip, int frame, Encoding encoding, Log *log);

typedef struct Format Format;
typedef bool ClipWriter(const Clip *clip, const Format *format, Draft *draft, Log *log);

struct Format {
    const char *name;
    ClipWriter *write_still, *write_moving;
    Encoding encoding; // of an image
    const char *codec; // ffmpeg's options, for a video
};

ClipWriter clip_write_webp, clip_write_video;
