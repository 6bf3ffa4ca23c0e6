#include "server/inbound/events.h"

#include <string.h>

#include "server/app/endpoint.h"
#include "server/base/clock.h"
#include "server/base/log.h"
#include "server/features/install/installation.h"
#include "server/game/share_queue.h"
#include "server/inbound/feature.h"
#include "server/slack/fields.h"

enum {
    LONG_EVENT_MS = 60000,
    LONG_EVENT_LOCK_MS = 500
};

static const struct event_type *find_type(const json_t *body)
{
    const char *name = json_text_at(body, "type");
    /* Slack does not promise the bot an event for its own arrival; the notice says the same. */
    if (json_text_is(body, "subtype", "channel_join")) {
        name = "member_joined_channel";
    }
    for (const struct feature *const *feature = FEATURES; *feature != NULL; feature++) {
        for (const struct event_type *type = (*feature)->events; type != NULL && type->name != NULL;
             type++) {
            if (strcmp(type->name, name) == 0) {
                return type;
            }
        }
    }
    return NULL;
}

static void run_handler(struct db *db, void *context)
{
    const struct event *event = context;
    if (installation_admits_event(db, event)) {
        find_type(event->body)->handle(db, event);
    }
}

/* Gives way to an earlier copy of the event that is still at work. */
static void run_long_handler(struct db *db, void *context)
{
    db_limit_lock_waits(db, LONG_EVENT_LOCK_MS);
    run_handler(db, context);
}

static void commit_event(struct request *request)
{
    const json_t *envelope = request_payload(request);
    struct event event = {
        .app = request_app(request),
        .team = slack_event_team(envelope),
        .envelope = envelope,
        .body = json_object_get(envelope, "event"),
        .now = app_now(request_app(request)),
    };
    if (!slack_ts_at(event.body, "event_ts", &event.happened_at) || event.happened_at > event.now) {
        event.happened_at = event.now;
    }
    struct db_pool *pool = event.app->pool;
    int64_t deadline = request_deadline(request, SLACK_ANSWER_MS);
    enum db_status status = db_transact(pool, deadline, run_handler, &event);
    if (status == DB_OK || !find_type(event.body)->takes_long) {
        slack_answer_event(request, status == DB_OK);
        return;
    }
    /* Slack's retries would run out of time just the same, so go on after answering. */
    json_t *kept = json_deep_copy(envelope);
    slack_answer_event(request, false);
    event.team = slack_event_team(kept);
    event.envelope = kept;
    event.body = json_object_get(kept, "event");
    if (db_transact(pool, clock_steady_ms() + LONG_EVENT_MS, run_long_handler, &event) != DB_OK) {
        log_warning("a %s event of %s is left to Slack's next try", find_type(event.body)->name,
                    event.team);
    }
    json_decref(kept);
}

static void answer_share(void *request, bool committed)
{
    slack_answer_event(request, committed);
}

/*
 * An edit also tells us the old text. Taking that in first makes the outcome the same whether or
 * not the original's own event has come yet (G15).
 */
static enum message_reading read_change(const json_t *body, struct share_event *share)
{
    const json_t *message = json_object_get(body, "message");
    const json_t *previous = json_object_get(body, "previous_message");
    const json_t *old_text = json_object_get(previous, "text");
    int64_t changed_at = 0;
    if (json_equal(old_text, json_object_get(message, "text"))) {
        return MESSAGE_IS_CHAT; /* a link was unfurled, or a thread grew */
    }
    if (old_text != NULL) {
        slack_ts_at(body, "ts", &changed_at);
    }
    enum message_reading reading = slack_read_message(message, changed_at, &share->delivery);
    if (reading != MESSAGE_HAS_SHARE) {
        return reading;
    }
    struct claim *claim = &share->delivery.claim;
    claim->recalled = claim->sent_at == claim->ts;
    struct delivery old;
    if (slack_read_message(previous, 0, &old) == MESSAGE_HAS_SHARE && old.claim.ts == claim->ts) {
        share->previous = old.claim;
        share->previous.recalled = true;
        /* Two edits within a second carry the same time. */
        if (claim->sent_at <= old.claim.sent_at) {
            claim->sent_at = old.claim.sent_at + 1;
        }
    }
    return reading;
}

static void handle_message(struct request *request, const char *team, const json_t *body)
{
    struct share_event share = {.key = {team, slack_id_at(body, "channel")}};
    enum message_reading reading = json_text_is(body, "subtype", "message_changed")
                                       ? read_change(body, &share)
                                       : slack_read_message(body, 0, &share.delivery);
    if (reading == MESSAGE_IS_CHAT || json_text_is(body, "channel_type", "im")) {
        slack_acknowledge(request);
    } else if (reading == MESSAGE_IS_MALFORMED || team == NULL || share.key.channel == NULL) {
        request_refuse(request, MHD_HTTP_BAD_REQUEST,
                       "the message lacks a valid team_id, channel, user or ts");
    } else {
        request_defer(request);
        share_queue_add(request_app(request)->shares, &share,
                        request_deadline(request, SLACK_ANSWER_MS), answer_share, request);
    }
}

static bool has_required_ids(const struct event_type *type, const json_t *body)
{
    for (size_t i = 0; i < sizeof type->required_ids / sizeof *type->required_ids; i++) {
        if (type->required_ids[i] != NULL && slack_id_at(body, type->required_ids[i]) == NULL) {
            return false;
        }
    }
    return true;
}

void events_handle(struct request *request, json_t *envelope)
{
    const json_t *body = json_object_get(envelope, "event");
    const char *team = slack_event_team(envelope);
    if (json_text_at(body, "type") == NULL) {
        request_refuse(request, MHD_HTTP_BAD_REQUEST, "event_callback has no event with a type");
        return;
    }
    const struct event_type *type = find_type(body);
    if (type == NULL && json_text_is(body, "type", "message")) {
        handle_message(request, team, body);
    } else if (type == NULL || (type->concerns_us != NULL && !type->concerns_us(envelope))) {
        slack_acknowledge(request);
    } else if (team == NULL || !has_required_ids(type, body)) {
        request_refuse(request, MHD_HTTP_BAD_REQUEST, "the event lacks a valid team or other id");
    } else {
        request_hand_over(request, request_app(request)->slack_workers, commit_event,
                          json_incref(envelope));
    }
}
