#include "gallery/convert.h"

#include "gallery/names.h"
#include "gallery/shrink.h"

#define JPEG_FORMAT ".jpg[Q=82,optimize_coding,strip]"
#define WEBP_FORMAT ".webp[Q=85,effort=2,strip]"

constexpr int DIGEST_LENGTH = 10;

// Only these decoders see a file, whatever it turns out to hold.
typedef struct {
    const char *loader;
    int bytes_a_pixel; // held at once, as measured; 0 for a format that streams
} Format;

static const Format FORMATS[] = {
    {"VipsForeignLoadJpegSource", 0},  {"VipsForeignLoadPngSource", 0},
    {"VipsForeignLoadTiffSource", 4},  {"VipsForeignLoadWebpSource", 8},
    {"VipsForeignLoadHeifSource", 10},
};
#define JPEG (&FORMATS[0])

// A photo whose header has been read.
typedef struct {
    VipsSource *source;
    const Format *format;
    VipsImage *header;
} Opened;

// A place for a pipeline's next image, which is released with the arena.
static VipsImage **stage(Arena *arena) {
    return (VipsImage **)vips_object_local_array(arena_own(arena, vips_image_new(), g_object_unref),
                                                 1);
}

static bool open_photo(Arena *arena, const char *path, Opened *opened) {
    // A source, unlike a file name, is never searched for [options].
    if (g_file_test(path, G_FILE_TEST_IS_REGULAR))
        opened->source = arena_own(arena, vips_source_new_from_file(path), g_object_unref);
    else
        vips_error(nullptr, "it is not a file");
    if (!opened->source)
        return false;

    const char *loader = vips_foreign_find_load_source(opened->source);
    for (size_t i = 0; loader && i < G_N_ELEMENTS(FORMATS); i++) {
        if (g_str_equal(loader, FORMATS[i].loader))
            opened->format = &FORMATS[i];
    }
    if (!opened->format) {
        vips_error(nullptr, "it is not a JPEG, PNG, WebP, AVIF, HEIC or TIFF image");
        return false;
    }
    opened->header =
        arena_own(arena, vips_image_new_from_source(opened->source, "", nullptr), g_object_unref);
    return opened->header;
}

size_t convert_memory(const Photo *photo) {
    const size_t BUFFERS = 8 << 20, SCALED_COPIES = 36 << 20;
    g_autoptr(Arena) arena = arena_new();
    Opened opened = {};
    if (!open_photo(arena, photo->path, &opened))
        return 0;
    VipsImage *header = opened.header;
    size_t bytes_a_pixel = opened.format->bytes_a_pixel;
    // Progressive JPEG and interlaced PNG cannot stream.
    if (vips_image_get_typeof(header, "interlaced"))
        bytes_a_pixel = MAX(VIPS_IMAGE_SIZEOF_PEL(header), 2 * (size_t)header->Bands);
    size_t pixels = VIPS_IMAGE_N_PELS(header);
    return BUFFERS + MIN(SCALED_COPIES, 12 * pixels) + bytes_a_pixel * pixels;
}

static Size upright_size(VipsImage *image) {
    return vips_image_get_orientation_swap(image) ? (Size){image->Ysize, image->Xsize}
                                                  : (Size){image->Xsize, image->Ysize};
}

// JPEG can decode at a half, a quarter or an eighth of its size, for much less work.
static VipsImage *decode(Arena *arena, const Opened *opened, Size needed, bool is_strict) {
    GString *options = arena_text(arena);
    g_string_printf(options, "access=sequential,fail_on=%s", is_strict ? "warning" : "error");
    if (opened->format == JPEG) {
        Size whole = upright_size(opened->header);
        int part = 8;
        while (whole.width / part < needed.width || whole.height / part < needed.height)
            part /= 2;
        g_string_append_printf(options, ",shrink=%d", part);
    }
    return arena_own(arena, vips_image_new_from_source(opened->source, options->str, nullptr),
                     g_object_unref);
}

// Upright and in memory. Scaling comes first, which leaves fewer pixels for the colour transform.
static VipsImage *fit(Arena *arena, VipsImage *image, Size size) {
    g_autoptr(Arena) scratch = arena_new();
    VipsImage **fitted = stage(scratch), **srgb = stage(scratch);
    bool needs_profile = vips_image_get_typeof(image, VIPS_META_ICC_NAME) ||
                         vips_image_guess_interpretation(image) == VIPS_INTERPRETATION_CMYK;
    Size stored = vips_image_get_orientation_swap(image) ? (Size){size.height, size.width} : size;
    if (shrink_suits(image) && stored.width < image->Xsize &&
        !(image = shrink(scratch, image, stored)))
        return nullptr;
    // A nullptr name ends the arguments early.
    if (vips_thumbnail_image(image, fitted, size.width, "height", size.height, "size",
                             VIPS_SIZE_FORCE, needs_profile ? "export_profile" : nullptr, "srgb",
                             nullptr) ||
        vips_colourspace(*fitted, srgb, VIPS_INTERPRETATION_sRGB, nullptr))
        return nullptr;
    return arena_own(arena, vips_image_copy_memory(*srgb), g_object_unref);
}

// The colour and alpha and nothing else: neither an alpha that hides nothing, nor any metadata,
// which some savers would write even when told to strip it.
static VipsImage *bare_pixels(Arena *arena, VipsImage *image) {
    VipsImage **alpha = stage(arena), **bands = stage(arena), **bare = stage(arena);
    double least_alpha = 255;
    if (image->Bands > 3 &&
        (vips_extract_band(image, alpha, 3, nullptr) || vips_min(*alpha, &least_alpha, nullptr)))
        return nullptr;
    if (vips_extract_band(image, bands, 0, "n", least_alpha < 255 ? 4 : 3, nullptr) ||
        vips_copy(*bands, bare, "xres", 1.0, "yres", 1.0, nullptr))
        return nullptr;
    g_auto(GStrv) fields = vips_image_get_fields(*bare);
    for (char **field = fields; *field; field++)
        vips_image_remove(*bare, *field);
    return *bare;
}

static GBytes *encode(Arena *arena, VipsImage *image) {
    void *bytes = nullptr;
    size_t size = 0;
    if (vips_image_write_to_buffer(image, image->Bands > 3 ? WEBP_FORMAT : JPEG_FORMAT, &bytes,
                                   &size, nullptr))
        return nullptr;
    return arena_own(arena, g_bytes_new_take(bytes, size), (GDestroyNotify)g_bytes_unref);
}

// The photo is decoded once, and each size is made from the one before.
bool convert_photo(Arena *arena, const Photo *photo, bool is_strict, Converted *converted) {
    g_autoptr(Arena) scratch = arena_new();
    Opened opened = {};
    if (!open_photo(scratch, photo->path, &opened))
        return false;
    Rendition *rendition = &converted->rendition;
    rendition->size = upright_size(opened.header);
    Size sizes[MOST_SIZES];
    int count = rendition_sizes(rendition, sizes);

    VipsImage *image = decode(scratch, &opened, sizes[0], is_strict);
    for (int i = 0; i < count; i++) {
        if (!image || !(image = fit(scratch, image, sizes[i])) ||
            (i == 0 && !(image = bare_pixels(scratch, image))) ||
            !(converted->images[i] = encode(arena, image)))
            return false;
    }
    rendition->has_alpha = image->Bands > 3;

    const char *slug = name_slug(scratch, name_stem(scratch, photo->name));
    g_autofree char *digest = g_compute_checksum_for_bytes(G_CHECKSUM_MD5, converted->images[0]);
    g_snprintf(rendition->stem, sizeof rendition->stem, "%s-%.*s", *slug ? slug : "photo",
               DIGEST_LENGTH, digest);
    return true;
}
