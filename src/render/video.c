// MP4 and WebM, through the ffmpeg program.
#include "render/clip.h"

// 4:2:0 needs even sides. Blending over black is what premultiplying does. Shaders draw sRGB, and
// players would guess otherwise, so the frames are tagged: ffmpeg takes the tags from them.
#define FILTERS                                                                     \
    "premultiply=inplace=1,scale=ceil(iw/2)*2:ceil(ih/2)*2:out_color_matrix=bt709," \
    "format=yuv420p,"                                                               \
    "setparams=range=tv:colorspace=bt709:color_primaries=bt709:color_trc=iec61966-2-1"

static const char *const *ffmpeg_command(Arena *arena, const Clip *clip, const char *codec,
                                         const Draft *draft) {
    char fps[G_ASCII_DTOSTR_BUF_SIZE];
    g_autofree char *target = g_shell_quote(arena_format(arena, "file:%s", draft->temporary));
    const char *line = arena_format(
        arena,
        "ffmpeg -v error -xerror -y -f rawvideo -pix_fmt rgba -s %dx%d -framerate %s -i pipe:0 "
        "-vf " FILTERS " -fflags +bitexact %s %s",
        clip->scene.width, clip->scene.height, g_ascii_dtostr(fps, sizeof fps, clip->fps), codec,
        target);
    char **words = nullptr;
    g_shell_parse_argv(line, nullptr, &words, nullptr);
    return arena_own(arena, words, (GDestroyNotify)g_strfreev);
}

// False only when drawing fails: if ffmpeg stops listening, it says why itself.
static bool send_frames(Arena *arena, const Clip *clip, HostProgram *ffmpeg, Log *log) {
    Image image = image_new(arena, clip->scene.width, clip->scene.height);
    for (int frame = 0; frame < clip->frames; frame++) {
        if (!clip_draw(clip, frame, image, log))
            return false;
        if (!host_feed_program(ffmpeg, image.rgba, image_bytes(image)))
            break;
    }
    return true;
}

bool clip_write_video(const Clip *clip, const Format *format, Draft *draft, Log *log) {
    if (!draft->temporary)
        return log_error(log, IN_FILE(draft->path),
                         "a video needs a file; the format rgba streams");

    g_autoptr(Arena) arena = arena_new();
    HostProgram *ffmpeg = nullptr;
    Failure failure =
        host_start_program(arena, ffmpeg_command(arena, clip, format->codec, draft), &ffmpeg);
    if (failure)
        return log_error(log, IN_FILE(draft->path), "MP4 and WebM need the ffmpeg program: %s",
                         failure);

    bool is_drawn = send_frames(arena, clip, ffmpeg, log);
    const char *errors = nullptr;
    // ffmpeg reports a full disk at the file's end, and then exits as if all were well.
    if ((host_finish_program(ffmpeg, &errors) && !*errors) || !is_drawn)
        return is_drawn;
    if (!*errors)
        errors = "it was stopped before it had finished";
    return log_error(log, IN_FILE(draft->path), "ffmpeg failed: %s",
                     g_strstrip(g_strdelimit(arena_format(arena, "%s", errors), "\r\n", ' ')));
}
