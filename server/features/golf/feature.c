/* Golf's events and jobs. */
#include "server/inbound/feature.h"

#include "db/outbox/status.h"
#include "server/features/golf/shares.h"
#include "server/game/check.h"
#include "server/game/live_board.h"
#include "server/game/membership.h"
#include "server/game/names.h"
#include "server/outbox/post.h"
#include "server/outbox/simple.h"
#include "server/slack/fields.h"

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
    {.name = "message", .take = shares_take_message},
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
