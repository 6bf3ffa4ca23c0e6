#include "server/inbound/events.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

#include "server/base/clock.h"
#include "server/base/log.h"
#include "server/base/workers.h"
#include "server/inbound/feature.h"
#include "server/slack/fields.h"
#include "server/slack/tokens.h"

enum {
    LONG_EVENT_MS = 60000,
    LONG_EVENT_LOCK_MS = 500
};

/* An event that several features may be busy with. Slack gets the gravest of their answers. */
struct fan_out {
    struct arrival original;
    struct arrival shared;
    atomic_int unanswered;
    const char *_Atomic reasons[ARRIVAL_OUTCOME_COUNT];
};

/* One feature's handling of an event, on a worker. */
struct handling {
    const struct arrival *arrival;
    const struct event_type *type;
    json_t *envelope;
    struct event event;
};

void events_answer(const struct arrival *arrival, bool committed)
{
    if (committed) {
        arrival_accept(arrival, NULL);
    } else {
        arrival_refuse(arrival, ARRIVAL_UNAVAILABLE, "the event could not be stored");
    }
}

static void run_handler(struct db *db, void *context)
{
    const struct handling *handling = context;
    const struct event *event = &handling->event;
    const struct config *config = event->inbound->config;
    if (handling->type->needs_no_installation ||
        tokens_exist(config, tokens_request(config, db, event->team))) {
        handling->type->handle(db, event);
    }
}

/* Gives way to an earlier copy of the event that is still at work. */
static void run_long_handler(struct db *db, void *context)
{
    db_limit_lock_waits(db, LONG_EVENT_LOCK_MS);
    run_handler(db, context);
}

static void free_handling(struct handling *handling)
{
    json_decref(handling->envelope);
    free(handling);
}

static void commit_event(void *context)
{
    struct handling *handling = context;
    struct event *event = &handling->event;
    event->now = config_now(event->inbound->config);
    if (!slack_ts_at(event->body, "event_ts", &event->happened_at) ||
        event->happened_at > event->now) {
        event->happened_at = event->now;
    }
    struct db_pool *pool = event->inbound->pool;
    enum db_status status =
        db_transact(pool, handling->arrival->deadline_ms, run_handler, handling);
    events_answer(handling->arrival, status == DB_OK);
    /* Slack's retries would run out of time just the same, so go on after answering. */
    if (status != DB_OK && handling->type->takes_long &&
        db_transact(pool, clock_steady_ms() + LONG_EVENT_MS, run_long_handler, handling) != DB_OK) {
        log_warning("a %s event of %s is left to Slack's next try", handling->type->name,
                    event->team);
    }
    free_handling(handling);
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

static void queue_handler(const struct arrival *arrival, const struct event_type *type)
{
    json_t *envelope = json_deep_copy(arrival->payload);
    struct event event = {
        .inbound = arrival->inbound,
        .team = slack_event_team(envelope),
        .envelope = envelope,
        .body = json_object_get(envelope, "event"),
    };
    if (event.team == NULL || !has_required_ids(type, event.body)) {
        json_decref(envelope);
        arrival_refuse(arrival, ARRIVAL_MALFORMED, "the event lacks a valid team or other id");
        return;
    }
    struct handling *handling = memory_new(1, sizeof *handling);
    *handling = (struct handling){arrival, type, envelope, event};
    struct task_owner owner =
        inbound_owner(arrival->inbound, event.team, slack_id_at(event.body, "channel"));
    if (!workers_submit(arrival->inbound->workers, owner, commit_event, handling)) {
        free_handling(handling);
        arrival_refuse(arrival, ARRIVAL_UNAVAILABLE, "the server is too busy");
    }
}

static void merge_answer(void *context, struct arrival_answer answer)
{
    struct fan_out *fan_out = context;
    fan_out->reasons[answer.outcome] = answer.reason;
    if (--fan_out->unanswered > 0) {
        return;
    }
    enum arrival_outcome gravest = ARRIVAL_OUTCOME_COUNT - 1;
    while (gravest > ARRIVAL_HANDLED && fan_out->reasons[gravest] == NULL) {
        gravest--;
    }
    fan_out->original.answer(fan_out->original.context,
                             (struct arrival_answer){gravest, NULL, fan_out->reasons[gravest]});
    free(fan_out);
}

static void offer(struct fan_out *fan_out, const struct event_type *type)
{
    if (type->take != NULL) {
        fan_out->unanswered++;
        type->take(&fan_out->shared);
    } else if (type->concerns_us == NULL || type->concerns_us(fan_out->shared.payload)) {
        fan_out->unanswered++;
        queue_handler(&fan_out->shared, type);
    }
}

static void offer_to_features(const struct arrival *arrival, const char *name)
{
    struct fan_out *fan_out = memory_new(1, sizeof *fan_out);
    *fan_out = (struct fan_out){.original = *arrival, .shared = *arrival, .unanswered = 1};
    fan_out->shared.answer = merge_answer;
    fan_out->shared.context = fan_out;
    for (const struct feature *const *feature = features(); *feature != NULL; feature++) {
        for (const struct event_type *type = (*feature)->events; type != NULL && type->name != NULL;
             type++) {
            if (strcmp(type->name, name) == 0) {
                offer(fan_out, type);
            }
        }
    }
    arrival_accept(&fan_out->shared, NULL);
}

void events_take(const struct arrival *arrival)
{
    const json_t *envelope = arrival->payload;
    const json_t *body = json_object_get(envelope, "event");
    const char *name = json_text_at(body, "type");
    if (json_text_at(envelope, "type") == NULL) {
        arrival_refuse(arrival, ARRIVAL_MALFORMED, "the body has no type");
    } else if (!json_text_is(envelope, "type", "event_callback")) {
        if (json_text_is(envelope, "type", "app_rate_limited")) {
            log_warning("Slack is dropping events: a workspace is over its hourly limit");
        }
        arrival_accept(arrival, NULL);
    } else if (name == NULL) {
        arrival_refuse(arrival, ARRIVAL_MALFORMED, "event_callback has no event with a type");
    } else if (json_text_is(body, "subtype", "channel_join")) {
        /* Slack does not promise the bot an event for its own arrival; the notice says the same. */
        offer_to_features(arrival, "member_joined_channel");
    } else {
        offer_to_features(arrival, name);
    }
}
