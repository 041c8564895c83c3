// Listens on loopback, turns strangers away, and passes each request to what is being served.
#include "scrim/serve.h"

#include <gio/gio.h>
#include <string.h>
#include <unistd.h>

#include "base/assets.h"
#include "compile/shader.h"
#include "serve/folder.h"
#include "serve/showcase.h"
#include "serve/studio.h"

// The compiler recurses as deep as a source nests, and macOS gives a thread only 512 KiB.
constexpr int STACK_BYTES = 16 << 20;
constexpr int IDLE_SECONDS = 60;
constexpr int BACKLOG = 128;

struct ScrimServer {
    Arena *arena;
    struct MHD_Daemon *daemon;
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

static Reply answer(const ScrimServer *server, const char *method, const char *url,
                    const Request *request) {
    if (!is_local(MHD_lookup_connection_value(request->connection, MHD_HEADER_KIND, "Host")))
        return reply_error(MHD_HTTP_FORBIDDEN, "Use the name localhost or 127.0.0.1.\n");
    if (!g_str_equal(method, "GET") && !g_str_equal(method, "HEAD"))
        return reply_error(MHD_HTTP_METHOD_NOT_ALLOWED, "Only GET and HEAD are served.\n");
    return url[0] == '/' ? route(server, url + 1, request) : reply_not_found();
}

static enum MHD_Result on_request(void *server, struct MHD_Connection *connection, const char *url,
                                  const char *method, const char *, const char *, size_t *body_size,
                                  void **seen) {
    // Answering before the request has ended would close the connection. Any body is dropped.
    if (!*seen || *body_size) {
        *seen = connection;
        *body_size = 0;
        return MHD_YES;
    }
    g_autoptr(Arena) arena = arena_new();
    Request request = {arena, connection};
    return reply_send(answer(server, method, url, &request), &request);
}

static bool choose_studio(ScrimServer *server, const char *source,
                          const ScrimShaderOptions *options, Log *log) {
    // A file's errors are for the studio to show. Anything else must be a built-in effect.
    g_autoptr(ScrimShader) effect = nullptr;
    if (!g_file_test(source, G_FILE_TEST_IS_REGULAR) &&
        !(effect = scrim_shader_open(source, options, log)))
        return false;
    server->studio =
        studio_new(server->arena, source, effect ? effect->source->file->path : source, options);
    log_note(log, NOWHERE, "Serving a studio for %s.", source);
    return true;
}

static bool choose_site(ScrimServer *server, const char *source, const ScrimShaderOptions *options,
                        Log *log) {
    if (source && !g_file_test(source, G_FILE_TEST_IS_DIR))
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
             g_file_test(page, G_FILE_TEST_EXISTS) ? "" : ", which has no index.html");
    return true;
}

static GSocket *listen_on(int port, GError **error) {
    g_autoptr(GSocket) socket =
        g_socket_new(G_SOCKET_FAMILY_IPV4, G_SOCKET_TYPE_STREAM, G_SOCKET_PROTOCOL_TCP, error);
    if (!socket)
        return nullptr;
    g_socket_set_listen_backlog(socket, BACKLOG);
    g_autoptr(GSocketAddress) address = g_inet_socket_address_new_from_string("127.0.0.1", port);
    return g_socket_bind(socket, address, true, error) && g_socket_listen(socket, error)
               ? g_steal_pointer(&socket)
               : nullptr;
}

static bool start(ScrimServer *server, int port, Log *log) {
    g_autoptr(GError) error = nullptr;
    g_autoptr(GSocket) socket = port ? nullptr : listen_on(SCRIM_USUAL_PORT, nullptr);
    if (!socket && !(socket = listen_on(MAX(port, 0), &error)))
        return log_error(log, NOWHERE, "%s", error->message);

    g_autoptr(GSocketAddress) address = g_socket_get_local_address(socket, nullptr);
    server->url = arena_format(server->arena, "http://127.0.0.1:%d/",
                               g_inet_socket_address_get_port(G_INET_SOCKET_ADDRESS(address)));
    server->daemon = MHD_start_daemon(
        MHD_USE_THREAD_PER_CONNECTION | MHD_USE_AUTO_INTERNAL_THREAD | MHD_USE_ITC, 0, nullptr,
        nullptr, on_request, server, MHD_OPTION_LISTEN_SOCKET, dup(g_socket_get_fd(socket)),
        MHD_OPTION_THREAD_STACK_SIZE, (size_t)STACK_BYTES, MHD_OPTION_CONNECTION_TIMEOUT,
        (unsigned)IDLE_SECONDS, MHD_OPTION_END);
    return server->daemon || log_error(log, NOWHERE, "cannot start the server's threads");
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
    MHD_stop_daemon(server->daemon);
    arena_free(server->arena);
}
