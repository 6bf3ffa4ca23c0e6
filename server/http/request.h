/*
 * One HTTP request. Handlers start on the server's only thread and must not block there: they
 * answer at once, or leave it to another thread. Either way each request is answered exactly once,
 * and must not be touched afterwards.
 */
#pragma once

#include <microhttpd.h>

#include "server/base/json.h"

struct request;
struct workers;

typedef void request_handler(struct request *request);

/* The route's. */
const void *request_context(const struct request *request);
const struct buffer *request_body(const struct request *request);

/* What follows the route's own path. */
const char *request_path_rest(const struct request *request);

/* NULL when absent. Header names match in any letter case. */
const char *request_header(const struct request *request, const char *name);
const char *request_query(const struct request *request, const char *name);
const char *request_cookie(const struct request *request, const char *name);

/* The deadline, on clock_steady_ms(), that lies this long after the request began. */
int64_t request_deadline(const struct request *request, int milliseconds);

/* Leaves it to `handler` on one of the workers, or answers 503 if they have too much to do. */
void request_hand_over(struct request *request, struct workers *workers, request_handler *handler);

/* `headers` is names and values in turn, ended by NULL; or NULL. Everything is copied. */
void request_answer(struct request *request, unsigned status, const char *const *headers,
                    const char *body);

/* Takes over `body`. */
void request_answer_json(struct request *request, unsigned status, json_t *body);

/* Answers {"error": reason}. */
void request_refuse(struct request *request, unsigned status, const char *reason);
