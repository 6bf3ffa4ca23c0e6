#include "server/http/server.h"

#include <errno.h>
#include <netdb.h>
#include <poll.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/eventfd.h>
#include <unistd.h>

#include "server/base/clock.h"
#include "server/base/log.h"
#include "server/base/metrics.h"
#include "server/base/thread.h"
#include "server/base/version.h"
#include "server/http/clients.h"
#include "server/http/exchange.h"

enum {
    HEADER_BYTES_MAX = 16 * 1024,
    /* libmicrohttpd keeps the headers here, a copy of the cookies, their index and the answer's. */
    CONNECTION_BYTES = 3 * HEADER_BYTES_MAX,
    SMALL_BODY_BYTES = 16 * 1024, /* always accepted, so large bodies cannot crowd out shares */
    SWEEP_MS = 250,
    DISCARD_MS = 2000, /* for the rest of a body that is too large */
    DRAIN_MS = 1000,   /* for requests that are still arriving when the server stops */
};

static const char TOO_LARGE[] = "the body is larger than 1 MiB";

struct http_server {
    const struct route *routes;
    struct MHD_Daemon *daemon;
    pthread_t thread;
    int wake; /* an eventfd */
    atomic_bool stopping;

    /* Only for the server's thread. */
    struct clients clients;
    size_t body_bytes;
    size_t answer_bytes;
    int open_requests;
    int deferred_requests;

    pthread_mutex_t lock;
    struct request *answered;
};

static struct client *client_of(struct MHD_Connection *connection)
{
    return MHD_get_connection_info(connection, MHD_CONNECTION_INFO_SOCKET_CONTEXT)->socket_context;
}

static void on_connection(void *context, struct MHD_Connection *connection, void **client,
                          enum MHD_ConnectionNotificationCode change)
{
    struct http_server *server = context;
    if (change == MHD_CONNECTION_NOTIFY_STARTED) {
        *client = clients_add(
            &server->clients,
            MHD_get_connection_info(connection, MHD_CONNECTION_INFO_CONNECTION_FD)->connect_fd);
    } else {
        clients_remove(&server->clients, *client);
    }
}

static void *on_first_line(void *context, const char *uri, struct MHD_Connection *connection)
{
    (void)uri;
    struct http_server *server = context;
    struct request *request = memory_new(1, sizeof *request);
    request->server = server;
    request->thread = pthread_self();
    request->connection = connection;
    request->started_us = clock_steady_us();
    server->open_requests++;
    client_allow(client_of(connection), CLIENT_REQUEST_MS);
    return request;
}

static void drop_body(struct request *request)
{
    request->server->body_bytes -= request->body.length;
    buffer_release(&request->body);
}

static void on_completed(void *context, struct MHD_Connection *connection, void **state,
                         enum MHD_RequestTerminationCode how)
{
    (void)how;
    struct http_server *server = context;
    struct request *request = *state;
    if (request == NULL) {
        return;
    }
    if (request->response != NULL) {
        MHD_destroy_response(request->response);
    }
    server->answer_bytes -= request->sending ? request->answer_length : 0;
    drop_body(request);
    free(request);
    *state = NULL;
    server->open_requests--;
    client_allow(client_of(connection), CLIENT_IDLE_MS);
}

static void count_answer(const struct request *request)
{
    metrics_count_request(request->route != NULL ? request->route->path : "other", request->status,
                          clock_steady_us() - request->started_us);
}

/*
 * libmicrohttpd cannot answer in mid-upload, so this answer goes straight to the socket. What else
 * arrives is read and dropped for a while: closing now would reset a client that is still sending.
 */
static void refuse_upload(struct request *request, unsigned status, const char *reason)
{
    struct buffer body = {0};
    struct buffer answer = {0};
    buffer_printf(&body, "{\"error\":\"%s\"}", reason);
    buffer_printf(&answer,
                  "HTTP/1.1 %u %s\r\nConnection: close\r\nContent-Length: %zu\r\n"
                  "Content-Type: application/json; charset=utf-8\r\n\r\n%s",
                  status, MHD_get_reason_phrase_for(status), body.length, body.bytes);
    client_send_last(client_of(request->connection), &answer, DISCARD_MS);
    buffer_release(&answer);
    buffer_release(&body);
    drop_body(request);
    request->discarding = true;
    request->status = status;
    count_answer(request);
}

static const struct route *find_route(const struct route *routes, const char *path)
{
    for (; routes->path != NULL; routes++) {
        size_t length = strlen(routes->path);
        if (strncmp(routes->path, path, length) == 0 &&
            (path[length] == '\0' || routes->path[length - 1] == '/')) {
            return routes;
        }
    }
    return NULL;
}

static bool route_allows(const struct route *route, const char *method)
{
    for (const char *rest = route->methods; *rest != '\0'; rest += strspn(rest, ", ")) {
        size_t length = strcspn(rest, ",");
        if (strlen(method) == length && strncmp(rest, method, length) == 0) {
            return true;
        }
        rest += length;
    }
    return false;
}

static void read_headers(struct request *request, const char *path, const char *method)
{
    request->path = path;
    request->route = find_route(request->server->routes, path);
    const char *length = request_header(request, MHD_HTTP_HEADER_CONTENT_LENGTH);
    size_t header_bytes =
        MHD_get_connection_info(request->connection, MHD_CONNECTION_INFO_REQUEST_HEADER_SIZE)
            ->header_size;
    if (header_bytes > HEADER_BYTES_MAX) {
        request_refuse(request, MHD_HTTP_REQUEST_HEADER_FIELDS_TOO_LARGE,
                       "the headers are larger than 16 KiB");
    } else if (request->route == NULL) {
        request_refuse(request, MHD_HTTP_NOT_FOUND, "there is no such route");
    } else if (!route_allows(request->route, method)) {
        request_refuse(request, MHD_HTTP_METHOD_NOT_ALLOWED, "this route takes other methods");
        MHD_add_response_header(request->response, MHD_HTTP_HEADER_ALLOW, request->route->methods);
    } else if (length != NULL && strtoull(length, NULL, 10) > HTTP_BODY_BYTES_MAX) {
        if (request_header(request, MHD_HTTP_HEADER_EXPECT) != NULL) {
            request_refuse(request, MHD_HTTP_CONTENT_TOO_LARGE, TOO_LARGE);
        } else {
            refuse_upload(request, MHD_HTTP_CONTENT_TOO_LARGE, TOO_LARGE);
        }
    }
}

static void read_body(struct request *request, const char *bytes, size_t length)
{
    struct http_server *server = request->server;
    size_t total = request->body.length + length;
    if (request->discarding) {
        return;
    }
    if (total > HTTP_BODY_BYTES_MAX) {
        refuse_upload(request, MHD_HTTP_CONTENT_TOO_LARGE, TOO_LARGE);
    } else if (total > SMALL_BODY_BYTES && server->body_bytes > HTTP_LARGE_BODIES_BYTES_MAX) {
        refuse_upload(request, MHD_HTTP_SERVICE_UNAVAILABLE, "the server is too busy");
    } else {
        buffer_add_bytes(&request->body, bytes, length);
        server->body_bytes += length;
    }
}

static enum MHD_Result send_answer(struct request *request)
{
    /* Or clients that ask for much and read slowly could fill the memory. */
    if (request->answer_length > SMALL_BODY_BYTES &&
        request->server->answer_bytes > HTTP_LARGE_BODIES_BYTES_MAX) {
        MHD_destroy_response(request->response);
        request_refuse(request, MHD_HTTP_SERVICE_UNAVAILABLE, "the server is too busy");
    }
    request->sending = true;
    request->server->answer_bytes += request->answer_length;
    count_answer(request);
    client_allow(client_of(request->connection), CLIENT_ANSWER_MS);
    if (request->server->stopping) {
        MHD_add_response_header(request->response, MHD_HTTP_HEADER_CONNECTION, "close");
    }
    return MHD_queue_response(request->connection, request->status, request->response);
}

static enum MHD_Result on_progress(void *context, struct MHD_Connection *connection,
                                   const char *path, const char *method, const char *version,
                                   const char *upload, size_t *upload_size, void **state)
{
    (void)version;
    struct http_server *server = context;
    struct request *request = *state;
    if (request->path == NULL) {
        read_headers(request, path, method);
        return request->response != NULL ? send_answer(request) : MHD_YES;
    }
    if (*upload_size > 0) {
        read_body(request, upload, *upload_size);
        *upload_size = 0;
        return MHD_YES;
    }
    if (request->deferred) {
        return send_answer(request);
    }
    if (request->discarding) {
        return MHD_NO; /* which closes the connection */
    }
    request->route->handler(request);
    if (request->answered_at_once) {
        return send_answer(request);
    }
    /* An answer that is here already waits in `answered`, which only this thread empties. */
    request->deferred = true;
    MHD_suspend_connection(connection);
    server->deferred_requests++;
    client_allow(client_of(connection), -1);
    return MHD_YES;
}

void http_server_return(struct http_server *server, struct request *request)
{
    pthread_mutex_lock(&server->lock);
    request->next_answered = server->answered;
    server->answered = request;
    if (request->next_answered == NULL) {
        eventfd_write(server->wake, 1);
    }
    pthread_mutex_unlock(&server->lock);
}

static void resume_answered(struct http_server *server)
{
    eventfd_read(server->wake, &(eventfd_t){0});
    pthread_mutex_lock(&server->lock);
    struct request *request = server->answered;
    server->answered = NULL;
    pthread_mutex_unlock(&server->lock);
    for (; request != NULL; request = request->next_answered) {
        server->deferred_requests--;
        MHD_resume_connection(request->connection);
    }
}

static void run_once(struct http_server *server)
{
    struct pollfd events[] = {
        {MHD_get_daemon_info(server->daemon, MHD_DAEMON_INFO_EPOLL_FD)->epoll_fd, POLLIN, 0},
        {server->wake, POLLIN, 0},
    };
    MHD_UNSIGNED_LONG_LONG wait_ms = SWEEP_MS;
    MHD_get_timeout(server->daemon, &wait_ms);
    poll(events, 2, wait_ms < SWEEP_MS ? (int)wait_ms : SWEEP_MS);
    if (events[1].revents != 0) {
        resume_answered(server);
    }
    MHD_run(server->daemon);
}

static void *run_server(void *context)
{
    struct http_server *server = context;
    int64_t next_sweep = 0;
    while (!server->stopping) {
        run_once(server);
        if (clock_steady_ms() >= next_sweep) {
            clients_cut_overdue(&server->clients);
            next_sweep = clock_steady_ms() + SWEEP_MS;
        }
    }
    close(MHD_quiesce_daemon(server->daemon));
    int64_t drain_end = clock_steady_ms() + DRAIN_MS;
    while (server->deferred_requests > 0 ||
           (server->open_requests > 0 && clock_steady_ms() < drain_end)) {
        run_once(server);
    }
    MHD_stop_daemon(server->daemon);
    return NULL;
}

static int open_listener(const struct config *config)
{
    char port[8];
    snprintf(port, sizeof port, "%d", config->port);
    struct addrinfo hints = {.ai_flags = AI_NUMERICHOST | AI_NUMERICSERV,
                             .ai_socktype = SOCK_STREAM};
    struct addrinfo *address = NULL;
    int listener = -1;
    if (getaddrinfo(config->bind, port, &hints, &address) == 0) {
        listener = socket(address->ai_family, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
    }
    if (listener < 0 ||
        setsockopt(listener, SOL_SOCKET, SO_REUSEADDR, &(int){1}, sizeof(int)) != 0 ||
        bind(listener, address->ai_addr, address->ai_addrlen) != 0 ||
        listen(listener, SOMAXCONN) != 0) {
        log_error("cannot listen on %s:%s (WORDLE_GOLF_BIND, PORT): %s", config->bind, port,
                  strerror(errno));
        if (listener >= 0) {
            close(listener);
        }
        listener = -1;
    }
    if (address != NULL) {
        freeaddrinfo(address);
    }
    return listener;
}

struct http_server *http_server_start(const struct config *config, const struct route *routes)
{
    int listener = open_listener(config);
    if (listener < 0) {
        return NULL;
    }
    struct http_server *server = memory_new(1, sizeof *server);
    server->routes = routes;
    server->wake = eventfd(0, EFD_NONBLOCK | EFD_CLOEXEC);
    pthread_mutex_init(&server->lock, NULL);
    /* clang-format off */
    server->daemon = MHD_start_daemon(
        MHD_USE_EPOLL | MHD_ALLOW_SUSPEND_RESUME, 0, NULL, NULL, on_progress, server,
        MHD_OPTION_LISTEN_SOCKET, listener,
        /* Room for those that were cut off and are not cleaned up yet. */
        MHD_OPTION_CONNECTION_LIMIT, (unsigned)CLIENTS_MAX + 64,
        MHD_OPTION_CONNECTION_MEMORY_LIMIT, (size_t)CONNECTION_BYTES,
        MHD_OPTION_NOTIFY_CONNECTION, on_connection, server,
        MHD_OPTION_URI_LOG_CALLBACK, on_first_line, server,
        MHD_OPTION_NOTIFY_COMPLETED, on_completed, server,
        MHD_OPTION_END);
    /* clang-format on */
    if (server->daemon == NULL || server->wake < 0) {
        log_error("cannot start the HTTP server");
        abort();
    }
    unsigned port = MHD_get_daemon_info(server->daemon, MHD_DAEMON_INFO_BIND_PORT)->port;
    server->thread = thread_start("http", run_server, server);
    log_info("wordle-golf %s listening on %s:%u", BUILD_VERSION, config->bind, port);
    return server;
}

void http_server_stop(struct http_server *server)
{
    server->stopping = true;
    eventfd_write(server->wake, 1);
    pthread_join(server->thread, NULL);
    close(server->wake);
    pthread_mutex_destroy(&server->lock);
    free(server);
}
