#include "gallery/photo.h"

#include <math.h>

int rendition_sizes(const Rendition *rendition, Size sizes[MOST_SIZES]) {
    // Cards share a height, so the short side sets the sharpness. Panoramas are held in by the
    // long.
    static const int SHORT_SIDES[MOST_SIZES] = {1440, 960, 480};
    const double LONGEST_SHAPE = 3, WORTHWHILE_STEP = 0.85;

    Size whole = rendition->size;
    double side =
        fmax(MIN(whole.width, whole.height), MAX(whole.width, whole.height) / LONGEST_SHAPE);
    int count = 0;
    for (int i = 0; i < MOST_SIZES; i++) {
        double scale = fmin(SHORT_SIDES[i] / side, 1);
        Size size = {MAX(1, (int)lround(whole.width * scale)),
                     MAX(1, (int)lround(whole.height * scale))};
        if (count == 0 || size.width < sizes[count - 1].width * WORTHWHILE_STEP)
            sizes[count++] = size;
    }
    return count;
}

const char *rendition_image(Arena *arena, const Rendition *rendition, Size size) {
    return arena_format(arena, "%s-%d.%s", rendition->stem, size.width,
                        rendition->has_alpha ? "webp" : "jpg");
}

const char *rendition_disk_copy(Arena *arena, const Rendition *rendition) {
    return arena_format(arena, "%s.js", rendition->stem);
}
