// Calls between C and the JavaScript host, whose side is npm/compiler/bridge.js. Arguments and
// results travel as JSON. The host lives on the main thread; a caller on another waits for it.
#pragma once

#include <jansson.h>

#include "host/host.h"

// Calls a method of the host with an array of arguments, which this takes over. The arena owns the
// result. `result` may be nullptr.
Failure js_call(Arena *arena, const char *method, json_t *arguments, json_t **result);

// The same, for a method whose failures are only the system's own errors.
Failure js_do(const char *method, json_t *arguments);

// Arguments. Text need not be UTF-8, and bytes arrive as a Uint8Array.
json_t *js_text(const char *text);
json_t *js_bytes(const void *data, size_t size);

// A function that the host may call, with an array of arguments. It runs on a thread of its own if
// there can be one, and its arena lives until the host has its result.
typedef json_t *JsCallback(Arena *arena, void *context, json_t *arguments);
json_t *js_callback(JsCallback *callback, void *context);

// A Uint8Array of a result. The arena takes it over.
Bytes js_take_bytes(Arena *arena, json_t *value);

// A member of a result, which is 0 when it is missing.
static inline json_int_t js_integer(json_t *object, const char *key) {
    return json_integer_value(json_object_get(object, key));
}
