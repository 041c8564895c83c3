// Other programs. One socket is both the input and the errors of each: writing to a broken pipe
// would kill whoever uses the library.
#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "host/host.h"
#include "host/native/interruption.h"

extern char **environ;

struct HostProgram {
    pid_t id;
    int socket;
    GString *errors;
};

static int spawn(pid_t *id, const char *const *words, int socket) {
    posix_spawn_file_actions_t files;
    posix_spawn_file_actions_init(&files);
    posix_spawn_file_actions_adddup2(&files, socket, STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&files, socket, STDERR_FILENO);
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    sigset_t none;
    sigemptyset(&none);
    posix_spawnattr_setsigmask(&attributes, &none);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK);

    int error = posix_spawnp(id, words[0], &files, &attributes, (char *const *)words, environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&files);
    return error;
}

// Programs start one at a time, so that none inherits another's socket.
Failure host_start_program(Arena *arena, const char *const *words, HostProgram **program) {
    Litter *litter = interruption_hold();
    int ends[2];
    pid_t id = 0;
    int error = socketpair(AF_UNIX, SOCK_STREAM, 0, ends) == 0 ? 0 : errno;
    if (!error) {
        fcntl(ends[0], F_SETFD, FD_CLOEXEC);
        fcntl(ends[1], F_SETFD, FD_CLOEXEC);
        error = spawn(&id, words, ends[1]);
        close(ends[1]);
        if (error)
            close(ends[0]);
    }
    if (!error) {
        g_hash_table_add(litter->programs, GINT_TO_POINTER(id));
        *program =
            arena_copy(arena, &(HostProgram){id, ends[0], arena_text(arena)}, sizeof **program);
    }
    interruption_allow();
    return error ? g_strerror(error) : nullptr;
}

// False once there are no more.
static bool read_errors(HostProgram *program) {
    char chunk[1 << 12];
    ssize_t size = read(program->socket, chunk, sizeof chunk);
    g_string_append_len(program->errors, chunk, MAX(size, 0));
    return size > 0 || (size < 0 && errno == EINTR);
}

// A program stops reading while its errors lie unread.
bool host_feed_program(HostProgram *program, const void *data, size_t size) {
    for (size_t done = 0; done < size;) {
        struct pollfd ready = {.fd = program->socket, .events = POLLIN | POLLOUT};
        if (poll(&ready, 1, -1) > 0 && (ready.revents & POLLIN) && !read_errors(program))
            return false;
        ssize_t sent = send(program->socket, (const char *)data + done, size - done,
                            MSG_NOSIGNAL | MSG_DONTWAIT);
        if (sent < 0 && errno != EAGAIN && errno != EINTR)
            return false;
        done += MAX(sent, 0);
    }
    return true;
}

bool host_finish_program(HostProgram *program, const char **errors) {
    shutdown(program->socket, SHUT_WR);
    while (read_errors(program))
        continue;
    close(program->socket);
    *errors = program->errors->str;

    g_hash_table_remove(interruption_hold()->programs, GINT_TO_POINTER(program->id));
    interruption_allow();
    int status = 0;
    while (waitpid(program->id, &status, 0) < 0 && errno == EINTR)
        continue;
    return status == 0;
}
