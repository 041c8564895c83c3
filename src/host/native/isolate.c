// The child watches its own use of time and memory, because RLIMIT_AS does nothing on macOS and
// stops ASan from starting. It sends one byte for the outcome, then the reply's bytes.
#include "host/native/isolate.h"

#include <errno.h>
#include <fcntl.h>
#include <glib-unix.h>
#include <signal.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

#ifdef __APPLE__
constexpr int RSS_UNITS_IN_MEGABYTE = 1 << 20;
#else
constexpr int RSS_UNITS_IN_MEGABYTE = 1 << 10;
#endif

constexpr int CHECKS_PER_SECOND = 100;

// Set only in the child, for its signal handler.
static struct {
    int pipe;
    long seconds, rss;
} allowance;

static void send_all(const char *bytes, size_t size) {
    while (size > 0) {
        ssize_t sent = write(allowance.pipe, bytes, size);
        if (sent < 0 && errno != EINTR)
            _exit(1);
        bytes += MAX(sent, 0);
        size -= MAX(sent, 0);
    }
}

[[noreturn]] static void finish(GlslangReply reply) {
    setitimer(ITIMER_PROF, &(struct itimerval){}, nullptr);
    send_all(&(char){reply.outcome}, 1);
    send_all(reply.bytes, reply.size);
    _exit(0);
}

static void check_allowance(int) {
    struct rusage used;
    getrusage(RUSAGE_SELF, &used);
    struct timeval time;
    timeradd(&used.ru_utime, &used.ru_stime, &time);
    if (time.tv_sec >= allowance.seconds || used.ru_maxrss > allowance.rss)
        finish((GlslangReply){.outcome = OUTCOME_EXHAUSTED});
}

static void start_watching(int pipe, int cpu_seconds) {
    struct rusage used;
    getrusage(RUSAGE_SELF, &used);
    allowance.pipe = pipe;
    allowance.seconds = cpu_seconds;
    allowance.rss = used.ru_maxrss + (long)GLSLANG_MEGABYTES * RSS_UNITS_IN_MEGABYTE;

    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, nullptr);
    sigaction(SIGPROF, &(struct sigaction){.sa_handler = check_allowance, .sa_flags = SA_RESTART},
              nullptr);
    struct timeval interval = {.tv_usec = G_USEC_PER_SEC / CHECKS_PER_SECOND};
    setitimer(ITIMER_PROF, &(struct itimerval){interval, interval}, nullptr);
}

// A crash is an answer like any other: no handler of the caller's, no message and no core file.
static void crash_quietly() {
    static const int FATAL[] = {SIGSEGV, SIGBUS, SIGABRT, SIGFPE, SIGILL};
    for (size_t i = 0; i < G_N_ELEMENTS(FATAL); i++)
        signal(FATAL[i], SIG_DFL);
    setrlimit(RLIMIT_CORE, &(struct rlimit){});
    if (allowance.pipe != STDERR_FILENO)
        close(STDERR_FILENO);
}

static GlslangReply receive(Arena *arena, int pipe) {
    g_autoptr(GString) all = g_string_new(nullptr);
    char chunk[1 << 14];
    for (ssize_t size; (size = read(pipe, chunk, sizeof chunk)) != 0;) {
        if (size < 0 && errno != EINTR)
            break;
        g_string_append_len(all, chunk, MAX(size, 0));
    }
    if (all->len == 0)
        return (GlslangReply){.outcome = OUTCOME_CRASHED};
    return (GlslangReply){(GlslangOutcome)all->str[0], arena_copy(arena, all->str + 1, all->len),
                          all->len - 1};
}

GlslangReply isolate(Arena *arena, IsolatedJob *run, GlslangJob job, const char *text,
                     int cpu_seconds) {
    int ends[2];
    if (!g_unix_open_pipe(ends, FD_CLOEXEC, nullptr))
        return (GlslangReply){.outcome = OUTCOME_NOT_STARTED};
    pid_t child = fork();
    if (child == 0) {
        close(ends[0]);
        start_watching(ends[1], cpu_seconds);
        crash_quietly();
        finish(run(job, text));
    }
    close(ends[1]);
    GlslangReply reply =
        child < 0 ? (GlslangReply){.outcome = OUTCOME_NOT_STARTED} : receive(arena, ends[0]);
    close(ends[0]);
    while (child > 0 && waitpid(child, nullptr, 0) < 0 && errno == EINTR)
        continue;
    return reply;
}

GlslangReply host_glslang(Arena *arena, GlslangJob job, const char *text) {
    return isolate(arena, glslang_run, job, text, GLSLANG_CPU_SECONDS[job]);
}
