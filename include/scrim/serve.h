// A preview server that only this machine can reach.
#pragma once

#include "shader.h"

typedef struct ScrimServer ScrimServer;

enum { SCRIM_USUAL_PORT = 8640, SCRIM_ANY_PORT = -1 };

typedef struct {
    int port;                  // default: SCRIM_USUAL_PORT, or any free one when that is taken
    ScrimShaderOptions shader; // for a studio, which reads the source from its file
} ScrimServeOptions;

// Serves a folder's files, a studio for a shader, or the catalogue when `source` is NULL, on
// threads of its own. A note in the log says which.
SCRIM_API ScrimServer *scrim_server_start(const char *source, const ScrimServeOptions *options,
                                          ScrimLog *log);

// Such as "http://127.0.0.1:8640/". It lives as long as the server.
SCRIM_API const char *scrim_server_url(const ScrimServer *server);

// Waits for the requests under way, and frees the server.
SCRIM_API void scrim_server_stop(ScrimServer *server);
