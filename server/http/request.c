#include <stdlib.h>
#include <string.h>

#include "server/base/workers.h"
#include "server/http/exchange.h"

const void *request_context(const struct request *request)
{
    return request->route->context;
}

const char *request_path_rest(const struct request *request)
{
    return request->path + strlen(request->route->path);
}

const struct buffer *request_body(const struct request *request)
{
    return &request->body;
}

const char *request_header(const struct request *request, const char *name)
{
    return MHD_lookup_connection_value(request->connection, MHD_HEADER_KIND, name);
}

const char *request_query(const struct request *request, const char *name)
{
    return MHD_lookup_connection_value(request->connection, MHD_GET_ARGUMENT_KIND, name);
}

const char *request_cookie(const struct request *request, const char *name)
{
    return MHD_lookup_connection_value(request->connection, MHD_COOKIE_KIND, name);
}

int64_t request_deadline(const struct request *request, int milliseconds)
{
    return request->started_us / 1000 + milliseconds;
}

static void run_deferred(void *context)
{
    struct request *request = context;
    request->deferred_handler(request);
}

void request_hand_over(struct request *request, struct workers *workers, request_handler *handler)
{
    request->deferred_handler = handler;
    if (!workers_submit(workers, TASK_OF_NOBODY, run_deferred, request)) {
        request_refuse(request, MHD_HTTP_SERVICE_UNAVAILABLE, "the server is too busy");
    }
}

void request_answer(struct request *request, unsigned status, const char *const *headers,
                    const char *body)
{
    request->status = status;
    request->answer_length = strlen(body);
    request->response = MHD_create_response_from_buffer(request->answer_length, (void *)body,
                                                        MHD_RESPMEM_MUST_COPY);
    if (request->response == NULL) {
        abort();
    }
    for (; headers != NULL && headers[0] != NULL; headers += 2) {
        MHD_add_response_header(request->response, headers[0], headers[1]);
    }
    if (pthread_equal(pthread_self(), request->thread)) {
        request->answered_at_once = true;
    } else {
        http_server_return(request->server, request);
    }
}

void request_answer_json(struct request *request, unsigned status, json_t *body)
{
    static const char *const HEADERS[] = {"Content-Type", "application/json; charset=utf-8", NULL};
    struct buffer text = {0};
    json_write(&text, body);
    json_decref(body);
    request_answer(request, status, HEADERS, buffer_text(&text));
    buffer_release(&text);
}

void request_refuse(struct request *request, unsigned status, const char *reason)
{
    request_answer_json(request, status, json_pack("{s:s}", "error", reason));
}
