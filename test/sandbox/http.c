#include "test/sandbox/http.h"

#include <arpa/inet.h>
#include <microhttpd.h>
#include <stdlib.h>
#include <string.h>

enum {
    LARGEST_BODY = 32 * 1024 * 1024
};

static const struct route {
    const char *prefix;
    void (*serve)(struct world *world, const struct request *request, struct reply *reply);
} routes[] = {
    {"/api/", api_serve_method},
    {"/upload/", api_serve_upload},
    {"/files/", api_serve_download},
    {"/commands/", api_serve_response},
    {"/actions/", api_serve_response},
    {"/oauth/v2/authorize", oauth_serve_page},
    {"/oauth/v2/choice", oauth_serve_choice},
    {"/sandbox/", control_serve},
};

void http_reply(struct reply *reply, unsigned status, const char *type, const char *body)
{
    free(reply->body);
    reply->status = status;
    reply->type = type;
    reply->body = text_format("%s", body);
}

void http_reply_json(struct reply *reply, unsigned status, json_t *body)
{
    free(reply->body);
    reply->status = status;
    reply->type = "application/json; charset=utf-8";
    reply->body = json_dumps(body, JSON_COMPACT);
    json_decref(body);
}

static const char *header(struct MHD_Connection *connection, const char *name)
{
    const char *value = MHD_lookup_connection_value(connection, MHD_HEADER_KIND, name);
    return value ? value : "";
}

static enum MHD_Result collect(void *query, enum MHD_ValueKind kind, const char *key,
                               const char *value)
{
    (void)kind;
    field_set_text(query, key, value ? value : "");
    return MHD_YES;
}

static enum MHD_Result send_reply(struct MHD_Connection *connection, const struct reply *reply)
{
    if (reply->status == 0 || !reply->body) {
        return MHD_NO;
    }
    struct MHD_Response *response = MHD_create_response_from_buffer(
        reply->size > 0 ? reply->size : strlen(reply->body), reply->body, MHD_RESPMEM_MUST_COPY);
    MHD_add_response_header(response, "Content-Type", reply->type);
    json_t *headers = reply->headers;
    for (void *at = json_object_iter(headers); at; at = json_object_iter_next(headers, at)) {
        const char *name = json_object_iter_key(at);
        MHD_add_response_header(response, name, field_text(headers, name));
    }
    enum MHD_Result result = MHD_queue_response(connection, reply->status, response);
    MHD_destroy_response(response);
    return result;
}

static enum MHD_Result answer(struct world *world, struct MHD_Connection *connection,
                              const char *url, const struct text *body)
{
    struct request request = {
        .content_type = header(connection, "Content-Type"),
        .authorization = header(connection, "Authorization"),
        .query = json_object(),
        .body = body->data,
        .size = body->size,
    };
    MHD_get_connection_values(connection, MHD_GET_ARGUMENT_KIND, collect, request.query);
    struct reply reply = {.headers = json_object()};
    http_reply(&reply, MHD_HTTP_NOT_FOUND, "text/plain", "not found\n");
    for (size_t i = 0; i < COUNT_OF(routes); i++) {
        if (text_starts(url, routes[i].prefix)) {
            request.path = url + strlen(routes[i].prefix);
            pthread_mutex_lock(&world->lock);
            routes[i].serve(world, &request, &reply);
            pthread_mutex_unlock(&world->lock);
        }
    }
    enum MHD_Result result = send_reply(connection, &reply);
    free(reply.body);
    json_decref(reply.headers);
    json_decref(request.query);
    return result;
}

static enum MHD_Result receive(void *world, struct MHD_Connection *connection, const char *url,
                               const char *method, const char *version, const char *data,
                               size_t *size, void **state)
{
    (void)method;
    (void)version;
    struct text *body = *state;
    if (!body) {
        body = calloc(1, sizeof *body);
        *state = body;
        return body && text_open(body) ? MHD_YES : MHD_NO;
    }
    if (*size > 0) {
        fwrite(data, 1, *size, body->stream);
        *size = 0;
        return ftell(body->stream) <= LARGEST_BODY ? MHD_YES : MHD_NO;
    }
    fflush(body->stream);
    return answer(world, connection, url, body);
}

static void finish(void *unused, struct MHD_Connection *connection, void **state,
                   enum MHD_RequestTerminationCode reason)
{
    (void)unused;
    (void)connection;
    (void)reason;
    if (*state) {
        free(text_close(*state));
        free(*state);
        *state = NULL;
    }
}

struct MHD_Daemon *http_start(struct world *world, uint16_t *port)
{
    struct sockaddr_in address = {
        .sin_family = AF_INET, .sin_port = htons(*port), .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    pthread_mutex_lock(&world->lock);
    struct MHD_Daemon *daemon =
        MHD_start_daemon(MHD_USE_THREAD_PER_CONNECTION | MHD_USE_POLL_INTERNAL_THREAD | MHD_USE_ITC,
                         *port, NULL, NULL, receive, world, MHD_OPTION_SOCK_ADDR, &address,
                         MHD_OPTION_NOTIFY_COMPLETED, finish, NULL, MHD_OPTION_END);
    if (daemon) {
        *port = MHD_get_daemon_info(daemon, MHD_DAEMON_INFO_BIND_PORT)->port;
        snprintf(world->origin, sizeof world->origin, "http://127.0.0.1:%u", (unsigned)*port);
    }
    pthread_mutex_unlock(&world->lock);
    return daemon;
}

void http_stop(struct MHD_Daemon *daemon)
{
    MHD_stop_daemon(daemon);
}
