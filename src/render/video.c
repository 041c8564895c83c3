// MP4 and WebM, through the ffmpeg program.
#include <errno.h>
#include <gio/gio.h>
#include <string.h>
#include <sys/socket.h>

#include "render/clip.h"

static char **ffmpeg_command(Arena *arena, const Clip *clip, const char *settings,
                             const Draft *draft) {
    // 4:2:0 needs even sides. Blending over black is what premultiplying does.
    char fps[G_ASCII_DTOSTR_BUF_SIZE];
    g_autofree char *target = g_shell_quote(arena_format(arena, "file:%s", draft->temporary));
    const char *line = arena_format(
        arena,
        "ffmpeg -v error -y -f rawvideo -pix_fmt rgba -s %dx%d -framerate %s -i pipe:0 "
        "-vf premultiply=inplace=1,scale=ceil(iw/2)*2:ceil(ih/2)*2:out_color_matrix=bt709 -fflags "
        "+bitexact %s %s",
        clip->scene.width, clip->scene.height, g_ascii_dtostr(fps, sizeof fps, clip->fps), settings,
        target);
    char **words = nullptr;
    g_shell_parse_argv(line, nullptr, &words, nullptr);
    return arena_own(arena, words, (GDestroyNotify)g_strfreev);
}

// False only when drawing fails: if ffmpeg stops listening, it says why itself.
static bool send_frames(Arena *arena, const Clip *clip, GSocket *socket, Log *log) {
    g_autoptr(GSocketConnection) connection = g_socket_connection_factory_create_connection(socket);
    GOutputStream *stream = g_io_stream_get_output_stream(G_IO_STREAM(connection));
    Image image = image_new(arena, clip->scene.width, clip->scene.height);
    for (int frame = 0; frame < clip->frames; frame++) {
        if (!clip_draw(clip, frame, image, log))
            return false;
        if (!g_output_stream_write_all(stream, image.rgba, image_bytes(image), nullptr, nullptr,
                                       nullptr))
            break;
    }
    return true;
}

bool clip_write_video(const Clip *clip, const char *settings, Draft *draft, Log *log) {
    if (!draft->temporary)
        return log_error(log, IN_FILE(draft->path),
                         "a video needs a file; the format rgba streams");

    // A socket, because writing to a broken pipe would kill the program that calls us.
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM, 0, ends) != 0)
        return log_error(log, NOWHERE, "cannot connect to ffmpeg: %s", g_strerror(errno));
    g_autoptr(GSocket) socket = g_socket_new_from_fd(ends[0], nullptr);
    GSubprocessLauncher *launcher = g_subprocess_launcher_new(G_SUBPROCESS_FLAGS_STDERR_PIPE);
    g_subprocess_launcher_take_stdin_fd(launcher, ends[1]);

    g_autoptr(Arena) arena = arena_new();
    g_autoptr(GError) error = nullptr;
    g_autoptr(GSubprocess) ffmpeg = g_subprocess_launcher_spawnv(
        launcher, (const char **)ffmpeg_command(arena, clip, settings, draft), &error);
    g_object_unref(launcher);
    if (!ffmpeg)
        return log_error(log, IN_FILE(draft->path), "MP4 and WebM need the ffmpeg program: %s",
                         error->message);

    bool is_drawn = send_frames(arena, clip, socket, log);
    g_socket_close(socket, nullptr);
    g_autofree char *complaint = nullptr;
    g_subprocess_communicate_utf8(ffmpeg, nullptr, nullptr, nullptr, &complaint, nullptr);
    if (is_drawn && !g_subprocess_get_successful(ffmpeg))
        return log_error(log, IN_FILE(draft->path), "ffmpeg failed: %s",
                         complaint ? g_strstrip(g_strdelimit(complaint, "\n", ' ')) : "");
    return is_drawn;
}
