#include "gallery/images.h"

#include <stdlib.h>

#include "gallery/convert.h"
#include "gallery/lineage.h"

// Photos wait their turn rather than take more than this together. One alone may take any amount.
constexpr size_t MEMORY_BUDGET = (size_t)300 << 20;

// The ledger is saved this many times on the way, so that an interrupted build need not start over.
constexpr int SAVES = 20;

typedef struct {
    Ledger *ledger;
    Lineage *lineage;
    Log *log;
    LIST(Photo *) waiting;
    GMutex lock; // guards the ledger, the lineage and the rest
    GCond memory_freed;
    size_t memory;
    int begun, done;
    bool cannot_write;
} Work;

static bool save_ledger(const Work *work) {
    g_autoptr(Arena) arena = arena_new();
    Output output = {.arena = arena};
    ledger_add_to(work->ledger, &output);
    return destination_write(work->ledger->destination, &output, work->log);
}

static void name(void *context, Photo *photo, const char *picture) {
    Work *work = context;
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&work->lock);
    lineage_name(work->lineage, photo, picture);
}

// The next photo, once there is memory for it, or nullptr.
static Photo *begin(Work *work) {
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&work->lock);
    if (work->cannot_write || work->begun == work->waiting.count)
        return nullptr;
    Photo *photo = work->waiting.items[work->begun++];
    while (work->memory && work->memory + photo->memory > MEMORY_BUDGET)
        g_cond_wait(&work->memory_freed, &work->lock);
    work->memory += photo->memory;
    return photo;
}

static void make(Work *work, Photo *photo) {
    g_autoptr(Arena) arena = arena_new();
    const char *picture = nullptr;
    Converter converter = {work->ledger, name, work, work->log};
    bool is_written = convert_photo(arena, &converter, photo, &picture);

    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&work->lock);
    if (photo->failure)
        photo->failure = arena_format(work->ledger->arena, "%s", photo->failure);
    else if (is_written)
        lineage_add(work->lineage, photo, picture);
    bool is_due = ++work->done % MAX(work->waiting.count / SAVES, SAVES) == 0;
    if (!is_written || (is_due && !work->cannot_write && !save_ledger(work)))
        work->cannot_write = true;
    log_progress(work->log, work->done, work->waiting.count);
    work->memory -= photo->memory;
    g_cond_broadcast(&work->memory_freed);
}

static void run_worker(void *work, int) {
    for (Photo *photo; (photo = begin(work));)
        make(work, photo);
}

// The allocator keeps memory for every thread that has used any, so only as many start as can work.
static int count_workers(const Work *work) {
    const char *asked = host_environment("VIPS_CONCURRENCY");
    long most = asked ? strtol(asked, nullptr, 10) : 0;
    uint64_t total = 1;
    EACH (photo, work->waiting)
        total += (*photo)->memory;
    uint64_t fitting = (uint64_t)MEMORY_BUDGET * work->waiting.count / total;
    return (int)CLAMP(fitting, 1, (uint64_t)(most > 0 ? most : host_thread_count()));
}

static bool make_waiting(Work *work) {
    // The ledger goes first: it marks the folder as one that holds no originals.
    if (!save_ledger(work))
        return false;
    g_mutex_init(&work->lock);
    g_cond_init(&work->memory_freed);
    log_progress(work->log, 0, work->waiting.count);
    host_parallel(count_workers(work), run_worker, work);
    g_cond_clear(&work->memory_freed);
    g_mutex_clear(&work->lock);
    return !work->cannot_write;
}

bool images_update(Photos *photos, Ledger *ledger, Tally *tally, Log *log) {
    Work work = {.ledger = ledger, .lineage = lineage_open(ledger, *photos), .log = log};
    EACH (photo, *photos) {
        if (!photo->failure && lineage_recall(work.lineage, photo))
            tally->kept++;
        else if (!photo->failure)
            PUSH(ledger->arena, work.waiting, photo);
    }
    if ((work.waiting.count && !make_waiting(&work)) || !lineage_close(work.lineage, log))
        return false;

    int whole = 0;
    EACH (photo, *photos) {
        if (photo->failure)
            log_error(log, IN_FILE(photo->path), "cannot read this %s, so it is left out: %s",
                      photo->is_video ? "video" : "photo", photo->failure);
        else
            photos->items[whole++] = *photo;
    }
    tally->damaged = photos->count - whole;
    tally->made = whole - tally->kept;
    photos->count = whole;
    return true;
}
