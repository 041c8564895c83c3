// Rendering to memory, and choosing how to write a file.
#include <math.h>
#include <string.h>

#include "base/limits.h"
#include "compile/shader.h"
#include "compile/stand_in.h"
#include "ir/scene.h"
#include "output/output.h"
#include "render/clip.h"

static ClipWriter write_raw, write_still;

static const Format FORMATS[] = {
    {"rgba", write_raw, .write_moving = write_raw},
    {"png", write_still, .encoding = {IMAGE_PNG, .effort = 3}},
    {"jpg", write_still, .encoding = {IMAGE_JPEG, .quality = 92}},
    {"jpeg", write_still, .encoding = {IMAGE_JPEG, .quality = 92}},
    {"avif", write_still, .encoding = {IMAGE_AVIF, .quality = 75}},
    {"webp", write_still, clip_write_webp, .encoding = {IMAGE_WEBP, .quality = 92}},
    {"mp4", .write_moving = clip_write_video,
     .codec = "-c:v libx264 -crf 18 -preset fast -movflags +faststart -f mp4"},
    {"webm", .write_moving = clip_write_video,
     .codec = "-c:v libvpx-vp9 -crf 26 -b:v 0 -cpu-used 4 -row-mt 1 -f webm"},
};

static const Format *find_format(const char *path, const char *name) {
    if (!name)
        name = strrchr(path, '.') ? strrchr(path, '.') + 1 : "";
    for (size_t i = 0; i < G_N_ELEMENTS(FORMATS); i++) {
        if (g_ascii_strcasecmp(FORMATS[i].name, name) == 0)
            return &FORMATS[i];
    }
    return nullptr;
}

static const char *scene_problem(const ScrimScene *scene) {
    static_assert(LIMIT_PICTURE_SIDE == 16384 && LIMIT_PICTURE_PIXELS == 1 << 27);
    if (MIN(scene->width, scene->height) < 0 ||
        MAX(scene->width, scene->height) > LIMIT_PICTURE_SIDE ||
        scene->width * scene->height > LIMIT_PICTURE_PIXELS)
        return "the size is past the limit of 16384 pixels a side and 134 million in all";
    if (!isfinite(scene->time) || !isfinite(scene->pointer_x + scene->pointer_y))
        return "the time and the pointer must be finite";
    for (const ScrimValue *given = scene->inputs;
         given && given < scene->inputs + scene->input_count; given++) {
        Input input = input_named(given->name);
        if (input == INPUT_PARAMETER || input == INPUT_SIZE || input == INPUT_TIME ||
            given->lanes != INPUTS[input].lanes)
            return "an input is pixel_ratio, scroll_progress or pointer_presence with one number, "
                   "pointer_velocity with two, or iMouse or iDate with four";
    }
    return nullptr;
}

const char *scrim_render_problem(const char *path, const ScrimRenderOptions *options) {
    const Format *format = find_format(path, options->format);
    if (!format)
        return "the format must be png, jpg, webp, avif, mp4, webm or rgba, from the file's "
               "extension or given apart";
    if (!(options->duration >= 0 && options->duration <= 86400))
        return "the duration must be from 0 to 86400 seconds";
    if (!(options->fps >= 0 && options->fps <= 1000))
        return "the frame rate must be from 0 to 1000";
    if (options->duration > 0 && !format->write_moving)
        return "a duration needs the format mp4, webm, webp or rgba";
    if (options->duration == 0 && (!format->write_still || options->loops))
        return "a video or a loop needs a duration";
    return scene_problem(&options->scene);
}

bool scrim_render(ScrimShader *shader, const ScrimScene *scene, uint8_t *rgba, ScrimLog *log) {
    ScrimRenderOptions options = {.scene = scene ? *scene : (ScrimScene){}};
    if (scene_problem(&options.scene))
        return log_error(log, NOWHERE, "%s", scene_problem(&options.scene));
    Clip clip = clip_new(nullptr, shader, &options);
    return clip_draw(&clip, 0, (Image){clip.scene.width, clip.scene.height, rgba}, log);
}

static bool write_raw(const Clip *clip, const Format *, Draft *draft, Log *log) {
    g_autoptr(Arena) arena = arena_new();
    Image image = image_new(arena, clip->scene.width, clip->scene.height);
    for (int frame = 0; frame < clip->frames; frame++) {
        if (!clip_draw(clip, frame, image, log) ||
            !draft_write(draft, image.rgba, image_bytes(image), log))
            return false;
    }
    return true;
}

static bool write_still(const Clip *clip, const Format *format, Draft *draft, Log *log) {
    g_autoptr(Arena) arena = arena_new();
    GBytes *bytes = clip_encode(arena, clip, 0, format->encoding, log);
    return bytes &&
           draft_write(draft, g_bytes_get_data(bytes, nullptr), g_bytes_get_size(bytes), log);
}

bool scrim_render_file(ScrimShader *shader, const char *path, const ScrimRenderOptions *options,
                       ScrimLog *log) {
    ScrimRenderOptions chosen = options ? *options : (ScrimRenderOptions){};
    if (scrim_render_problem(path, &chosen))
        return log_error(log, IN_FILE(path), "%s", scrim_render_problem(path, &chosen));

    g_autoptr(Arena) arena = arena_new();
    const Format *format = find_format(path, chosen.format);
    ClipWriter *write = chosen.duration > 0 ? format->write_moving : format->write_still;
    if (!chosen.scene.width && !chosen.scene.height)
        stand_in_size(shader->graph, &chosen.scene.width, &chosen.scene.height);
    Clip clip = clip_new(arena, shader, &chosen);
    Draft *draft = draft_open(arena, path, log);
    if (!draft || !draft->temporary)
        return draft && write(&clip, format, draft, log) && draft_close(draft, log);

    const char *name = arena_take(arena, g_path_get_basename(path));
    Claim claim = {.folder = arena_take(arena, g_path_get_dirname(path)),
                   .sources = (const char *[]){shader->path, nullptr},
                   .name = name,
                   .force = chosen.force};
    Output output = {.arena = arena};
    OutputFile *file = output_add(&output, name, nullptr, 0);
    if (!destination_check(destination_open(arena, claim), &output, log) ||
        !write(&clip, format, draft, log))
        return false;
    file->draft = draft;
    return output_write(&output, claim, log);
}
