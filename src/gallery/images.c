#include "gallery/images.h"

#include <string.h>
#include <vips/vips.h>

#include "base/image.h"
#include "gallery/convert.h"
#include "host/native/vips.h"
#include "output/output.h"
#include "output/template.h"

// Photos wait their turn rather than take more than this together. One alone may take any amount.
constexpr size_t MEMORY_BUDGET = (size_t)300 << 20;

typedef struct {
    Ledger *ledger;
    Log *log;
    GMutex lock;
    GCond memory_freed;
    size_t memory, done, total;
    int cannot_write; // atomic
} Work;

static const char *disk_copy(Arena *arena, const Rendition *rendition, GBytes *image) {
    g_autofree char *base64 =
        g_base64_encode(g_bytes_get_data(image, nullptr), g_bytes_get_size(image));
    return TEMPLATE(arena, "web/gallery/page/photo.js.in",
                    {"type", rendition->has_alpha ? "webp" : "jpeg"}, {"base64", base64});
}

static bool save(Arena *arena, Work *work, Photo *photo, const Converted *converted) {
    const Rendition *rendition = &converted->rendition;
    Output output = {.arena = arena};
    Size sizes[MOST_SIZES];
    int count = rendition_sizes(rendition, sizes);
    for (int i = 0; i < count; i++) {
        GBytes *image = converted->images[i];
        output_add(&output, rendition_image(arena, rendition, sizes[i]),
                   g_bytes_get_data(image, nullptr), g_bytes_get_size(image));
    }
    if (work->ledger->has_disk_copies)
        output_add_text(&output, rendition_disk_copy(arena, rendition),
                        disk_copy(arena, rendition, converted->images[MAX(count - 2, 0)]));
    photo->rendition = *rendition;
    return ledger_add(work->ledger, photo, work->log) &&
           output_write(&output, (Claim){.folder = work->ledger->folder}, work->log);
}

// False if the photo cannot be read.
static bool make(Work *work, Photo *photo, bool is_strict) {
    g_autoptr(Arena) arena = arena_new();
    Converted converted = {};
    if (!convert_photo(arena, photo, is_strict, &converted))
        return false;
    if (!save(arena, work, photo, &converted))
        g_atomic_int_set(&work->cannot_write, true);
    return true;
}

static void make_in_turn(void *item, void *shared) {
    Photo *photo = item;
    Work *work = shared;
    if (g_atomic_int_get(&work->cannot_write))
        return;
    size_t memory = photo->memory;
    g_mutex_lock(&work->lock);
    while (work->memory && work->memory + memory > MEMORY_BUDGET)
        g_cond_wait(&work->memory_freed, &work->lock);
    work->memory += memory;
    g_mutex_unlock(&work->lock);

    make(work, photo, true);

    g_mutex_lock(&work->lock);
    work->memory -= memory;
    log_progress(work->log, ++work->done, work->total);
    g_cond_broadcast(&work->memory_freed);
    g_mutex_unlock(&work->lock);
}

// libvips pools the errors of all threads, so a photo that failed is read again alone for its own.
static bool retry(Work *work, Photo *photo) {
    // Cameras and editors leave these in JPEG files whose pictures are whole.
    const char *HARMLESS = "extraneous bytes|Invalid SOS|unknown JFIF|Unknown Adobe";
    vips_error_clear();
    if (make(work, photo, true))
        return true;
    g_autofree char *errors = vips_error_buffer_copy();
    if (g_regex_match_simple(HARMLESS, errors, G_REGEX_RAW, 0) && make(work, photo, false))
        return true;

    // A line reads "decoder: cause".
    errors[strcspn(errors, "\n")] = '\0';
    const char *colon = strstr(errors, ": ");
    return log_error(work->log, IN_FILE(photo->path),
                     "cannot read this photo, so it is left out: %s", colon ? colon + 2 : errors);
}

// The allocator keeps memory for every thread that has used any, so only as many start as can work.
static int count_workers(Photos *photos, size_t waiting, int cores) {
    size_t total = 1;
    EACH (photo, *photos) {
        if (!*photo->rendition.stem)
            total += photo->memory = convert_memory(photo);
    }
    return (int)CLAMP(MEMORY_BUDGET * waiting / total, 1, (size_t)cores);
}

static void ignore_warning(const char *, GLogLevelFlags, const char *, void *) {}

bool images_update(Photos *photos, Ledger *ledger, Tally *tally, Log *log) {
    Work work = {.ledger = ledger, .log = log};
    EACH (photo, *photos)
        work.total += !ledger_recall(ledger, photo);
    tally->kept = photos->count - (int)work.total;
    if (!work.total)
        return true;

    if (libvips_load())
        return log_error(log, NOWHERE, "%s", libvips_load());
    g_mutex_init(&work.lock);
    g_cond_init(&work.memory_freed);
    log_progress(log, 0, work.total);
    // Decoders use one core, so photos side by side are faster than each on every core.
    int cores = vips_concurrency_get();
    vips_concurrency_set(1);
    unsigned silence = g_log_set_handler("VIPS", G_LOG_LEVEL_WARNING, ignore_warning, nullptr);
    int workers = count_workers(photos, work.total, cores);
    GThreadPool *pool = g_thread_pool_new(make_in_turn, &work, workers, false, nullptr);
    EACH (photo, *photos) {
        if (!*photo->rendition.stem)
            g_thread_pool_push(pool, photo, nullptr);
    }
    g_thread_pool_free(pool, false, true);

    int whole = 0;
    EACH (photo, *photos) {
        if (*photo->rendition.stem || (!work.cannot_write && retry(&work, photo)))
            photos->items[whole++] = *photo;
    }
    g_log_remove_handler("VIPS", silence);
    vips_concurrency_set(cores);
    g_cond_clear(&work.memory_freed);
    g_mutex_clear(&work.lock);

    tally->damaged = photos->count - whole;
    tally->made = whole - tally->kept;
    photos->count = whole;
    return !work.cannot_write;
}
