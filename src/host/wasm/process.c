// The command line, the standard streams and threads, for the JavaScript host.
#include <errno.h>
#include <locale.h>
#include <stdio.h>
#include <wasi/api.h>

#include "host/threads.h"
#include "host/wasm/bridge.h"

int main(int argc, char **argv);

static json_t *run_command(Arena *arena, void *, json_t *words) {
    int count = (int)json_array_size(words);
    char **argv = NEW_ARRAY(arena, char *, count + 1);
    for (int i = 0; i < count; i++)
        argv[i] = arena_format(arena, "%s", json_string_value(json_array_get(words, i)));
    int status = main(count, argv);
    fflush(nullptr);
    return json_integer(status);
}

// The first callback that the host has.
JsCallback *js_command() {
    return run_command;
}

// The C library writes standard output and standard error through this.
__wasi_errno_t __wrap___wasi_fd_write(__wasi_fd_t file, const __wasi_ciovec_t *parts, size_t count,
                                      __wasi_size_t *written) {
    *written = 0;
    for (const __wasi_ciovec_t *part = parts; part < parts + count; part++) {
        Failure failure = part->buf_len ? host_write((int)file, part->buf, part->buf_len) : nullptr;
        if (failure)
            return g_str_equal(failure, g_strerror(ENOSPC)) ? __WASI_ERRNO_NOSPC : __WASI_ERRNO_IO;
        *written += part->buf_len;
    }
    return __WASI_ERRNO_SUCCESS;
}

// Each write is a message to another thread, so none is of a single character.
void host_start_process() {
    static char buffer[BUFSIZ];
    setvbuf(stderr, buffer, _IOLBF, sizeof buffer);
    setlocale(LC_CTYPE, "C.UTF-8");
}

void host_catch_interruption() {
    js_do("catchInterruption", json_array());
}

void host_await_interruption() {
    js_do("awaitInterruption", json_array());
}

static int ask_number(const char *method) {
    g_autoptr(Arena) arena = arena_new();
    json_t *answer = nullptr;
    js_call(arena, method, json_array(), &answer);
    return json_is_true(answer) ? 1 : (int)json_integer_value(answer);
}

bool host_has_terminal() {
    return ask_number("hasTerminal");
}

int count_cores() {
    return MAX(1, ask_number("countCores"));
}

const char *host_environment(const char *name) {
    g_autoptr(Arena) arena = arena_new();
    json_t *value = nullptr;
    js_call(arena, "environment", json_pack("[s]", name), &value);
    return g_intern_string(json_string_value(value));
}
