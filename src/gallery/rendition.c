#include "gallery/rendition.h"

#include <math.h>

int sizes_within(Size whole, const Bound bounds[MOST_SIZES], Size sizes[MOST_SIZES]) {
    const double WORTHWHILE_STEP = 0.85;
    double shorter = MIN(whole.width, whole.height), longer = MAX(whole.width, whole.height);
    int count = 0;
    for (int i = 0; i < MOST_SIZES; i++) {
        double scale = fmin(fmin(bounds[i].shorter / shorter, bounds[i].longer / longer), 1);
        Size size = {MAX(1, (int)lround(whole.width * scale)),
                     MAX(1, (int)lround(whole.height * scale))};
        if (count == 0 || size.width < sizes[count - 1].width * WORTHWHILE_STEP)
            sizes[count++] = size;
    }
    return count;
}

int rendition_sizes(const Rendition *rendition, Size sizes[MOST_SIZES]) {
    // For the lightbox on a large screen, and for a card on a sharp screen and on a plain one.
    // WebP allows no side over 16,383.
    static const Bound BOUNDS[MOST_SIZES] = {{2000, 16000}, {960, 4096}, {480, 2048}};
    return sizes_within(rendition->size, BOUNDS, sizes);
}

const char *rendition_image(Arena *arena, const Rendition *rendition, Size size) {
    return arena_format(arena, "%s-%d.%s", rendition->stem, size.width,
                        rendition->kind == KIND_WEBP ? "webp" : "jpg");
}

const char *rendition_file(Arena *arena, const Rendition *rendition, const char *ending) {
    return arena_format(arena, "%s%s", rendition->stem, ending);
}

Names rendition_files(Arena *arena, const Rendition *rendition, bool has_disk_copies) {
    Names files = {};
    Size sizes[MOST_SIZES];
    for (int i = 0, count = rendition_sizes(rendition, sizes); i < count; i++)
        PUSH(arena, files, rendition_image(arena, rendition, sizes[i]));
    if (has_disk_copies)
        PUSH(arena, files, rendition_file(arena, rendition, ".js"));
    if (rendition->kind != KIND_VIDEO)
        return files;
    PUSH(arena, files, rendition_file(arena, rendition, ".mp4"));
    PUSH(arena, files, rendition_file(arena, rendition, "-clip.mp4"));
    if (has_disk_copies)
        PUSH(arena, files, rendition_file(arena, rendition, "-clip.js"));
    return files;
}
