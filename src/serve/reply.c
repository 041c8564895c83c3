#include "serve/reply.h"

#include <stdlib.h>
#include <string.h>

// Browsers refuse a stylesheet or a module of the wrong type.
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
    for (const HttpField *field = request->query; field->key; field++) {
        if (g_str_equal(field->key, key))
            return field->value;
    }
    return nullptr;
}

Reply reply_bytes(const char *name, const void *data, size_t size) {
    return (Reply){HTTP_OK, media_type(name), .body = g_bytes_new(data, size)};
}

Reply reply_text(const char *name, const char *text) {
    return reply_bytes(name, text, strlen(text));
}

Reply reply_file(const char *name, const char *path) {
    return (Reply){HTTP_OK, media_type(name), .body = g_bytes_new(nullptr, 0), .file = path};
}

Reply reply_json(json_t *value) {
    char *text = json_dumps(value, JSON_REAL_PRECISION(7));
    Reply reply = reply_text(".json", text ? text : "null");
    free(text);
    json_decref(value);
    return reply;
}

Reply reply_error(int status, const char *text) {
    Reply reply = reply_text(".txt", text);
    reply.status = status;
    return reply;
}

Reply reply_redirect(const char *location) {
    Reply reply = reply_error(HTTP_FOUND, "");
    reply.location = location;
    return reply;
}

Reply reply_not_found() {
    return reply_error(HTTP_NOT_FOUND, "Nothing is served at this address.\n");
}

HttpResponse reply_respond(Reply reply, const Request *request) {
    const HttpField headers[] = {
        {"Content-Type", reply.type},
        {"Cache-Control", "no-store"},
        // Other sites that the user has open must not load what is served here.
        {"Cross-Origin-Resource-Policy", "same-origin"},
        {"X-Content-Type-Options", "nosniff"},
        {reply.location ? "Location" : nullptr, reply.location},
        {},
    };
    arena_own(request->arena, reply.body, (GDestroyNotify)g_bytes_unref);
    return (HttpResponse){reply.status,
                          arena_copy(request->arena, headers, sizeof headers),
                          {g_bytes_get_data(reply.body, nullptr), g_bytes_get_size(reply.body)},
                          reply.file};
}
