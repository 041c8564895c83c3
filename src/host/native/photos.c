// Photos through libvips.
#include "host/photo.h"

#include <string.h>

#include "host/native/shrink.h"

#define JPEG_FORMAT ".jpg[Q=82,optimize_coding,strip]"
#define WEBP_FORMAT ".webp[Q=85,effort=2,strip]"

// Only these decoders see a file. libvips would choose others too, such as one for Ultra HDR.
typedef struct {
    const char *loader;
    int offset;
    const char *signature;
    int bytes_a_pixel; // held at once, as measured; 0 for a format that streams
    bool can_move;
} Format;

static const Format FORMATS[] = {
    {"jpegload_source", 0, "\xff\xd8", 0, false}, {"heifload_source", 4, "ftyp", 10, false},
    {"pngload_source", 0, "\x89PNG", 0, false},   {"tiffload_source", 0, "II", 4, false},
    {"tiffload_source", 0, "MM", 4, false},       {"webpload_source", 8, "WEBP", 8, true},
    {"gifload_source", 0, "GIF8", 8, true},
};
#define JPEG (&FORMATS[0])

// One photo, and what is wanted of it.
typedef struct {
    Arena *results; // the caller's; the arena that is passed with a job ends with the attempt
    const char *path;
    PhotoHeader *header;
    const Size *sizes;
    int count;
    Bytes *images;
    bool is_lenient; // passes what decoders only warn of
    const Format *format;
    VipsSource *source;
} Job;

// Calls the loader with the source and `out`. The rest of the arguments are only a nullptr.
static int call_loader(const Job *job, const char *options, VipsImage **out, ...) {
    va_list more;
    va_start(more, out);
    int status =
        VIPS(call_split_option_string)(job->format->loader, options, more, job->source, out);
    va_end(more);
    return status;
}

// `options` are as in a file's name.
static VipsImage *load(Arena *arena, const Job *job, const char *options) {
    VipsImage **image = libvips_stage(arena);
    return call_loader(job, options, image, nullptr) ? nullptr : *image;
}

static Bytes copy_blob(Arena *arena, VipsImage *image, const char *name) {
    const void *data = nullptr;
    size_t size = 0;
    if (!VIPS(image_get_typeof)(image, name) || VIPS(image_get_blob)(image, name, &data, &size))
        return (Bytes){};
    return (Bytes){memcpy(arena_alloc(arena, size + 1), data, size), size};
}

static size_t estimate_memory(VipsImage *image, const Format *format) {
    const size_t BUFFERS = 8 << 20, SCALED_COPIES = 56 << 20;
    size_t bytes_a_pixel = format->bytes_a_pixel;
    // Progressive JPEG and interlaced PNG cannot stream.
    if (VIPS(image_get_typeof)(image, "interlaced"))
        bytes_a_pixel = image->Bands * MAX(VIPS(format_sizeof)(image->BandFmt), 2);
    size_t pixels = VIPS_IMAGE_N_PELS(image);
    return BUFFERS + MIN(SCALED_COPIES, 12 * pixels) + bytes_a_pixel * pixels;
}

static bool refuse(const char *cause) {
    VIPS(error)("scrim", "%s", cause);
    return false;
}

static bool inspect(Arena *arena, Job *job) {
    constexpr int SIGNATURE_BYTES = 12;
    if (host_status(job->path).kind != FILE_REGULAR)
        return refuse("it is not a file");
    Bytes start = {};
    Failure failure = host_read(arena, job->path, 0, SIGNATURE_BYTES, &start);
    if (failure)
        return refuse(failure);
    for (size_t i = 0; i < G_N_ELEMENTS(FORMATS) && start.size == SIGNATURE_BYTES; i++) {
        if (!job->format && g_str_has_prefix(start.data + FORMATS[i].offset, FORMATS[i].signature))
            job->format = &FORMATS[i];
    }
    if (!job->format)
        return refuse("it is not a JPEG, PNG, WebP, GIF, AVIF, HEIC or TIFF image");

    // A source, unlike a file name, is never searched for [options].
    job->source = libvips_own(arena, VIPS(source_new_from_file)(job->path));
    VipsImage *image = job->source ? load(arena, job, "") : nullptr;
    if (!image)
        return false;
    *job->header = (PhotoHeader){
        .size = VIPS(image_get_orientation_swap)(image) ? (Size){image->Ysize, image->Xsize}
                                                        : (Size){image->Xsize, image->Ysize},
        .is_animated = job->format->can_move && VIPS(image_get_n_pages)(image) > 1,
        .memory = estimate_memory(image, job->format),
        .exif = copy_blob(job->results, image, VIPS_META_EXIF_NAME),
        .xmp = copy_blob(job->results, image, VIPS_META_XMP_NAME),
        .iptc = copy_blob(job->results, image, VIPS_META_IPTC_NAME),
    };
    return true;
}

// JPEG can decode at a half, a quarter or an eighth of its size, for much less work.
static VipsImage *decode(Arena *arena, const Job *job) {
    GString *options = arena_text(arena);
    g_string_printf(options, "access=sequential,fail_on=%s%s",
                    job->is_lenient ? "error" : "warning", job->header->is_animated ? ",n=-1" : "");
    if (job->format == JPEG) {
        Size whole = job->header->size, needed = job->sizes[0];
        int part = 8;
        while (part > 1 &&
               (whole.width / part < needed.width || whole.height / part < needed.height))
            part /= 2;
        g_string_append_printf(options, ",shrink=%d", part);
    }
    VipsImage *image = load(arena, job, options->str), **own = libvips_stage(arena);
    if (!image || VIPS(copy)(image, own, nullptr))
        return nullptr;
    // Browsers ignore a profile that does not suit, such as an RGB one in a grey JPEG.
    Bytes profile = copy_blob(arena, *own, VIPS_META_ICC_NAME);
    if (profile.size && !VIPS(icc_is_compatible_profile)(*own, profile.data, profile.size))
        VIPS(image_remove)(*own, VIPS_META_ICC_NAME);
    return *own;
}

// Upright and in sRGB. Scaling comes first, which leaves fewer pixels for the colour transform.
static VipsImage *fit(Arena *arena, VipsImage *image, Size size) {
    VipsImage **fitted = libvips_stage(arena), **srgb = libvips_stage(arena);
    bool needs_profile = VIPS(image_get_typeof)(image, VIPS_META_ICC_NAME) ||
                         VIPS(image_guess_interpretation)(image) == VIPS_INTERPRETATION_CMYK;
    // A nullptr name ends the arguments early.
    if (VIPS(thumbnail_image)(image, fitted, size.width, "height", size.height, "size",
                              VIPS_SIZE_FORCE, needs_profile ? "export_profile" : nullptr, "srgb",
                              nullptr) ||
        VIPS(colourspace)(*fitted, srgb, VIPS_INTERPRETATION_sRGB, nullptr))
        return nullptr;
    return *srgb;
}

// The same for a still picture, by a faster way where there is one, and into memory.
static VipsImage *fit_still(Arena *arena, VipsImage *image, Size size) {
    g_autoptr(Arena) scratch = arena_new();
    Size stored = VIPS(image_get_orientation_swap)(image) ? (Size){size.height, size.width} : size;
    if (shrink_suits(image) && stored.width < image->Xsize)
        image = shrink(scratch, image, stored);
    if (!image || !(image = fit(scratch, image, size)))
        return nullptr;
    return libvips_own(arena, VIPS(image_copy_memory)(image));
}

static VipsImage *without_idle_alpha(Arena *arena, VipsImage *image) {
    VipsImage **alpha = libvips_stage(arena), **bands = libvips_stage(arena);
    double least = 255;
    if (image->Bands > 3 &&
        (VIPS(extract_band)(image, alpha, 3, nullptr) || VIPS(min)(*alpha, &least, nullptr)))
        return nullptr;
    return VIPS(extract_band)(image, bands, 0, "n", least < 255 ? 4 : 3, nullptr) ? nullptr
                                                                                  : *bands;
}

// Some savers write metadata even when told to strip it, so it is taken off first.
static bool encode(Arena *arena, VipsImage *image, const char *format, Bytes *bytes) {
    static const char *const TIMING[] = {VIPS_META_PAGE_HEIGHT, "delay", "loop", nullptr};
    g_autoptr(Arena) scratch = arena_new();
    VipsImage **bare = libvips_stage(scratch);
    if (VIPS(copy)(image, bare, "xres", 1.0, "yres", 1.0, nullptr))
        return false;
    g_auto(GStrv) fields = VIPS(image_get_fields)(*bare);
    for (char **field = fields; *field; field++) {
        if (!g_strv_contains(TIMING, *field))
            VIPS(image_remove)(*bare, *field);
    }
    void *data = nullptr;
    if (VIPS(image_write_to_buffer)(*bare, format, &data, &bytes->size, nullptr))
        return false;
    bytes->data = arena_own(arena, data, g_free);
    return true;
}

// An animation may be too long to hold, so it streams from the file for each size.
static bool convert_animation(Job *job) {
    for (int i = 0; i < job->count; i++) {
        g_autoptr(Arena) scratch = arena_new();
        VipsImage *image = decode(scratch, job);
        if (!image || !(image = fit(scratch, image, job->sizes[i])) ||
            !encode(job->results, image, WEBP_FORMAT, &job->images[i]))
            return false;
    }
    return true;
}

// A photo is decoded once, and each size is made from the one before.
static bool convert(Arena *arena, Job *job) {
    if (!inspect(arena, job))
        return false;
    if (job->header->is_animated)
        return convert_animation(job);
    VipsImage *image = decode(arena, job);
    for (int i = 0; i < job->count; i++) {
        if (!image || !(image = fit_still(arena, image, job->sizes[i])) ||
            (i == 0 && !(image = without_idle_alpha(arena, image))) ||
            !encode(job->results, image, image->Bands > 3 ? WEBP_FORMAT : JPEG_FORMAT,
                    &job->images[i]))
            return false;
    }
    return true;
}

// libvips has one setting of threads and one buffer of errors for the whole process.
static struct {
    GRWLock turn; // a job that needs its own errors has libvips to itself
    GMutex lock;  // guards the rest
    int jobs, threads;
    unsigned silence;
} shared;

static void ignore_warning(const char *, GLogLevelFlags, const char *, void *) {}

// Decoders use one core, so photos side by side are faster than each on every core.
static void count_jobs(int change) {
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&shared.lock);
    if (!shared.jobs) {
        shared.threads = VIPS(concurrency_get)();
        VIPS(concurrency_set)(1);
        shared.silence = g_log_set_handler("VIPS", G_LOG_LEVEL_WARNING, ignore_warning, nullptr);
    }
    if (!(shared.jobs += change)) {
        VIPS(concurrency_set)(shared.threads);
        g_log_remove_handler("VIPS", shared.silence);
    }
}

static Failure explain(Arena *arena, const char *errors) {
    const char *NO_DECODER = "heifload_source\" not found|Unsupported codec|No decoding plugin|"
                             "compression format has not been built in";
    if (g_regex_match_simple(NO_DECODER, errors, G_REGEX_RAW, 0))
        return "libheif has no decoder for it; install libheif-plugin-libde265 for HEIC, or "
               "libheif-plugin-dav1d for AVIF";
    // A line reads "decoder: cause".
    const char *line = arena_string(arena, errors, strcspn(errors, "\n"));
    const char *colon = strstr(line, ": ");
    return colon ? colon + 2 : line;
}

typedef bool Work(Arena *arena, Job *job);

static bool attempt(Work *work, Job *job) {
    g_autoptr(Arena) arena = arena_new();
    return work(arena, job);
}

static Failure run_alone(Work *work, Job *job) {
    // Cameras and editors leave these in JPEG files whose pictures are whole.
    const char *HARMLESS = "extraneous bytes|Invalid SOS|unknown JFIF|Unknown Adobe";
    g_autoptr(GRWLockWriterLocker) locker = g_rw_lock_writer_locker_new(&shared.turn);
    VIPS(error_clear)();
    if (attempt(work, job))
        return nullptr;
    g_autofree char *errors = VIPS(error_buffer_copy)();
    job->is_lenient = g_regex_match_simple(HARMLESS, errors, G_REGEX_RAW, 0);
    return job->is_lenient && attempt(work, job) ? nullptr : explain(job->results, errors);
}

static Failure run(Work *work, Job job) {
    Failure failure = libvips_load();
    if (failure)
        return failure;
    count_jobs(1);
    g_rw_lock_reader_lock(&shared.turn);
    bool is_done = attempt(work, &job);
    g_rw_lock_reader_unlock(&shared.turn);
    failure = is_done ? nullptr : run_alone(work, &job);
    count_jobs(-1);
    return failure;
}

Failure host_inspect_photo(Arena *arena, const char *path, PhotoHeader *header) {
    return run(inspect, (Job){.results = arena, .path = path, .header = header});
}

Failure host_convert_photo(Arena *arena, const char *path, const Size *sizes, int count,
                           Bytes *images) {
    return run(convert, (Job){.results = arena,
                              .path = path,
                              .header = &(PhotoHeader){},
                              .sizes = sizes,
                              .count = count,
                              .images = images});
}
