#include "render/clip.h"

#include <math.h>
#include <string.h>

#include "compile/shader.h"
#include "render/playback.h"

constexpr int DEFAULT_WIDTH = 1280;
constexpr int DEFAULT_HEIGHT = 720;
constexpr int DEFAULT_FPS = 30;

Clip clip_new(Arena *arena, ScrimShader *shader, const ScrimRenderOptions *options) {
    Clip clip = {.shader = shader, .scene = options->scene};
    clip.scene.width = clip.scene.width ? clip.scene.width : DEFAULT_WIDTH;
    clip.scene.height = clip.scene.height ? clip.scene.height : DEFAULT_HEIGHT;
    clip.fps = options->fps > 0 ? options->fps : DEFAULT_FPS;
    clip.frames = (int)fmax(1, round(options->duration * clip.fps));
    if (options->loops) {
        clip.blended_frames = clip.frames / 2;
        clip.spare = image_new(arena, clip.scene.width, clip.scene.height);
    }
    return clip;
}

static bool draw_premultiplied(const Clip *clip, int frame, Image image, Log *log) {
    g_autofree Setting *inputs = g_new0(Setting, clip->scene.input_count);
    for (size_t i = 0; i < clip->scene.input_count; i++) {
        inputs[i].name = INPUTS[input_named(clip->scene.inputs[i].name)].name;
        memcpy(inputs[i].value, clip->scene.inputs[i].value, sizeof inputs[i].value);
    }
    Scene scene = {
        .width = image.width,
        .height = image.height,
        .time = clip->scene.time + frame / clip->fps,
        .has_pointer = clip->scene.has_pointer,
        .pointer = {(float)clip->scene.pointer_x, (float)clip->scene.pointer_y},
        .is_dark = clip->scene.is_dark,
        .settings = inputs,
        .setting_count = (int)clip->scene.input_count,
    };
    return playback_draw(clip->shader, frame >= clip->frames, &scene, image.rgba, log);
}

bool clip_draw(const Clip *clip, int frame, Image image, Log *log) {
    if (!draw_premultiplied(clip, frame, image, log))
        return false;

    // A loop opens on the frame that would follow its last, and eases from there to its own.
    if (frame < clip->blended_frames) {
        if (!draw_premultiplied(clip, clip->frames + frame, clip->spare, log))
            return false;
        int own = (int)lround(128 - 128 * cos(G_PI * frame / clip->blended_frames));
        for (size_t i = 0; i < image_bytes(image); i++)
            image.rgba[i] = (image.rgba[i] * own + clip->spare.rgba[i] * (256 - own) + 128) / 256;
    }
    if (!graph_main_pass(clip->shader->graph)->program->is_opaque)
        image_unpremultiply(image);
    if (clip->frames > 1)
        log_progress(log, frame + 1, clip->frames);
    return true;
}

GBytes *clip_encode(Arena *arena, const Clip *clip, int frame, Encoding encoding, Log *log) {
    Image image = image_new(arena, clip->scene.width, clip->scene.height);
    return clip_draw(clip, frame, image, log) ? image_encode(arena, image, encoding, log) : nullptr;
}
