// Image files, through libvips.
#include "host/native/vips.h"

// Upright and no larger than asked. A source, unlike a file name, is never searched for [options].
static VipsImage *load_fitted(Arena *arena, const char *path, int max_side) {
    VipsSource *source = libvips_own(arena, VIPS(source_new_from_file)(path));
    VipsImage **fitted = libvips_stage(arena);
    if (!source || VIPS(thumbnail_source)(source, fitted, max_side, "size", VIPS_SIZE_DOWN,
                                          "option_string", "fail_on=truncated", nullptr))
        return nullptr;
    return *fitted;
}

static VipsImage *as_rgba(Arena *arena, VipsImage *image) {
    VipsImage **srgb = libvips_stage(arena), **rgba = libvips_stage(arena);
    if (VIPS(image_get_typeof)(image, VIPS_META_ICC_NAME)
            ? VIPS(icc_transform)(image, srgb, "srgb", "embedded", true, "depth", 8, nullptr)
            : VIPS(colourspace)(image, srgb, VIPS_INTERPRETATION_sRGB, nullptr))
        return nullptr;
    if (VIPS(image_hasalpha)(*srgb))
        return *srgb;
    return VIPS(addalpha)(*srgb, rgba, nullptr) ? nullptr : *rgba;
}

Failure host_decode_image(Arena *arena, const char *path, int max_side, Image *image) {
    if (libvips_load())
        return libvips_load();
    g_autoptr(Arena) scratch = arena_new();
    VipsImage *fitted = load_fitted(scratch, path, max_side);
    VipsImage *rgba = fitted ? as_rgba(scratch, fitted) : nullptr;
    if (!rgba)
        return libvips_failure(arena);
    if (rgba->Bands != 4 || rgba->BandFmt != VIPS_FORMAT_UCHAR)
        return "the image has channels besides colour and alpha";

    *image = (Image){rgba->Xsize, rgba->Ysize,
                     arena_own(arena, VIPS(image_write_to_memory)(rgba, nullptr), g_free)};
    return image->rgba ? nullptr : libvips_failure(arena);
}

// A suffix with libvips' options, such as ".webp[strip,Q=90]".
static const char *saver(Arena *arena, Encoding encoding) {
    static const char *const STARTS[] = {[IMAGE_PNG] = ".png[strip,filter=up",
                                         [IMAGE_JPEG] = ".jpg[strip",
                                         [IMAGE_WEBP] = ".webp[strip",
                                         [IMAGE_AVIF] = ".avif[strip"};
    bool is_png = encoding.format == IMAGE_PNG;
    GString *text = g_string_append(arena_text(arena), STARTS[encoding.format]);
    if (encoding.quality)
        g_string_append_printf(text, ",Q=%d", encoding.quality);
    else if (!is_png)
        g_string_append(text, ",lossless");
    if (encoding.effort)
        g_string_append_printf(text, ",%s=%d", is_png ? "compression" : "effort", encoding.effort);
    return g_string_append_c(text, ']')->str;
}

Failure host_encode_image(Arena *arena, Image straight, bool has_alpha, Encoding encoding,
                          Bytes *bytes) {
    if (libvips_load())
        return libvips_load();
    g_autoptr(Arena) scratch = arena_new();
    VipsImage **raw = libvips_stage(scratch), **srgb = libvips_stage(scratch),
              **needed = libvips_stage(scratch);
    *raw = VIPS(image_new_from_memory)(straight.rgba, image_bytes(straight), straight.width,
                                       straight.height, 4, VIPS_FORMAT_UCHAR);
    g_autofree void *file = nullptr;
    size_t size = 0;
    if (!*raw || VIPS(copy)(*raw, srgb, "interpretation", VIPS_INTERPRETATION_sRGB, nullptr) ||
        VIPS(extract_band)(*srgb, needed, 0, "n", has_alpha ? 4 : 3, nullptr) ||
        VIPS(image_write_to_buffer)(*needed, saver(scratch, encoding), &file, &size, nullptr))
        return libvips_failure(arena);
    *bytes = (Bytes){arena_string(arena, file, size), size};
    return nullptr;
}
