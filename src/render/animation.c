// Animated WebP. libvips takes the frames as one tall image, and asks for it strip by strip.
#include <math.h>
#include <string.h>
#include <vips/vips.h>

#include "render/clip.h"

typedef struct {
    const Clip *clip;
    Log *log;
    GMutex lock;
    // Even and odd frames: strips that are made together may lie in two of them.
    Image images[2];
    int frames[2];
} Reel;

static int copy_rows(VipsRegion *region, void *, void *user, void *, gboolean *) {
    Reel *reel = user;
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&reel->lock);
    VipsRect area = region->valid;
    for (int y = area.top; y < area.top + area.height; y++) {
        int frame = y / reel->clip->scene.height, slot = frame % 2;
        Image image = reel->images[slot];
        if (log_first_error(reel->log) ||
            (reel->frames[slot] != frame && !clip_draw(reel->clip, frame, image, reel->log)))
            return -1;
        reel->frames[slot] = frame;
        size_t start = (size_t)(y % image.height) * image.width + area.left;
        memcpy(VIPS_REGION_ADDR(region, area.left, y), image.rgba + start * 4,
               (size_t)area.width * 4);
    }
    return 0;
}

// Whole milliseconds that add up to the right time at every frame.
static void set_delays(Arena *arena, VipsImage *tall, const Clip *clip) {
    int *delays = NEW_ARRAY(arena, int, clip->frames);
    for (int frame = 0; frame < clip->frames; frame++)
        delays[frame] =
            (int)(round((frame + 1) * 1000 / clip->fps) - round(frame * 1000 / clip->fps));
    vips_image_set_array_int(tall, "delay", delays, clip->frames);
}

bool clip_write_webp(const Clip *clip, const char *settings, Draft *draft, Log *log) {
    int width = clip->scene.width, height = clip->scene.height;
    if (clip->frames > VIPS_MAX_COORD / height)
        return log_error(log, IN_FILE(draft->path),
                         "WebP holds at most %d frames of this size; try mp4 or webm",
                         VIPS_MAX_COORD / height);

    image_start();
    g_autoptr(Arena) arena = arena_new();
    Reel reel = {.clip = clip,
                 .log = log,
                 .images = {image_new(arena, width, height), image_new(arena, width, height)},
                 .frames = {-1, -1}};
    VipsImage *tall = arena_own(arena, vips_image_new(), g_object_unref);
    vips_image_init_fields(tall, width, height * clip->frames, 4, VIPS_FORMAT_UCHAR,
                           VIPS_CODING_NONE, VIPS_INTERPRETATION_sRGB, 1, 1);
    vips_image_set_int(tall, VIPS_META_PAGE_HEIGHT, height);
    set_delays(arena, tall, clip);

    g_autofree void *bytes = nullptr;
    size_t size = 0;
    g_mutex_init(&reel.lock);
    bool failed = vips_image_pipelinev(tall, VIPS_DEMAND_STYLE_FATSTRIP, nullptr) ||
                  vips_image_generate(tall, nullptr, copy_rows, nullptr, &reel, nullptr) ||
                  vips_image_write_to_buffer(tall, settings, &bytes, &size, "strip", true, nullptr);
    g_mutex_clear(&reel.lock);
    if (failed)
        return !log_first_error(log) && image_fail(log, draft->path);
    return draft_write(draft, bytes, size, log);
}
