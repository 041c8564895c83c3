#include "gallery/video.h"

#include <string.h>

#include "base/list.h"

// A playlist under a video's name could otherwise bring in any file or address.
#define INPUT "-nostdin -hide_banner -format_whitelist mov,matroska -protocol_whitelist file -i"

// Square pixels, even sides, and a short side of at most SIDE.
#define FIT(side)                                                                         \
    "-map 0:V:0 -map_metadata -1 -map_chapters -1 -fflags +bitexact -vf scale=iw*sar:ih," \
    "scale='max(2,2*trunc(iw*min(1," #side "/min(iw,ih))/2))':-2,setsar=1"
#define H264 "-c:v libx264 -preset veryfast -pix_fmt yuv420p -movflags +faststart -f mp4"

typedef LIST(const char *) Words;

// Adds the options, and then the file that they are for.
static void add_file(Arena *arena, Words *words, const char *options, const char *path) {
    g_auto(GStrv) each = g_strsplit(options, " ", -1);
    for (char **word = each; *word; word++)
        PUSH(arena, *words, arena_format(arena, "%s", *word));
    PUSH(arena, *words, arena_format(arena, "file:%s", path));
}

static Failure run(Arena *arena, Words words, bool *is_done, const char **said) {
    PUSH(arena, words, nullptr);
    HostProgram *ffmpeg = nullptr;
    Failure failure = host_start_program(arena, words.items, &ffmpeg);
    *is_done = !failure && host_finish_program(ffmpeg, said);
    return failure;
}

// Given no output, ffmpeg describes its input. Apple's date is local, as those of photos are.
Failure video_inspect(Arena *arena, const char *path, Metadata *metadata) {
    static const struct {
        const char *key;
        Field field;
    } KEYS[] = {
        {"com.apple.quicktime.creationdate", FIELD_TAKEN},
        {"creation_time", FIELD_TAKEN},
        {"com.apple.quicktime.title", FIELD_TITLE},
        {"title", FIELD_TITLE},
        {"com.apple.quicktime.description", FIELD_DESCRIPTION},
    };
    Words words = {};
    add_file(arena, &words, "ffmpeg " INPUT, path);
    const char *said = nullptr;
    Failure failure = run(arena, words, &(bool){}, &said);
    for (size_t i = 0; i < G_N_ELEMENTS(KEYS) && !failure; i++) {
        const char *line = strstr(said, arena_format(arena, "\n    %-16s: ", KEYS[i].key));
        const char *value = line ? strchr(line, ':') + 1 : "";
        metadata_offer(metadata, KEYS[i].field, value, strcspn(value, "\n"));
    }
    return failure;
}

Failure video_convert(Arena *arena, const char *path, VideoFiles files) {
    Words words = {};
    add_file(arena, &words, "ffmpeg -v error -xerror -y " INPUT, path);
    add_file(arena, &words, FIT(1080) " -map 0:a:0? -c:a aac -crf 23 " H264, files.whole);
    add_file(arena, &words, FIT(720) " -t 15 -fpsmax 30 -crf 27 " H264, files.clip);
    add_file(arena, &words, FIT(1080) " -frames:v 1 -c:v png -update 1 -f image2", files.poster);
    bool is_done = false;
    const char *said = nullptr;
    Failure failure = run(arena, words, &is_done, &said);
    // ffmpeg reports a full disk at the file's end, and then exits as if all were well.
    if (failure || (is_done && !*said))
        return failure;
    // A line may begin "[decoder @ address] ".
    const char *line = arena_string(arena, said, strcspn(said, "\r\n"));
    const char *cause = *line == '[' ? strstr(line, "] ") : nullptr;
    return arena_format(arena, "ffmpeg failed: %s", cause ? cause + 2 : line);
}
