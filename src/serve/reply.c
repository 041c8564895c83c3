#include "serve/reply.h"

#include <stdlib.h>
#include <string.h>

// Browsers refuse a stylesheet or a module of the wrong type, and GIO knows no types on a machine
// without a desktop's database of them.
static const struct {
    const char *extension, *type;
} MEDIA_TYPES[] = {
    {".html", "text/html; charset=utf-8"},
    {".css", "text/css; charset=utf-8"},
    {".js", "text/javascript; charset=utf-8"},
    {".mjs", "text/javascript; charset=utf-8"},
    {".txt", "text/plain; charset=utf-8"},
    {".json", "application/json"},
    {".xml", "application/xml"},
    {".pdf", "application/pdf"},
    {".wasm", "application/wasm"},
    {".avif", "image/avif"},
    {".gif", "image/gif"},
    {".ico", "image/x-icon"},
    {".jpeg", "image/jpeg"},
    {".jpg", "image/jpeg"},
    {".png", "image/png"},
    {".svg", "image/svg+xml"},
    {".webp", "image/webp"},
    {".mp4", "video/mp4"},
    {".webm", "video/webm"},
    {".woff2", "font/woff2"},
};

static const char *media_type(const char *name) {
    const char *extension = strrchr(name, '.');
    for (size_t i = 0; extension && i < G_N_ELEMENTS(MEDIA_TYPES); i++) {
        if (g_ascii_strcasecmp(extension, MEDIA_TYPES[i].extension) == 0)
            return MEDIA_TYPES[i].type;
    }
    return "application/octet-stream";
}

const char *request_value(const Request *request, const char *key) {
    return MHD_lookup_connection_value(request->connection, MHD_GET_ARGUMENT_KIND, key);
}

static Reply with_header(Reply reply, const char *header, const char *value) {
    if (reply.response)
        MHD_add_response_header(reply.response, header, value);
    return reply;
}

static Reply found(const char *name, struct MHD_Response *response) {
    return with_header((Reply){MHD_HTTP_OK, response}, "Content-Type", media_type(name));
}

Reply reply_bytes(const char *name, const void *data, size_t size) {
    return found(name, MHD_create_response_from_buffer(size, (void *)data, MHD_RESPMEM_MUST_COPY));
}

Reply reply_text(const char *name, const char *text) {
    return reply_bytes(name, text, strlen(text));
}

Reply reply_file(const char *name, int file, size_t size) {
    return found(name, MHD_create_response_from_fd(size, file));
}

Reply reply_json(json_t *value) {
    char *text = json_dumps(value, JSON_REAL_PRECISION(7));
    Reply reply = reply_text(".json", text ? text : "null");
    free(text);
    json_decref(value);
    return reply;
}

Reply reply_error(unsigned status, const char *text) {
    return (Reply){status, reply_text(".txt", text).response};
}

Reply reply_redirect(const char *location) {
    return with_header(reply_error(MHD_HTTP_FOUND, ""), "Location", location);
}

Reply reply_not_found() {
    return reply_error(MHD_HTTP_NOT_FOUND, "Nothing is served at this address.\n");
}

enum MHD_Result reply_send(Reply reply, const Request *request) {
    if (!reply.response)
        return MHD_NO;
    with_header(reply, "Cache-Control", "no-store");
    // Other sites that the user has open must not load what is served here as a script or an image.
    with_header(reply, "Cross-Origin-Resource-Policy", "same-origin");
    with_header(reply, "X-Content-Type-Options", "nosniff");
    enum MHD_Result result = MHD_queue_response(request->connection, reply.status, reply.response);
    MHD_destroy_response(reply.response);
    return result;
}
