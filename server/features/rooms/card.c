#include "server/features/rooms/card.h"

#include <inttypes.h>
#include <limits.h>

#include "db/outbox/unsent.h"
#include "server/features/rooms/messages.h"
#include "server/outbox/lanes.h"
#include "server/outbox/post.h"
#include "server/outbox/simple.h"

/* Slack allows a workspace 50 updates a minute: here 10 at once, and 40 more in the minute. */
enum {
    REDRAWS_AT_ONCE = 10,
    REDRAW_INTERVAL_MS = 1500,
    REDRAW_FAILURES_MAX = 5, /* few, since the workspace's other cards wait meanwhile */
};

static const char UPDATE_METHOD[] = "chat.update";

void card_enqueue_post(struct db *db, const struct stored_room *stored, const char *response_url,
                       int64_t now)
{
    job_enqueue(db, &CARD_POST_JOB, lane_of_channel(stored->channel, LANE_POSTS),
                json_pack("{s:I, s:s*}", "room", (json_int_t)stored->key.id, "url", response_url),
                now);
}

/* One lane for the workspace, as Slack's limit is: its rooms take turns. */
void card_enqueue_redraw(struct db *db, struct room_key key, int64_t now)
{
    job_enqueue(db, &CARD_REDRAW_JOB, lane_of_workspace(key.team, LANE_ROOM_CARDS),
                json_pack("{s:I}", "room", (json_int_t)key.id), now);
}

void card_ensure_redraw(struct db *db, struct room_key key, int64_t now)
{
    struct unsent *redraws = NULL;
    size_t count = db_unsent_read(db, key.team, LANE_ROOM_CARDS, &redraws);
    bool queued = false;
    for (size_t i = 0; i < count && !queued; i++) {
        json_t *payload = json_loads(redraws[i].payload, 0, NULL);
        queued = json_int_at(payload, "room") == key.id;
        json_decref(payload);
    }
    if (!queued) {
        card_enqueue_redraw(db, key, now);
    }
}

static struct room_key room_of(const struct job *job)
{
    return (struct room_key){job->lease.lane.team, json_int_at(job->payload, "room")};
}

static void draw(struct job *job, const char *method, const struct stored_room *stored)
{
    struct room_view view;
    room_view_for(&stored->room, NULL, &view);
    job->call.method = method;
    job->call.args = public_card(&view, stored->key.id);
    json_set_text(job->call.args, "channel", stored->channel.channel);
    json_object_set_new(job->payload, "revision", json_integer(stored->revision));
}

/* Where it is not certain what the card shows, it is drawn once more. */
static void record_drawing(struct db *db, const struct job *job, const char *new_ts)
{
    int revision = job->state.in_doubt ? 0 : (int)json_int_at(job->payload, "revision");
    if (db_card_drawn(db, room_of(job), new_ts, revision)) {
        card_enqueue_redraw(db, room_of(job), job->now);
    }
}

static void prepare_post(struct db *db, struct job *job)
{
    const struct stored_room *stored = db_room_load(db, room_of(job), ROOM_READ_ONLY);
    if (stored != NULL &&
        (stored->card_ts == NULL || json_text_is(job->payload, "replaces", stored->card_ts))) {
        draw(job, "chat.postMessage", stored);
        post_tag(job->call.args, stored->channel, "room_opened",
                 db_printf(db, "room_opened:%" PRId64, stored->key.id));
    }
}

static enum job_step finish_post(struct db *db, struct job *job, const json_t *reply)
{
    record_drawing(db, job, json_text_at(reply, "ts"));
    return JOB_DONE;
}

/* The game goes on, and its next change tries again. */
static enum job_step leave_stale(struct db *db, const struct job *job)
{
    db_card_drawn(db, room_of(job), NULL, INT_MAX);
    return JOB_DONE;
}

static enum job_step abandon_post(struct db *db, struct job *job)
{
    if (json_text_at(job->payload, "replaces") != NULL) {
        return leave_stale(db, job);
    }
    const struct stored_room *stored = db_room_load(db, room_of(job), ROOM_LOCK);
    const char *host = stored != NULL ? room_host(&stored->room) : NULL;
    const char *url = json_text_at(job->payload, "url");
    if (host != NULL && url != NULL) {
        json_t *message =
            private_card_refused(stored->room.options.name, job->call.ending == SLACK_CHANNEL_GONE);
        json_set_text(message, "response_type", "ephemeral");
        json_object_set_new(message, "replace_original", json_false());
        simple_enqueue_response(db, stored->key.team, host, url, message, job->now);
    }
    db_room_delete(db, room_of(job));
    return JOB_DONE;
}

static void prepare_redraw(struct db *db, struct job *job)
{
    const struct stored_room *stored = db_room_load(db, room_of(job), ROOM_READ_ONLY);
    if (stored != NULL && stored->drawn < stored->revision) {
        draw(job, UPDATE_METHOD, stored);
        json_set_text(job->call.args, "ts", stored->card_ts);
    }
}

static enum job_step finish_redraw(struct db *db, struct job *job, const json_t *reply)
{
    (void)reply;
    const char *team = job->lease.lane.team;
    const int64_t interval = REDRAW_INTERVAL_MS * INSTANT_SECOND / 1000;
    record_drawing(db, job, NULL);
    if (db_card_book(db, team, job->now, interval) > job->now + (REDRAWS_AT_ONCE - 1) * interval) {
        db_outbox_pause(db, team, UPDATE_METHOD, REDRAW_INTERVAL_MS);
    }
    return JOB_DONE;
}

/* A card that someone has deleted is posted again. */
static enum job_step abandon_redraw(struct db *db, struct job *job)
{
    const struct stored_room *stored = db_room_load(db, room_of(job), ROOM_READ_ONLY);
    if (stored == NULL || stored->room.state == ROOM_CLOSED ||
        !slack_call_failed_with(&job->call, "message_not_found")) {
        return leave_stale(db, job);
    }
    job_enqueue(db, &CARD_POST_JOB, lane_of_channel(stored->channel, LANE_POSTS),
                json_pack("{s:I, s:s}", "room", (json_int_t)stored->key.id, "replaces",
                          json_text_at(job->call.args, "ts")),
                job->now);
    return JOB_DONE;
}

const struct job_kind CARD_POST_JOB = {
    .name = "room_card",
    .queue = QUEUE_URGENT,
    .prepare = prepare_post,
    .finish = finish_post,
    .finish_locks = true,
    .abandon = abandon_post,
};

const struct job_kind CARD_REDRAW_JOB = {
    .name = "room_redraw",
    .queue = QUEUE_URGENT,
    .failures_max = REDRAW_FAILURES_MAX,
    .prepare = prepare_redraw,
    .finish = finish_redraw,
    .finish_locks = true,
    .abandon = abandon_redraw,
};
