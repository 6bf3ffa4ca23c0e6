/* Golf's events and jobs. */
#include "server/inbound/feature.h"

#include "db/outbox/status.h"
#include "server/game/check.h"
#include "server/game/live_board.h"
#include "server/game/membership.h"
#include "server/game/names.h"
#include "server/game/share_queue.h"
#include "server/inbound/events.h"
#include "server/outbox/post.h"
#include "server/outbox/simple.h"
#include "server/slack/fields.h"

/*
 * An edit also tells us the old text. Taking that in first makes the outcome the same whether or
 * not the original's own event has come yet.
 */
static enum message_reading read_change(const json_t *body, struct share_event *share)
{
    const json_t *message = json_object_get(body, "message");
    const json_t *previous = json_object_get(body, "previous_message");
    const json_t *old_text = json_object_get(previous, "text");
    if (json_equal(old_text, json_object_get(message, "text"))) {
        return MESSAGE_IS_CHAT; /* a link was unfurled, or a thread grew */
    }
    int64_t changed_at = 0;
    if (old_text != NULL) {
        slack_ts_at(body, "ts", &changed_at);
    }
    enum message_reading reading =
        player_paste_read(message, changed_at, &share->pasted, &share->side);
    if (reading != MESSAGE_HAS_SHARE) {
        return reading;
    }
    struct paste *paste = &share->pasted.paste;
    paste->recalled = paste->sent_at == paste->ts;
    struct player_paste old;
    struct side_paste old_side;
    if (player_paste_read(previous, 0, &old, &old_side) == MESSAGE_HAS_SHARE &&
        old.paste.ts == paste->ts) {
        share->previous = old.paste;
        share->previous_side = old_side;
        share->previous.recalled = true;
        /* Two edits within a second carry the same time. */
        if (paste->sent_at <= old.paste.sent_at) {
            paste->sent_at = old.paste.sent_at + 1;
        }
    }
    return reading;
}

static void answer(void *arrival, bool committed)
{
    events_answer(arrival, committed);
}

/* Queues a message that holds a share of any game. Chat is answered at once. */
static void take_message(struct arrival *arrival)
{
    const json_t *body = json_object_get(arrival->payload, "event");
    struct share_event share = {
        .key = {slack_event_team(arrival->payload), slack_id_at(body, "channel")}};
    enum message_reading reading = json_text_is(body, "subtype", "message_changed")
                                       ? read_change(body, &share)
                                       : player_paste_read(body, 0, &share.pasted, &share.side);
    if (reading == MESSAGE_IS_CHAT || json_text_is(body, "channel_type", "im")) {
        arrival_accept(arrival, NULL);
    } else if (reading == MESSAGE_IS_MALFORMED || share.key.team == NULL ||
               share.key.channel == NULL) {
        arrival_refuse(arrival, ARRIVAL_MALFORMED,
                       "the message lacks a valid team_id, channel, user or ts");
    } else {
        share_queue_add(arrival->inbound->shares, &share, arrival->deadline_ms, answer, arrival);
    }
}

static struct channel_key channel_of(const struct event *event, const char *member)
{
    return (struct channel_key){event->team, slack_id_at(event->body, member)};
}

static bool is_about_the_bot(const json_t *envelope)
{
    const char *bot = slack_event_bot(envelope);
    return bot != NULL && json_text_is(json_object_get(envelope, "event"), "user", bot);
}

static void on_invited(struct db *db, const struct event *event)
{
    membership_join(db, channel_of(event, "channel"), slack_id_at(event->body, "inviter"),
                    event->happened_at, event->now);
}

static void on_removed(struct db *db, const struct event *event)
{
    membership_change(db, channel_of(event, "channel"), ABSENCE_REMOVED, event->happened_at,
                      event->now);
}

static void on_unarchived(struct db *db, const struct event *event)
{
    membership_change(db, channel_of(event, "channel"), ABSENCE_NONE, event->happened_at,
                      event->now);
}

static void on_id_changed(struct db *db, const struct event *event)
{
    membership_move(db, channel_of(event, "old_channel_id"),
                    slack_id_at(event->body, "new_channel_id"), event->now);
}

static void on_user_changed(struct db *db, const struct event *event)
{
    names_store(db, event->team, json_object_get(event->body, "user"));
}

static const struct event_type EVENT_TYPES[] = {
    {.name = "message", .take = take_message},
    {.name = "member_joined_channel",
     .required_ids = {"channel"},
     .concerns_us = is_about_the_bot,
     .handle = on_invited},
    {.name = "channel_left", .required_ids = {"channel"}, .handle = on_removed},
    {.name = "group_left", .required_ids = {"channel"}, .handle = on_removed},
    {.name = "channel_archive", .required_ids = {"channel"}, .handle = on_removed},
    {.name = "group_archive", .required_ids = {"channel"}, .handle = on_removed},
    {.name = "channel_unarchive", .required_ids = {"channel"}, .handle = on_unarchived},
    {.name = "group_unarchive", .required_ids = {"channel"}, .handle = on_unarchived},
    {.name = "channel_id_changed",
     .required_ids = {"old_channel_id", "new_channel_id"},
     .handle = on_id_changed,
     .takes_long = true},
    {.name = "user_change", .handle = on_user_changed},
    {0},
};

static const struct job_kind *const JOBS[] = {&POST_JOB,       &SIMPLE_JOB, &NAME_JOB,
                                              &LIVE_BOARD_JOB, &CHECK_JOB,  NULL};

static bool record_tick(struct db *db, struct sweep_batch *batch)
{
    db_tick_record(db, batch->now);
    db_outbox_prune_pauses(db);
    /* An idle replica finds out here about work that another left. */
    for (enum job_queue queue = 0; queue < QUEUE_COUNT; queue++) {
        db_signal_work(db, (int)queue);
    }
    names_ask_for_some_stale(db, batch->now);
    return false;
}

const struct feature GOLF_FEATURE = {.events = EVENT_TYPES,
                                     .jobs = JOBS,
                                     .sweep = &(const struct sweep){"records", .run = record_tick}};
