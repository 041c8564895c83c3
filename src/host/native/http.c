// HTTP, through libmicrohttpd.
#include <errno.h>
#include <fcntl.h>
#include <microhttpd.h>
#include <netinet/in.h>
#include <unistd.h>

#include "base/list.h"
#include "host/native/library.h"
#include "host/threads.h"

constexpr int IDLE_SECONDS = 60;
constexpr int BACKLOG = 128;

typedef struct {
    void *library;
    struct MHD_Daemon *daemon;
    HttpHandler *handler;
    void *context;
} Server;

#define MHD(name) LIBRARY_FUNCTION(server->library, MHD_##name)

typedef struct {
    Arena *arena;
    LIST(HttpField) fields;
} Query;

static enum MHD_Result add_field(void *data, enum MHD_ValueKind, const char *key,
                                 const char *value) {
    Query *query = data;
    PUSH(query->arena, query->fields, (HttpField){key, value ? value : ""});
    return MHD_YES;
}

static struct MHD_Response *open_body(const Server *server, const HttpResponse *response) {
    if (!response->file)
        return MHD(create_response_from_buffer)(response->body.size, (void *)response->body.data,
                                                MHD_RESPMEM_MUST_COPY);
    int file = open(response->file, O_RDONLY | O_CLOEXEC);
    return file < 0 ? nullptr : MHD(create_response_from_fd)(lseek(file, 0, SEEK_END), file);
}

static enum MHD_Result on_request(void *data, struct MHD_Connection *connection, const char *path,
                                  const char *method, const char *, const char *, size_t *body_size,
                                  void **seen) {
    // Answering before the request has ended would close the connection. Any body is dropped.
    if (!*seen || *body_size) {
        *seen = connection;
        *body_size = 0;
        return MHD_YES;
    }
    const Server *server = data;
    g_autoptr(Arena) arena = arena_new();
    Query query = {.arena = arena};
    MHD(get_connection_values)(connection, MHD_GET_ARGUMENT_KIND, add_field, &query);
    PUSH(arena, query.fields, (HttpField){});
    const char *host = MHD(lookup_connection_value)(connection, MHD_HEADER_KIND, "Host");
    HttpResponse response = server->handler(
        server->context, &(HttpRequest){arena, method, path, host, query.fields.items});

    struct MHD_Response *reply = open_body(server, &response);
    if (!reply)
        return MHD_NO;
    for (const HttpField *header = response.headers; header->key; header++)
        MHD(add_response_header)(reply, header->key, header->value);
    enum MHD_Result result = MHD(queue_response)(connection, response.status, reply);
    MHD(destroy_response)(reply);
    return result;
}

static Failure open_socket(int *port, int *listener) {
    struct sockaddr_in address = {
        .sin_family = AF_INET, .sin_port = htons(*port), .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    socklen_t size = sizeof address;
    *listener = socket(AF_INET, SOCK_STREAM, 0);
    if (*listener < 0)
        return g_strerror(errno);
    if (setsockopt(*listener, SOL_SOCKET, SO_REUSEADDR, &(int){1}, sizeof(int)) != 0 ||
        bind(*listener, (struct sockaddr *)&address, size) != 0 ||
        listen(*listener, BACKLOG) != 0 ||
        getsockname(*listener, (struct sockaddr *)&address, &size) != 0) {
        Failure failure = g_strerror(errno);
        close(*listener);
        return failure;
    }
    fcntl(*listener, F_SETFL, O_NONBLOCK);
    *port = ntohs(address.sin_port);
    return nullptr;
}

static void stop(void *data) {
    const Server *server = data;
    MHD(stop_daemon)(server->daemon);
}

Failure host_listen(Arena *arena, int *port, HttpHandler *handler, void *context) {
    Server *server = NEW(arena, Server);
    *server = (Server){.library = dlopen(LIBRARY_FILE("microhttpd", "12"), RTLD_LAZY),
                       .handler = handler,
                       .context = context};
    if (!server->library)
        return "libmicrohttpd cannot be loaded";
    int listener = -1;
    Failure failure = open_socket(port, &listener);
    if (failure)
        return failure;
    server->daemon = MHD(start_daemon)(
        MHD_USE_THREAD_PER_CONNECTION | MHD_USE_AUTO_INTERNAL_THREAD | MHD_USE_ITC, 0, nullptr,
        nullptr, on_request, server, MHD_OPTION_LISTEN_SOCKET, listener,
        MHD_OPTION_THREAD_STACK_SIZE, (size_t)THREAD_STACK_BYTES, MHD_OPTION_CONNECTION_TIMEOUT,
        (unsigned)IDLE_SECONDS, MHD_OPTION_END);
    if (!server->daemon)
        return "the server's threads cannot start";
    arena_own(arena, server, stop);
    return nullptr;
}
