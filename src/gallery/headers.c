#include "gallery/headers.h"

#include <string.h>

#include "gallery/names.h"
#include "gallery/video.h"

constexpr size_t LONGEST_SIDECAR = 4 << 20;
constexpr size_t VIDEO_MEMORY = 300 << 20; // ffmpeg uses every core, so videos go one at a time

typedef struct {
    Arena *arena;
    Photos photos;
    Log *log;
    GMutex lock; // guards the arena and the count
    size_t done;
} Reading;

// Editors that leave an original alone write NAME.jpg.xmp or NAME.xmp beside it.
static void read_sidecars(Metadata *metadata, const char *path) {
    Arena *arena = metadata->arena;
    const char *bases[] = {path, arena_string(arena, path, strrchr(path, '.') - path)};
    for (size_t i = 0; i < G_N_ELEMENTS(bases); i++) {
        const char *sidecar = arena_format(arena, "%s.xmp", bases[i]);
        Bytes xmp = {};
        if (host_status(sidecar).kind == FILE_REGULAR &&
            !host_read(arena, sidecar, 0, LONGEST_SIDECAR, &xmp))
            xmp_read(metadata, xmp);
    }
}

// The first of them that there is.
static const char *either(const char *first, const char *second) {
    return first ? first : second;
}

static const char *keep(Arena *arena, const char *text) {
    return text ? arena_format(arena, "%s", text) : nullptr;
}

// As far as its seconds, which leaves out a time zone. A photo with no date has its file's.
static const char *date_digits(Arena *arena, const char *date, FileStatus status) {
    g_autoptr(GDateTime) modified = g_date_time_new_from_unix_utc(status.modified / G_USEC_PER_SEC);
    if (!date && modified)
        date = arena_take(arena, g_date_time_format(modified, "%Y%m%d%H%M%S"));
    char digits[] = "00000000000000", *next = digits;
    for (const char *c = either(date, ""); *c && *next && *c != '+'; c++) {
        if (g_ascii_isdigit(*c))
            *next++ = *c;
    }
    return keep(arena, digits);
}

static void describe(Arena *arena, Photo *photo, const Metadata *metadata) {
    const char *const *fields = metadata->fields;
    const char *title =
        either(fields[FIELD_TITLE], either(fields[FIELD_HEADLINE], fields[FIELD_DESCRIPTION]));
    photo->title = title ? keep(arena, title) : name_photo_title(arena, photo->name);
    photo->alt = keep(arena, either(fields[FIELD_ALT], fields[FIELD_DESCRIPTION]));
    photo->taken = date_digits(arena, fields[FIELD_TAKEN], photo->status);
    photo->rights = rights_packet(arena, metadata);
}

// Where they differ, XMP is the newest: editors keep the others only for older readers.
static void read_header(void *context, int index) {
    Reading *reading = context;
    Photo *photo = &reading->photos.items[index];
    g_autoptr(Arena) scratch = arena_new();
    Metadata metadata = {.arena = scratch};
    PhotoHeader header = {.memory = VIDEO_MEMORY};
    read_sidecars(&metadata, photo->path);
    Failure failure = photo->is_video ? video_inspect(scratch, photo->path, &metadata)
                                      : host_inspect_photo(scratch, photo->path, &header);
    xmp_read(&metadata, header.xmp);
    iptc_read(&metadata, header.iptc);
    exif_read(&metadata, header.exif);
    photo->size = header.size;
    photo->is_animated = header.is_animated;
    photo->memory = header.memory;

    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&reading->lock);
    photo->failure = keep(reading->arena, failure);
    describe(reading->arena, photo, &metadata);
    log_progress(reading->log, ++reading->done, reading->photos.count);
}

void headers_read(Arena *arena, Photos *photos, Log *log) {
    Reading reading = {.arena = arena, .photos = *photos, .log = log};
    g_mutex_init(&reading.lock);
    host_parallel(photos->count, read_header, &reading);
    g_mutex_clear(&reading.lock);

    photos->count = 0;
    EACH (photo, reading.photos) {
        if (photo->is_video && photo->failure)
            log_note(log, IN_FILE(photo->path), "left out: videos need the ffmpeg program: %s",
                     photo->failure);
        else
            photos->items[photos->count++] = *photo;
    }
}
