#include "host/wasm/bridge.h"

#include <emscripten/threading.h>
#include <math.h>
#include <stdatomic.h>
#include <stdlib.h>

#include "host/threads.h"

// In library.js. The reply is put where `reply` points, and a waiting thread is woken.
void js_send(const char *request, char *_Atomic *reply);

static void release_json(void *value) {
    json_decref(value);
}

// In the words that the native program has for them, which are not always those of this C library.
static Failure describe_code(const char *code) {
    static const struct {
        const char *code, *text;
    } ERRORS[] = {
        {"EACCES", "Permission denied"},
        {"EADDRINUSE", "Address already in use"},
        {"EEXIST", "File exists"},
        {"EFBIG", "File too large"},
        {"EISDIR", "Is a directory"},
        {"ELOOP", "Too many levels of symbolic links"},
        {"ENAMETOOLONG", "File name too long"},
        {"ENOENT", "No such file or directory"},
        {"ENOSPC", "No space left on device"},
        {"ENOTDIR", "Not a directory"},
        {"EPERM", "Operation not permitted"},
        {"EPIPE", "Broken pipe"},
        {"EROFS", "Read-only file system"},
    };
    for (size_t i = 0; code && i < G_N_ELEMENTS(ERRORS); i++) {
        if (g_str_equal(code, ERRORS[i].code))
            return ERRORS[i].text;
    }
    return nullptr;
}

Failure js_call(Arena *arena, const char *method, json_t *arguments, json_t **result) {
    json_auto_t *request = json_pack("[s, o]", method, arguments);
    char *text = arena_own(arena, json_dumps(request, JSON_COMPACT), free);
    char *_Atomic answer = nullptr;
    js_send(text, &answer);
    while (!answer)
        emscripten_futex_wait(&answer, 0, INFINITY);

    json_t *reply = arena_own(arena, json_loads(answer, JSON_ALLOW_NUL, nullptr), release_json);
    free(answer);
    if (result)
        *result = json_object_get(reply, "result");
    Failure known = describe_code(json_string_value(json_object_get(reply, "code")));
    return known ? known : json_string_value(json_object_get(reply, "error"));
}

Failure js_do(const char *method, json_t *arguments) {
    g_autoptr(Arena) arena = arena_new();
    return g_intern_string(js_call(arena, method, arguments, nullptr));
}

json_t *js_text(const char *text) {
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    return json_string(valid);
}

static json_int_t address(const void *pointer) {
    return (uintptr_t)pointer;
}

json_t *js_bytes(const void *data, size_t size) {
    return json_pack("{s:I, s:I}", "$bytes", address(data), "size", (json_int_t)size);
}

json_t *js_callback(JsCallback *callback, void *context) {
    return json_pack("{s:I, s:I}", "$callback", address(callback), "context", address(context));
}

Bytes js_take_bytes(Arena *arena, json_t *value) {
    return (Bytes){arena_own(arena, (void *)(uintptr_t)js_integer(value, "$bytes"), free),
                   (size_t)js_integer(value, "size")};
}

static void *run_callback(void *request) {
    g_autoptr(Arena) arena = arena_new();
    json_auto_t *call = json_loads(request, 0, nullptr);
    free(request);
    JsCallback *callback = (JsCallback *)(uintptr_t)js_integer(call, "$callback");
    json_t *result = callback(arena, (void *)(uintptr_t)js_integer(call, "context"),
                              json_object_get(call, "arguments"));
    js_do("$return", json_pack("[I, o?]", js_integer(call, "id"), result));
    return nullptr;
}

// The host's way to call back. This frees the request.
void js_enter(char *request, bool has_threads) {
    if (!has_threads || !start_thread(run_callback, request))
        run_callback(request);
}
