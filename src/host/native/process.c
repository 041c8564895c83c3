// The process itself. A thread waits for the signals, so that it can take locks as any other does.
#include <locale.h>
#include <pthread.h>
#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

#include "host/host.h"
#include "host/native/interruption.h"

static struct {
    GMutex lock;
    Litter litter;
    sigset_t signals;
    bool is_catching;
    GCond caught;
} process;

Litter *interruption_hold() {
    g_mutex_lock(&process.lock);
    if (!process.litter.files)
        process.litter = (Litter){g_hash_table_new_full(g_str_hash, g_str_equal, g_free, nullptr),
                                  g_hash_table_new(nullptr, nullptr)};
    return &process.litter;
}

void interruption_allow() {
    g_mutex_unlock(&process.lock);
}

static void stop_program(void *id, void *, void *) {
    kill(GPOINTER_TO_INT(id), SIGKILL);
    waitpid(GPOINTER_TO_INT(id), nullptr, 0);
}

static void remove_file(void *path, void *, void *) {
    unlink(path);
}

static void *watch_signals(void *) {
    for (int received; sigwait(&process.signals, &received) == 0;) {
        Litter *litter = interruption_hold();
        if (!process.is_catching) {
            // Programs first, or one might make its file again.
            g_hash_table_foreach(litter->programs, stop_program, nullptr);
            g_hash_table_foreach(litter->files, remove_file, nullptr);
            pthread_sigmask(SIG_UNBLOCK, &process.signals, nullptr);
            raise(received);
        }
        process.is_catching = false;
        g_cond_signal(&process.caught);
        interruption_allow();
    }
    return nullptr;
}

void host_start_process() {
    setlocale(LC_CTYPE, "");
    // A write past the limit on a file's size then fails as one on a full disk does.
    signal(SIGXFSZ, SIG_IGN);

    static const int INTERRUPTIONS[] = {SIGINT, SIGTERM, SIGHUP};
    sigemptyset(&process.signals);
    for (size_t i = 0; i < G_N_ELEMENTS(INTERRUPTIONS); i++) {
        struct sigaction inherited;
        sigaction(INTERRUPTIONS[i], nullptr, &inherited);
        if (inherited.sa_handler != SIG_IGN)
            sigaddset(&process.signals, INTERRUPTIONS[i]);
    }
    pthread_sigmask(SIG_BLOCK, &process.signals, nullptr);
    pthread_t watcher;
    if (pthread_create(&watcher, nullptr, watch_signals, nullptr) != 0)
        pthread_sigmask(SIG_UNBLOCK, &process.signals, nullptr);
}

void host_catch_interruption() {
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&process.lock);
    process.is_catching = true;
}

void host_await_interruption() {
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&process.lock);
    while (process.is_catching)
        g_cond_wait(&process.caught, &process.lock);
}

bool host_has_terminal() {
    return isatty(STDERR_FILENO);
}

const char *host_environment(const char *name) {
    return g_getenv(name);
}
