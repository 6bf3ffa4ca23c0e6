#include "server/app/socket/condition.h"

#include <microhttpd.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "core/base/calendar.h"
#include "db/outbox/status.h"
#include "server/app/socket/envelope.h"
#include "server/base/clock.h"
#include "server/base/log.h"
#include "server/base/metrics.h"
#include "server/base/workers.h"

enum {
    REPORT_MS = 1000
};

struct dated_status {
    struct db_pool *pool;
    struct socket_status status;
    int64_t at;
};

void socket_condition_init(struct socket_condition *condition, const struct inbound *inbound)
{
    *condition = (struct socket_condition){inbound, .status.trouble = "it is not open yet"};
    monitor_init(&condition->monitor);
    metrics_expect_request(ENVELOPE_ROUTE, MHD_HTTP_OK);
    metrics_expect_request(ENVELOPE_ROUTE, MHD_HTTP_SERVICE_UNAVAILABLE);
}

void socket_condition_destroy(struct socket_condition *condition)
{
    monitor_destroy(&condition->monitor);
}

static void store_report(struct db *db, void *context)
{
    const struct dated_status *report = context;
    db_socket_report_save(db, (struct socket_report){report->at, report->status.trouble});
}

static void commit_report(void *context)
{
    struct dated_status *report = context;
    enum db_status status =
        db_transact(report->pool, clock_steady_ms() + REPORT_MS, store_report, report);
    (void)status; /* the next report makes up for one that failed */
    free(report);
}

void socket_condition_set(struct socket_condition *condition, enum socket_state state,
                          const char *trouble)
{
    struct dated_status *report = memory_new(1, sizeof *report);
    *report = (struct dated_status){condition->inbound->pool, {.state = state}, clock_real()};
    snprintf(report->status.trouble, sizeof report->status.trouble, "%s", trouble);
    monitor_enter(&condition->monitor);
    bool changed = strcmp(condition->status.trouble, report->status.trouble) != 0;
    bool due =
        changed || report->at - condition->reported_at >= SOCKET_REPORT_SECONDS * INSTANT_SECOND;
    condition->status = report->status;
    condition->reported_at = due ? report->at : condition->reported_at;
    monitor_leave(&condition->monitor);
    if (changed && state == SOCKET_CONNECTED) {
        log_info("socket: connected to Slack");
    } else if (changed) {
        log_warning("socket: down: %s", trouble);
    }
    if (!due ||
        !workers_submit(condition->inbound->workers, TASK_OF_NOBODY, commit_report, report)) {
        free(report);
    }
}

static struct socket_status status_of(struct socket_condition *condition)
{
    monitor_enter(&condition->monitor);
    struct socket_status status = condition->status;
    monitor_leave(&condition->monitor);
    return status;
}

void socket_condition_add_to_health(struct socket_condition *condition, json_t *health)
{
    static const char *const NAMES[] = {
        [SOCKET_DOWN] = "down", [SOCKET_REFUSED] = "refused", [SOCKET_CONNECTED] = "connected"};
    struct socket_status status = status_of(condition);
    json_set_text(health, "socket", NAMES[status.state]);
    if (status.state != SOCKET_CONNECTED) {
        json_array_append_new(json_object_get(health, "reasons"),
                              json_sprintf("the socket is down: %s", status.trouble));
        if (json_text_is(health, "status", "ok")) {
            json_set_text(health, "status", "degraded");
        }
    }
}

void socket_condition_write_metrics(struct socket_condition *condition, struct buffer *text)
{
    enum socket_state state = status_of(condition).state;
    metrics_write_gauge(text, "wordle_golf_socket_up",
                        "Whether this server holds a Socket Mode connection.",
                        state == SOCKET_CONNECTED);
    metrics_write_gauge(text, "wordle_golf_socket_token_refused",
                        "Whether Slack refuses SLACK_APP_TOKEN.", state == SOCKET_REFUSED);
}
