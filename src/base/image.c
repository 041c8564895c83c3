#include "base/image.h"

Image image_new(Arena *arena, int width, int height) {
    return (Image){width, height, arena_array(arena, height, (size_t)width * 4)};
}

bool image_load(Arena *arena, const char *path, int max_side, Image *image, Log *log) {
    Failure failure = host_status(path).kind == FILE_REGULAR
                          ? host_decode_image(arena, path, max_side, image)
                          : "there is no such image file";
    return !failure || log_error(log, IN_FILE(path), "%s", failure);
}

static bool is_opaque(Image image) {
    uint8_t alpha = 255;
    for (size_t i = 3; i < image_bytes(image); i += 4)
        alpha &= image.rgba[i];
    return alpha == 255;
}

GBytes *image_encode(Arena *arena, Image straight, Encoding encoding, Log *log) {
    Bytes file = {};
    Failure failure = host_encode_image(arena, straight, !is_opaque(straight), encoding, &file);
    if (failure) {
        log_error(log, NOWHERE, "%s", failure);
        return nullptr;
    }
    return arena_own(arena, g_bytes_new_static(file.data, file.size),
                     (GDestroyNotify)g_bytes_unref);
}

void image_unpremultiply(Image image) {
    if (is_opaque(image))
        return;
    for (uint8_t *pixel = image.rgba; pixel < image.rgba + image_bytes(image); pixel += 4) {
        int alpha = pixel[3];
        for (int channel = 0; channel < 3; channel++)
            pixel[channel] = alpha ? MIN(255, (pixel[channel] * 255 + alpha / 2) / alpha) : 0;
    }
}
