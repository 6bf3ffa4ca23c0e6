#include "server/app/socket/envelope.h"

#include <microhttpd.h>
#include <stdlib.h>

#include "server/base/clock.h"
#include "server/base/log.h"
#include "server/base/metrics.h"
#include "server/inbound/events.h"
#include "server/inbound/interactions.h"
#include "server/slack/message.h"

enum {
    ACKNOWLEDGEMENT_BYTES_MAX = 20480 /* Slack drops one so large, or closes the connection */
};

struct taken {
    struct envelopes *envelopes;
    json_t *acknowledgement;
    int64_t started_us;
    char *delivery;
};

json_t *envelope_parse(const struct buffer *message)
{
    const char *why = "it is larger than 1 MiB";
    json_t *parsed =
        message != NULL ? json_parse_object(buffer_text(message), message->length, &why) : NULL;
    if (parsed == NULL) {
        log_warning("socket: dropped a message: %s", why);
        metrics_count_request(
            ENVELOPE_ROUTE, message != NULL ? MHD_HTTP_BAD_REQUEST : MHD_HTTP_CONTENT_TOO_LARGE, 0);
    }
    return parsed;
}

/* Slack sends an event again unless it is acknowledged. */
static void acknowledge(void *context, struct arrival_answer answer)
{
    static const unsigned STATUSES[ARRIVAL_OUTCOME_COUNT] = {
        [ARRIVAL_HANDLED] = MHD_HTTP_OK,
        [ARRIVAL_MALFORMED] = MHD_HTTP_BAD_REQUEST,
        [ARRIVAL_UNAVAILABLE] = MHD_HTTP_SERVICE_UNAVAILABLE,
    };
    struct taken *taken = context;
    struct envelopes *envelopes = taken->envelopes;
    metrics_count_request(ENVELOPE_ROUTE, STATUSES[answer.outcome],
                          clock_steady_us() - taken->started_us);
    if (answer.outcome == ARRIVAL_MALFORMED) {
        log_warning("socket: dropped an envelope: %s", answer.reason);
    }
    if (answer.body != NULL) {
        json_object_set_new(taken->acknowledgement, "payload", answer.body);
    }
    if (answer.outcome != ARRIVAL_UNAVAILABLE) {
        struct buffer text = {0};
        json_write(&text, taken->acknowledgement);
        if (text.length >= ACKNOWLEDGEMENT_BYTES_MAX) {
            message_shorten(answer.body);
            buffer_clear(&text);
            json_write(&text, taken->acknowledgement);
        }
        websocket_send(envelopes->websocket, &text);
        buffer_release(&text);
    }
    json_decref(taken->acknowledgement);
    free(taken->delivery);
    free(taken);
    monitor_enter(&envelopes->monitor);
    envelopes->unanswered--;
    monitor_leave_changed(&envelopes->monitor);
}

void envelopes_take(struct envelopes *envelopes, const json_t *message)
{
    const char *id = json_text_at(message, "envelope_id");
    if (id == NULL) {
        return;
    }
    struct taken *taken = memory_new(1, sizeof *taken);
    *taken =
        (struct taken){envelopes, json_pack("{s:s}", "envelope_id", id), clock_steady_us(), NULL};
    struct arrival arrival = {
        .inbound = envelopes->inbound,
        .payload = json_object_get(message, "payload"),
        .deadline_ms = clock_steady_ms() + ARRIVAL_ANSWER_MS,
        .answer = acknowledge,
        .context = taken,
    };
    monitor_enter(&envelopes->monitor);
    envelopes->unanswered++;
    monitor_leave(&envelopes->monitor);
    if (json_text_is(message, "type", "events_api")) {
        events_take(&arrival);
    } else if (json_text_is(message, "type", "slash_commands") ||
               json_text_is(message, "type", "interactive")) {
        /* Slack may send one again whose acknowledgement it missed, perhaps in a new envelope. */
        const char *trigger = json_text_at(arrival.payload, "trigger_id");
        arrival.delivery = taken->delivery = memory_copy_text(trigger != NULL ? trigger : id);
        interactions_take(&arrival);
    } else {
        arrival_accept(&arrival, NULL);
    }
}

bool envelopes_are_answered(struct envelopes *envelopes)
{
    monitor_enter(&envelopes->monitor);
    bool answered = envelopes->unanswered == 0;
    monitor_leave(&envelopes->monitor);
    return answered;
}

void envelopes_await(struct envelopes *envelopes)
{
    monitor_enter(&envelopes->monitor);
    while (envelopes->unanswered > 0) {
        monitor_wait(&envelopes->monitor);
    }
    monitor_leave(&envelopes->monitor);
}
