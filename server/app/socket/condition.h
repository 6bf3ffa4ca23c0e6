/* How this server's socket is doing, for the log, /health, the metrics and doctor. */
#pragma once

#include "server/base/thread.h"
#include "server/inbound/arrival.h"

enum {
    SOCKET_TROUBLE_SIZE = 200,
    SOCKET_REPORT_SECONDS = 60, /* how often an unchanged state is written to Postgres */
};

enum socket_state {
    SOCKET_DOWN,
    SOCKET_REFUSED, /* Slack does not take SLACK_APP_TOKEN */
    SOCKET_CONNECTED,
};

struct socket_status {
    enum socket_state state;
    char trouble[SOCKET_TROUBLE_SIZE]; /* empty while it is connected */
};

/* Safe from any thread. */
struct socket_condition {
    const struct inbound *inbound;
    struct monitor monitor;
    struct socket_status status;
    int64_t reported_at;
};

void socket_condition_init(struct socket_condition *condition, const struct inbound *inbound);
void socket_condition_destroy(struct socket_condition *condition);

/* Logs a change, and has a worker tell Postgres. `trouble` is "" with SOCKET_CONNECTED. */
void socket_condition_set(struct socket_condition *condition, enum socket_state state,
                          const char *trouble);

/* Adds `socket` to an answer of /health, which is degraded unless it is connected. */
void socket_condition_add_to_health(struct socket_condition *condition, json_t *health);
void socket_condition_write_metrics(struct socket_condition *condition, struct buffer *text);
