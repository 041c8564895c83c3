// One pool of threads for the process. They sleep while there is no work: spinning would slow
// whatever else a busy machine is building.
#include "host/threads.h"

#include <pthread.h>
#include <stdlib.h>

typedef struct {
    HostTask *task;
    void *context;
    int count, begun, ended;
} Batch;

static struct {
    pthread_mutex_t lock;
    pthread_cond_t has_work, has_ended;
    GQueue open; // batches with tasks that have not begun, oldest first
    int helpers;
} pool = {.lock = PTHREAD_MUTEX_INITIALIZER,
          .has_work = PTHREAD_COND_INITIALIZER,
          .has_ended = PTHREAD_COND_INITIALIZER};

bool start_thread(void *(*run)(void *), void *argument) {
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, THREAD_STACK_BYTES);
    pthread_attr_setdetachstate(&attributes, PTHREAD_CREATE_DETACHED);
    pthread_t thread;
    bool is_started = pthread_create(&thread, &attributes, run, argument) == 0;
    pthread_attr_destroy(&attributes);
    return is_started;
}

static void *choose_thread_count(void *) {
    const char *setting = host_environment("OMP_NUM_THREADS");
    long asked = setting ? strtol(setting, nullptr, 10) : 0;
    return GINT_TO_POINTER(asked > 0 ? MIN(asked, 1024) : count_cores());
}

int host_thread_count() {
    static GOnce once = G_ONCE_INIT;
    return GPOINTER_TO_INT(g_once(&once, choose_thread_count, nullptr));
}

// The lock is held before and after.
static void run_next(Batch *batch) {
    int index = batch->begun++;
    if (batch->begun == batch->count)
        g_queue_remove(&pool.open, batch);
    pthread_mutex_unlock(&pool.lock);
    batch->task(batch->context, index);
    pthread_mutex_lock(&pool.lock);
    if (++batch->ended == batch->count)
        pthread_cond_broadcast(&pool.has_ended);
}

[[noreturn]] static void *help(void *) {
    pthread_mutex_lock(&pool.lock);
    for (;;) {
        if (pool.open.head)
            run_next(pool.open.head->data);
        else
            pthread_cond_wait(&pool.has_work, &pool.lock);
    }
}

void host_parallel(int count, HostTask *task, void *context) {
    int threads = MIN(count, host_thread_count());
    if (threads <= 1) {
        for (int index = 0; index < count; index++)
            task(context, index);
        return;
    }

    Batch batch = {.task = task, .context = context, .count = count};
    pthread_mutex_lock(&pool.lock);
    while (pool.helpers < threads - 1 && start_thread(help, nullptr))
        pool.helpers++;
    g_queue_push_tail(&pool.open, &batch);
    pthread_cond_broadcast(&pool.has_work);
    while (batch.begun < count)
        run_next(&batch);
    while (batch.ended < count)
        pthread_cond_wait(&pool.has_ended, &pool.lock);
    pthread_mutex_unlock(&pool.lock);
}
