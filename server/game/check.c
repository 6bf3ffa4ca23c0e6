#include "server/game/check.h"

#include <inttypes.h>

#include "server/base/log.h"
#include "server/game/history.h"
#include "server/game/membership.h"
#include "server/game/names.h"
#include "server/game/settle.h"
#include "server/outbox/lanes.h"

enum {
    NAME_WAIT_MS = 100,
    NAME_WAITS_MAX = 15,
};

void check_enqueue(struct game *game, int64_t latest)
{
    struct channel *channel = &game->channel;
    channel->check_day = game_today(game);
    channel->checking = true;
    game->changed = true;
    json_t *payload = history_payload(game, channel->checked_until, latest);
    /* Today is read again tomorrow, when its threads have all their replies. */
    int64_t midnight = game_instant(game, channel->check_day, 0);
    json_object_set_new(payload, "until",
                        json_integer(latest >= midnight ? midnight : channel->checked_until));
    json_object_set_new(payload, "day", json_integer(channel->check_day));
    job_enqueue(game->db, &CHECK_JOB, lane_of_channel(channel->key, LANE_CHECK), payload,
                game->now.instant);
}

bool check_is_behind(const struct game *game, int day)
{
    /* Counting back from tonight asks Postgres nothing. Clocks may have changed in between. */
    int today = game_today(game);
    int64_t end = game_instant(game, today + 1, 0) - (today - day) * INSTANT_DAY;
    return game->channel.checking && game->channel.checked_until < end - 2 * INSTANT_HOUR;
}

void check_notice_if_dropped(struct game *game)
{
    struct channel *channel = &game->channel;
    channel->checking =
        channel->checking && db_lane_has_jobs(game->db, lane_of_channel(channel->key, LANE_CHECK));
}

/*
 * A check that had to wait for a slow one before it leaves out what that one has read. One that
 * could not begin before a later night's was queued leaves everything to that.
 */
static void prepare(struct db *db, struct job *job)
{
    struct game game;
    if (game_view(&game, db, job_channel(job), job->now)) {
        history_skip_to(job, game.channel.checked_until);
        if (json_int_at(job->payload, "day") < game.channel.check_day &&
            history_is_untouched_since(job, game.channel.checked_until)) {
            return;
        }
    }
    history_prepare(db, job);
    job->skips_call = history_is_finished(job);
}

/* A post may be waiting, or the tally may lack what was found. */
static bool needs_settling(const struct game *game, const struct job *job)
{
    return game->channel.waiting_since != 0 || json_int_at(job->payload, "found") > 0;
}

static void end_check(struct game *game, const struct job *job, bool complete)
{
    struct channel *channel = &game->channel;
    int64_t until = json_int_at(job->payload, "until");
    if (complete && until > channel->checked_until) {
        channel->checked_until = until;
    }
    channel->checking = db_lane_has_other_jobs(game->db, job->lease.lane, job->id);
    game->changed = true;
    if (needs_settling(game, job)) {
        game_settle_now(game);
    }
}

/* A post may follow the check at once, so the look-ups of the players it found get a moment. */
static bool waits_for_names(const struct game *game, struct job *job, bool just_found)
{
    int64_t waits = json_int_at(job->payload, "name_waits");
    if (!needs_settling(game, job) || waits >= NAME_WAITS_MAX ||
        !(just_found || names_are_coming(game->db, game->channel.key))) {
        return false;
    }
    json_object_set_new(job->payload, "name_waits", json_integer(waits + 1));
    job->wait_ms = NAME_WAIT_MS;
    return true;
}

static enum job_step finish(struct db *db, struct job *job, const json_t *reply)
{
    struct game game;
    if (!game_open(&game, db, job_channel(job), job->now)) {
        return JOB_DONE;
    }
    int64_t found_before = json_int_at(job->payload, "found");
    int64_t found = found_before;
    enum job_step step = job->skips_call ? JOB_DONE : history_take_page(&game, job, reply, &found);
    json_object_set_new(job->payload, "found", json_integer(found));
    if (step == JOB_DONE && waits_for_names(&game, job, found > found_before)) {
        step = JOB_CONTINUE;
    }
    if (step == JOB_DONE) {
        end_check(&game, job, true);
        if (found > 0) {
            log_info_on_commit(
                db, db_printf(db, "took in %" PRId64 " missed shares from the history of %s/%s",
                              found, game.channel.key.team, game.channel.key.channel));
        }
    }
    game_save(&game);
    return step;
}

/*
 * The check is queued again when a tick next settles the channel, which is before its morning post.
 * If that post is waiting already it goes ahead, and the next night's check covers the rest.
 */
static void fail_check(struct game *game, const struct job *job)
{
    struct channel *channel = &game->channel;
    bool post_waits = channel->waiting_since != 0;
    /* No result is announced that could not be posted anyway, and that a new token may correct. */
    if (post_waits && job->call.ending == SLACK_TOKEN_DEAD) {
        membership_set(game, ABSENCE_TOKEN, job->claimed_at);
    }
    end_check(game, job, false);
    if (!channel->checking && (!post_waits || channel->absence != ABSENCE_NONE)) {
        channel->check_day = game_today(game) - 1;
        game->changed = true;
    }
}

static enum job_step abandon(struct db *db, struct job *job)
{
    bool recovered = history_recover(job);
    if (recovered && !history_is_finished(job)) {
        return JOB_CONTINUE;
    }
    struct game game;
    if (!game_open(&game, db, job_channel(job), job->now)) {
        return JOB_DONE;
    }
    if (recovered) {
        end_check(&game, job, true);
    } else {
        fail_check(&game, job);
    }
    game_save(&game);
    return JOB_DONE;
}

const struct job_kind CHECK_JOB = {
    .name = "check",
    .queue = QUEUE_BACKGROUND,
    .prepare = prepare,
    .finish = finish,
    .finish_locks = true,
    .abandon = abandon,
};
