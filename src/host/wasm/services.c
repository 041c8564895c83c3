// Images, other programs, glslang and HTTP, from the JavaScript host.
#include <string.h>

#include "host/wasm/bridge.h"

Failure host_decode_image(Arena *arena, const char *path, int max_side, Image *image) {
    json_t *decoded = nullptr;
    Failure failure =
        js_call(arena, "decodeImage", json_pack("[o, i]", js_text(path), max_side), &decoded);
    *image = (Image){(int)js_integer(decoded, "width"), (int)js_integer(decoded, "height"),
                     (uint8_t *)js_take_bytes(arena, json_object_get(decoded, "rgba")).data};
    return failure;
}

Failure host_encode_image(Arena *arena, Image straight, bool has_alpha, Encoding encoding,
                          Bytes *bytes) {
    static const char *const FORMATS[] = {
        [IMAGE_PNG] = "png", [IMAGE_JPEG] = "jpeg", [IMAGE_WEBP] = "webp", [IMAGE_AVIF] = "avif"};
    json_t *arguments =
        json_pack("[{s:i, s:i, s:o}, {s:s, s:i, s:i, s:b}]", "width", straight.width, "height",
                  straight.height, "rgba", js_bytes(straight.rgba, image_bytes(straight)), "format",
                  FORMATS[encoding.format], "quality", encoding.quality, "effort", encoding.effort,
                  "hasAlpha", has_alpha);
    json_t *file = nullptr;
    Failure failure = js_call(arena, "encodeImage", arguments, &file);
    *bytes = js_take_bytes(arena, file);
    return failure;
}

struct HostProgram {
    Arena *arena;
    json_t *id;
};

Failure host_start_program(Arena *arena, const char *const *words, HostProgram **program) {
    json_t *command = json_array();
    while (*words)
        json_array_append_new(command, js_text(*words++));
    *program = NEW(arena, HostProgram);
    (*program)->arena = arena;
    return js_call(arena, "startProgram", json_pack("[o]", command), &(*program)->id);
}

bool host_feed_program(HostProgram *program, const void *data, size_t size) {
    return !js_do("feedProgram", json_pack("[O, o]", program->id, js_bytes(data, size)));
}

bool host_finish_program(HostProgram *program, const char **errors) {
    json_t *end = nullptr;
    js_call(program->arena, "finishProgram", json_pack("[O]", program->id), &end);
    *errors = json_string_value(json_object_get(end, "errors"));
    return json_is_true(json_object_get(end, "hasSucceeded"));
}

GlslangReply host_glslang(Arena *arena, GlslangJob job, const char *text) {
    json_t *reply = nullptr;
    if (js_call(arena, "$glslang", json_pack("[i, o]", job, js_bytes(text, strlen(text))), &reply))
        return (GlslangReply){.outcome = OUTCOME_NOT_STARTED};
    Bytes bytes = js_take_bytes(arena, json_object_get(reply, "bytes"));
    return (GlslangReply){(GlslangOutcome)js_integer(reply, "outcome"), bytes.data, bytes.size};
}

typedef struct {
    HttpHandler *handler;
    void *context;
    int port;
} Server;

static json_t *answer(Arena *arena, void *data, json_t *arguments) {
    HttpRequest request = {.arena = arena};
    json_t *pairs = nullptr;
    json_unpack(arguments, "[{s:s, s:s, s:o, s?s}]", "method", &request.method, "path",
                &request.path, "query", &pairs, "host", &request.host);
    HttpField *query = NEW_ARRAY(arena, HttpField, json_array_size(pairs) + 1);
    for (size_t i = 0; i < json_array_size(pairs); i++)
        json_unpack(json_array_get(pairs, i), "[s, s]", &query[i].key, &query[i].value);
    request.query = query;

    const Server *server = data;
    HttpResponse response = server->handler(server->context, &request);
    json_t *headers = json_object();
    for (const HttpField *header = response.headers; header->key; header++)
        json_object_set_new(headers, header->key, js_text(header->value));
    return json_pack("{s:i, s:o, s:o, s:s*}", "status", response.status, "headers", headers, "body",
                     js_bytes(response.body.data, response.body.size), "file", response.file);
}

static void stop(void *data) {
    const Server *server = data;
    js_do("stopListening", json_pack("[i]", server->port));
}

Failure host_listen(Arena *arena, int *port, HttpHandler *handler, void *context) {
    Server *server = arena_copy(arena, &(Server){handler, context, *port}, sizeof *server);
    json_t *taken = nullptr;
    Failure failure =
        js_call(arena, "listen", json_pack("[i, o]", *port, js_callback(answer, server)), &taken);
    if (!failure) {
        *port = server->port = (int)json_integer_value(taken);
        arena_own(arena, server, stop);
    }
    return failure;
}
