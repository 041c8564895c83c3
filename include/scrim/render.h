// Drawing a shader on the CPU: every pixel.
#pragma once

#include <stdint.h>

#include "shader.h"

typedef struct {
    const char *name;
    int lanes;
    float value[4];
} ScrimValue;

typedef struct {
    int width, height; // default: 1280 by 720
    double time;       // in seconds
    bool has_pointer;
    double pointer_x, pointer_y; // in pixels from the top left
    bool is_dark;
    // Inputs as the shader is to read them, such as pixel_ratio, iMouse, iDate or scroll_progress.
    const ScrimValue *inputs;
    size_t input_count;
} ScrimScene;

typedef struct {
    ScrimScene scene;   // of the first frame
    const char *format; // png, jpg, webp, avif, mp4, webm or rgba; default: the path's extension
    double duration;    // in seconds; default: one frame
    double fps;         // default: 30
    bool loops;         // blend the frames after the end into the start, so that no seam shows
    bool force; // replace a file that scrim did not render from this source, or that was edited
} ScrimRenderOptions;

// Fills width * height * 4 bytes: sRGB with straight alpha, rows from the top.
SCRIM_API bool scrim_render(ScrimShader *shader, const ScrimScene *scene, uint8_t *rgba,
                            ScrimLog *log);

// Why the options cannot be rendered to the path, or NULL if they can.
SCRIM_API const char *scrim_render_problem(const char *path, const ScrimRenderOptions *options);

// Writes a picture, a video or raw frames. The path "-" is standard output. With the setting
// "picture=FILE", the default size has that photo's shape.
SCRIM_API bool scrim_render_file(ScrimShader *shader, const char *path,
                                 const ScrimRenderOptions *options, ScrimLog *log);
