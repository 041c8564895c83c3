#include "base/image.h"

#include <string.h>
#include <vips/vips.h>

Image image_new(Arena *arena, int width, int height) {
    return (Image){width, height, arena_alloc(arena, (size_t)width * height * 4)};
}

static void *start_vips(void *) {
    if (VIPS_INIT("scrim"))
        g_error("cannot start libvips: %s", vips_error_buffer());
    // The cache goes by file name, and so would hide a file that has changed.
    vips_cache_set_max(0);
    return nullptr;
}

void image_start() {
    static GOnce once = G_ONCE_INIT;
    g_once(&once, start_vips, nullptr);
}

bool image_fail(Log *log, const char *path) {
    g_autofree char *errors = vips_error_buffer_copy();
    return log_error(log, path ? IN_FILE(path) : NOWHERE, "%.*s", (int)strcspn(errors, "\n"),
                     errors);
}

// Room for a pipeline's images, which are released with the arena.
static VipsImage **pipeline(Arena *arena, int count) {
    image_start();
    return (VipsImage **)vips_object_local_array(arena_own(arena, vips_image_new(), g_object_unref),
                                                 count);
}

bool image_load(Arena *arena, const char *path, int max_side, Image *image, Log *log) {
    enum { FITTED, SRGB, RGBA, STAGES };
    g_autoptr(Arena) scratch = arena_new();
    VipsImage **stage = pipeline(scratch, STAGES);
    if (!g_file_test(path, G_FILE_TEST_IS_REGULAR))
        return log_error(log, IN_FILE(path), "there is no such image file");

    // A source, unlike a file name, is never searched for [options].
    VipsSource *source = arena_own(scratch, vips_source_new_from_file(path), g_object_unref);
    if (!source ||
        vips_thumbnail_source(source, &stage[FITTED], max_side, "size", VIPS_SIZE_DOWN,
                              "option_string", "fail_on=truncated", nullptr) ||
        (vips_image_get_typeof(stage[FITTED], VIPS_META_ICC_NAME)
             ? vips_icc_transform(stage[FITTED], &stage[SRGB], "srgb", "embedded", true, "depth", 8,
                                  nullptr)
             : vips_colourspace(stage[FITTED], &stage[SRGB], VIPS_INTERPRETATION_sRGB, nullptr)) ||
        (vips_image_hasalpha(stage[SRGB]) ? vips_copy(stage[SRGB], &stage[RGBA], nullptr)
                                          : vips_addalpha(stage[SRGB], &stage[RGBA], nullptr)))
        return image_fail(log, path);
    VipsImage *rgba = stage[RGBA];
    if (vips_image_get_bands(rgba) != 4 || vips_image_get_format(rgba) != VIPS_FORMAT_UCHAR)
        return log_error(log, IN_FILE(path), "the image has channels besides colour and alpha");

    size_t size = 0;
    *image = (Image){vips_image_get_width(rgba), vips_image_get_height(rgba),
                     arena_own(arena, vips_image_write_to_memory(rgba, &size), g_free)};
    return image->rgba || image_fail(log, path);
}

static bool is_opaque(Image image) {
    uint8_t alpha = 255;
    for (size_t i = 3; i < image_bytes(image); i += 4)
        alpha &= image.rgba[i];
    return alpha == 255;
}

GBytes *image_encode(Arena *arena, Image straight, const char *format, Log *log) {
    enum { RAW, SRGB, NEEDED, STAGES };
    g_autoptr(Arena) scratch = arena_new();
    VipsImage **stage = pipeline(scratch, STAGES);
    stage[RAW] = vips_image_new_from_memory(straight.rgba, image_bytes(straight), straight.width,
                                            straight.height, 4, VIPS_FORMAT_UCHAR);
    void *bytes = nullptr;
    size_t size = 0;
    if (!stage[RAW] ||
        vips_copy(stage[RAW], &stage[SRGB], "interpretation", VIPS_INTERPRETATION_sRGB, nullptr) ||
        vips_extract_band(stage[SRGB], &stage[NEEDED], 0, "n", is_opaque(straight) ? 3 : 4,
                          nullptr) ||
        vips_image_write_to_buffer(stage[NEEDED], format, &bytes, &size, "strip", true, nullptr)) {
        image_fail(log, nullptr);
        return nullptr;
    }
    return arena_own(arena, g_bytes_new_take(bytes, size), (GDestroyNotify)g_bytes_unref);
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
