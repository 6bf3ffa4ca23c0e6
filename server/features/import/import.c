/*
 * The payload is that of history.h, with:
 *   subject              of the progress message's metadata
 *   user, response_url   who asked, until the progress message is up
 *   message              that message's ts; "" once it can no longer be updated
 *   found                submissions that were new
 *   report, reported_at  the next call is to update the message; when one last did
 *   ended                nothing more will be read
 *   error, unstored      why something was left: Slack's error, or Postgres refused a page
 */
#include "server/features/import/import.h"

#include "server/game/earlier.h"
#include "server/game/history.h"
#include "server/game/membership.h"
#include "server/game/recall.h"
#include "server/outbox/lanes.h"
#include "server/outbox/post.h"
#include "server/outbox/simple.h"
#include "server/slack/fields.h"

static const int64_t REPORT_EVERY = 15 * INSTANT_SECOND;

bool import_start(struct game *game, const char *user, const char *response_url)
{
    struct lane_key lane = lane_of_channel(game->channel.key, LANE_IMPORT);
    if (db_lane_has_jobs(game->db, lane)) {
        return false;
    }
    int64_t first_puzzle_at = game_instant(game, -1, 0); /* a day early, for every zone */
    json_t *payload = history_payload(game, first_puzzle_at, game->now.instant);
    json_set_text(payload, "subject",
                  db_printf(game->db, "import:%s", ts_format(game->now.instant).text));
    json_object_set_new(payload, "skipped", json_object());
    json_set_text(payload, "user", user);
    json_set_text(payload, "response_url", response_url);
    job_enqueue(game->db, &IMPORT_JOB, lane, payload, game->now.instant);
    game->channel.import_missed_early = false;
    game->channel.import_missed_late = false;
    game->changed = true;
    return true;
}

static json_t *describe(struct db *db, const struct job *job)
{
    const json_t *skipped = json_object_get(job->payload, "skipped");
    struct progress progress = {
        .ended = json_true_at(job->payload, "ended"),
        .found =
            (int)(json_int_at(job->payload, "found") - json_int_at(skipped, SKIPPED_DISPLACED)),
        .skipped = skipped,
        .reached_day = -1,
        .error = json_text_at(job->payload, "error"),
        .unstored = json_true_at(job->payload, "unstored"),
    };
    int64_t reached = 0;
    struct game game;
    if (slack_ts_at(job->payload, "reached", &reached) &&
        game_view(&game, db, job_channel(job), job->now)) {
        progress.reached_day = db_wall_time(db, reached, game_format(&game)->timezone).day;
        progress.wants_early = game.channel.import_missed_early && !game.channel.options.early;
        progress.wants_late = game.channel.import_missed_late && !game.channel.options.late;
    }
    json_t *message = progress_message(&progress);
    json_set_text(message, "channel", job->lease.lane.channel);
    return message;
}

static void prepare(struct db *db, struct job *job)
{
    const char *message = json_text_at(job->payload, "message");
    if (message == NULL) {
        job->call.method = "chat.postMessage";
        job->call.args = describe(db, job);
        post_tag(job->call.args, job_channel(job), "history_imported",
                 json_text_at(job->payload, "subject"));
    } else if (json_true_at(job->payload, "report")) {
        job->call.method = "chat.update";
        job->call.args = describe(db, job);
        json_set_text(job->call.args, "ts", message);
    } else {
        history_prepare(db, job);
    }
}

static enum job_step after_report(struct job *job)
{
    json_object_del(job->payload, "report");
    json_object_set_new(job->payload, "reported_at", json_integer(job->now));
    return json_true_at(job->payload, "ended") ? JOB_DONE : JOB_CONTINUE;
}

static enum job_step after_reading(struct db *db, struct job *job, bool ended)
{
    struct game game;
    if (ended && game_open(&game, db, job_channel(job), job->now)) {
        earlier_request(&game);
        game_save(&game);
    }
    bool can_report = !json_text_is(job->payload, "message", "");
    bool report = ended || job->now - json_int_at(job->payload, "reported_at") >= REPORT_EVERY;
    json_object_set_new(job->payload, "ended", json_boolean(ended));
    json_object_set_new(job->payload, "report", json_boolean(report && can_report));
    return ended && !can_report ? JOB_DONE : JOB_CONTINUE;
}

static enum job_step take_page(struct db *db, struct job *job, const json_t *reply)
{
    if (job_is_on_last_try(job)) {
        json_object_set_new(job->payload, "unstored", json_true());
        return after_reading(db, job, true);
    }
    struct game game;
    if (!game_open(&game, db, job_channel(job), job->now)) {
        return JOB_DONE;
    }
    int64_t found = json_int_at(job->payload, "found");
    enum job_step step = history_take_page(&game, job, reply, &found);
    game.changed = true;
    json_object_set_new(job->payload, "found", json_integer(found));
    game_save(&game);
    return after_reading(db, job, step == JOB_DONE);
}

static enum job_step finish(struct db *db, struct job *job, const json_t *reply)
{
    if (json_text_at(job->payload, "message") == NULL) {
        const char *ts = json_text_at(reply, "ts");
        json_set_text(job->payload, "message", ts != NULL ? ts : "");
        json_object_del(job->payload, "user");
        json_object_del(job->payload, "response_url");
        return after_report(job);
    }
    return json_true_at(job->payload, "report") ? after_report(job) : take_page(db, job, reply);
}

static void refuse(struct db *db, const struct job *job)
{
    bool gone = job->call.ending == SLACK_CHANNEL_GONE;
    const char *url = json_text_at(job->payload, "response_url");
    if (gone) {
        membership_change(db, job_channel(job), ABSENCE_REMOVED, job->claimed_at, job->now);
    }
    if (url != NULL) {
        json_t *message = progress_refusal(gone, job->call.error);
        json_set_text(message, "response_type", "ephemeral");
        json_object_set_new(message, "replace_original", json_false());
        simple_enqueue_response(db, job->lease.lane.team, json_text_at(job->payload, "user"), url,
                                message, job->now);
    }
}

static enum job_step abandon(struct db *db, struct job *job)
{
    if (json_text_at(job->payload, "message") == NULL) {
        refuse(db, job);
        return JOB_DONE;
    }
    /* Someone may have deleted the message, which is no reason to stop reading. */
    if (json_true_at(job->payload, "report")) {
        json_set_text(job->payload, "message", "");
        return after_report(job);
    }
    if (history_recover(job)) {
        return after_reading(db, job, history_is_finished(job));
    }
    json_set_text(job->payload, "error", job->call.error);
    return after_reading(db, job, true);
}

const struct job_kind IMPORT_JOB = {
    .name = "import",
    .queue = QUEUE_BACKGROUND,
    .prepare = prepare,
    .finish = finish,
    .finish_locks = true,
    .abandon = abandon,
};
