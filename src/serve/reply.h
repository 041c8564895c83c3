// What a page asks for, and the answers that it can get.
#pragma once

#include <jansson.h>

#include "host/host.h"

typedef HttpRequest Request;

// The value of a key in the query, or nullptr.
const char *request_value(const Request *request, const char *key);

enum {
    HTTP_OK = 200,
    HTTP_FOUND = 302,
    HTTP_BAD_REQUEST = 400,
    HTTP_FORBIDDEN = 403,
    HTTP_NOT_FOUND = 404,
    HTTP_METHOD_NOT_ALLOWED = 405
};

typedef struct {
    int status;
    const char *type;
    GBytes *body;
    const char *file, *location; // these must last as long as the request
} Reply;

// These copy the body. Its media type follows from the extension of `name`.
Reply reply_bytes(const char *name, const void *data, size_t size);
Reply reply_text(const char *name, const char *text);
Reply reply_file(const char *name, const char *path);

// Takes over the value.
Reply reply_json(json_t *value);

Reply reply_redirect(const char *location);
Reply reply_error(int status, const char *text);
Reply reply_not_found();

// Gives the reply to the request's arena.
HttpResponse reply_respond(Reply reply, const Request *request);
