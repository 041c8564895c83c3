// Listens on loopback, turns strangers away, and passes each request to what is being served.
#include "scrim/serve.h"

#include <string.h>

#include "base/assets.h"
#include "compile/shader.h"
#include "serve/folder.h"
#include "serve/showcase.h"
#include "serve/studio.h"

struct ScrimServer {
    Arena *arena;
    const char *url;
    // One of these three.
    const char *folder;
    Studio *studio;
    Showcase *showcase;
};

// A site that points its own name at 127.0.0.1 still sends that name. The port may be a tunnel's.
static bool is_local(const char *host) {
    return host && g_regex_match_simple("^(localhost|127\\.0\\.0\\.1|\\[::1\\])(:[0-9]+)?$", host,
                                        G_REGEX_CASELESS, 0);
}

static Reply route(const ScrimServer *server, const char *path, const Request *request) {
    if (server->folder)
        return folder_reply(server->folder, path, request);
    if (g_str_has_prefix(path, "studio/")) {
        const char *text = asset_text(arena_format(request->arena, "web/%s", path));
        return text ? reply_text(path, text) : reply_not_found();
    }
    return server->studio ? studio_reply(server->studio, path, request)
                          : showcase_reply(server->showcase, path, request);
}

static Reply answer(const ScrimServer *server, const Request *request) {
    if (!is_local(request->host))
        return reply_error(HTTP_FORBIDDEN, "Use the name localhost or 127.0.0.1.\n");
    if (!g_str_equal(request->method, "GET") && !g_str_equal(request->method, "HEAD"))
        return reply_error(HTTP_METHOD_NOT_ALLOWED, "Only GET and HEAD are served.\n");
    return request->path[0] == '/' ? route(server, request->path + 1, request) : reply_not_found();
}

static HttpResponse on_request(void *server, const Request *request) {
    return reply_respond(answer(server, request), request);
}

static bool choose_studio(ScrimServer *server, const char *source,
                          const ScrimShaderOptions *options, Log *log) {
    // A file's errors are for the studio to show. Anything else must be a built-in effect.
    g_autoptr(ScrimShader) effect = nullptr;
    if (host_status(source).kind != FILE_REGULAR &&
        !(effect = scrim_shader_open(source, options, log)))
        return false;
    server->studio = studio_new(server->arena, source, effect ? effect->path : source, options);
    log_note(log, NOWHERE, "Serving a studio for %s.", source);
    return true;
}

static bool choose_site(ScrimServer *server, const char *source, const ScrimShaderOptions *options,
                        Log *log) {
    if (source && host_status(source).kind != FILE_FOLDER)
        return choose_studio(server, source, options, log);
    if (options->exact || (options->settings && options->settings[0]))
        return log_error(log, NOWHERE, "--set and --exact need a shader, not %s",
                         source ? "a folder" : "the catalogue");
    if (!source) {
        server->showcase = showcase_new(server->arena);
        log_note(log, NOWHERE, "Serving the catalogue.");
        return true;
    }
    server->folder = arena_format(server->arena, "%s", source);
    g_autofree char *page = g_build_filename(source, "index.html", nullptr);
    log_note(log, NOWHERE, "Serving the folder %s%s.", source,
             host_status(page).kind ? "" : ", which has no index.html");
    return true;
}

static bool start(ScrimServer *server, int asked, Log *log) {
    int port = asked ? MAX(asked, 0) : SCRIM_USUAL_PORT;
    Failure failure = host_listen(server->arena, &port, on_request, server);
    if (failure && !asked) {
        port = 0;
        failure = host_listen(server->arena, &port, on_request, server);
    }
    if (failure)
        return log_error(log, NOWHERE, "cannot listen on 127.0.0.1:%d: %s", port, failure);
    server->url = arena_format(server->arena, "http://127.0.0.1:%d/", port);
    return true;
}

ScrimServer *scrim_server_start(const char *source, const ScrimServeOptions *options,
                                ScrimLog *log) {
    ScrimServeOptions chosen = options ? *options : (ScrimServeOptions){};
    Arena *arena = arena_new();
    ScrimServer *server = NEW(arena, ScrimServer);
    server->arena = arena;
    if (choose_site(server, source, &chosen.shader, log) && start(server, chosen.port, log))
        return server;
    arena_free(arena);
    return nullptr;
}

const char *scrim_server_url(const ScrimServer *server) {
    return server->url;
}

void scrim_server_stop(ScrimServer *server) {
    arena_free(server->arena);
}
