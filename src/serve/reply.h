// What a page asks for, and the answers that it can get.
#pragma once

#include <jansson.h>
#include <microhttpd.h>

#include "base/arena.h"

typedef struct {
    Arena *arena;
    struct MHD_Connection *connection;
} Request;

// The value of a key in the query, or nullptr.
const char *request_value(const Request *request, const char *key);

typedef struct {
    unsigned status;
    struct MHD_Response *response; // nullptr drops the connection
} Reply;

// These copy the body. Its media type follows from the extension of `name`.
Reply reply_bytes(const char *name, const void *data, size_t size);
Reply reply_text(const char *name, const char *text);

// These take over the open file, and the JSON value.
Reply reply_file(const char *name, int file, size_t size);
Reply reply_json(json_t *value);

Reply reply_redirect(const char *location);
Reply reply_error(unsigned status, const char *text);
Reply reply_not_found();

// Sends the reply and frees it.
enum MHD_Result reply_send(Reply reply, const Request *request);
