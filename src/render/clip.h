// A shader over time, frame by frame.
#pragma once

#include "base/draft.h"
#include "base/image.h"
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

// The ways to write a clip. `settings` are the encoder's.
bool clip_write_raw(const Clip *clip, const char *settings, Draft *draft, Log *log);
bool clip_write_still(const Clip *clip, const char *settings, Draft *draft, Log *log);
bool clip_write_webp(const Clip *clip, const char *settings, Draft *draft, Log *log);
bool clip_write_video(const Clip *clip, const char *settings, Draft *draft, Log *log);
