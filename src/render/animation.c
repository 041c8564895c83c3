// Animated WebP. Each frame is encoded as a still, and its chunks are framed as the container's
// specification says (RFC 9649). So only the compressed frames are ever held together.
#include <math.h>
#include <string.h>

#include "render/clip.h"

constexpr int FILE_HEADER_BYTES = 12;
constexpr int CHUNK_HEADER_BYTES = 8;
constexpr int HAS_ANIMATION = 0x02;
constexpr int HAS_ALPHA = 0x10;
constexpr int DOES_NOT_BLEND = 0x02;
constexpr size_t LARGEST_FILE = 1 << 30;

static void put_number(GString *file, uint32_t number, int bytes) {
    for (int i = 0; i < bytes; i++)
        g_string_append_c(file, (char)(number >> 8 * i));
}

// Returns where the chunk's contents start, for end_chunk.
static size_t begin_chunk(GString *file, const char *tag) {
    put_number(g_string_append(file, tag), 0, 4);
    return file->len;
}

static void end_chunk(GString *file, size_t start) {
    uint32_t size = GUINT32_TO_LE(file->len - start);
    memcpy(file->str + start - sizeof size, &size, sizeof size);
}

static void put_size(GString *file, const Clip *clip) {
    put_number(file, clip->scene.width - 1, 3);
    put_number(file, clip->scene.height - 1, 3);
}

// Whole milliseconds that add up to the right time at every frame.
static uint32_t delay_after(const Clip *clip, int frame) {
    double delay = round((frame + 1) * 1000.0 / clip->fps) - round(frame * 1000.0 / clip->fps);
    return (uint32_t)fmin(delay, 0xffffff);
}

// Of a still's chunks, only those with its alpha and its colours go in a frame.
static void put_picture(GString *file, GBytes *still) {
    size_t size = 0;
    const char *bytes = g_bytes_get_data(still, &size);
    for (size_t at = FILE_HEADER_BYTES, length; at + CHUNK_HEADER_BYTES <= size; at += length) {
        uint32_t contents = 0;
        memcpy(&contents, bytes + at + 4, sizeof contents);
        length = CHUNK_HEADER_BYTES + ((GUINT32_FROM_LE(contents) + 1) & ~1u);
        if (!strncmp(bytes + at, "ALPH", 4) || !strncmp(bytes + at, "VP8 ", 4))
            g_string_append_len(file, bytes + at, (gssize)length);
    }
}

static bool put_frame(GString *file, const Clip *clip, int frame, Encoding encoding, Log *log) {
    g_autoptr(Arena) arena = arena_new();
    GBytes *still = clip_encode(arena, clip, frame, encoding, log);
    if (!still)
        return false;
    size_t chunk = begin_chunk(file, "ANMF");
    put_number(file, 0, 3); // left
    put_number(file, 0, 3); // top
    put_size(file, clip);
    put_number(file, delay_after(clip, frame), 3);
    put_number(file, DOES_NOT_BLEND, 1);
    put_picture(file, still);
    end_chunk(file, chunk);
    return true;
}

bool clip_write_webp(const Clip *clip, const Format *format, Draft *draft, Log *log) {
    g_autoptr(GString) file = g_string_new("");
    size_t whole = begin_chunk(file, "RIFF");
    g_string_append(file, "WEBP");

    size_t chunk = begin_chunk(file, "VP8X");
    put_number(file, HAS_ANIMATION | HAS_ALPHA, 4);
    put_size(file, clip);
    end_chunk(file, chunk);
    chunk = begin_chunk(file, "ANIM");
    put_number(file, 0, 4); // a clear background
    put_number(file, 0, 2); // loops without end
    end_chunk(file, chunk);

    for (int frame = 0; frame < clip->frames; frame++) {
        if (!put_frame(file, clip, frame, format->encoding, log))
            return false;
        if (file->len > LARGEST_FILE)
            return log_error(log, IN_FILE(draft->path),
                             "the WebP would be larger than the limit of 1 GiB; try mp4 or webm");
    }
    end_chunk(file, whole);
    return draft_write(draft, file->str, file->len, log);
}
