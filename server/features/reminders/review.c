/*
 * The payload:
 *   user
 *   puzzle, expires_at, on_channel_clock    once the reminder has gone off, and is to be sent
 *   unsure_of, cursor                       while Slack is asked if they are in that channel
 */
#include "server/features/reminders/review.h"

#include <string.h>

#include "core/golf/reminder.h"
#include "db/golf/departures.h"
#include "db/golf/reminders.h"
#include "db/golf/zones.h"
#include "server/game/attendance.h"
#include "server/game/days_off.h"
#include "server/game/deadline.h"
#include "server/game/intake.h"
#include "server/game/names.h"
#include "server/game/wording/text.h"
#include "server/outbox/lanes.h"
#include "server/slack/message.h"

enum {
    FAILURES_MAX = 4,
};

void review_enqueue(struct db *db, const char *team, const char *player, int64_t now)
{
    job_enqueue(db, &REMINDER_JOB, lane_of_person(db, team, LANE_REMIND, player),
                json_pack("{s:s}", "user", player), now);
}

bool review_what_is_due(struct db *db, struct sweep_batch *batch)
{
    struct db_rows *due =
        db_reminders_take_due(db, batch->now, batch->now + REVIEW_AGAIN_AFTER, batch->limit);
    while (db_next(due)) {
        review_enqueue(db, db_get_text(due, 0), db_get_text(due, 1), batch->now);
    }
    return (int)db_count(due) == batch->limit;
}

static bool has_gone_off(const struct job *job)
{
    return json_object_get(job->payload, "puzzle") != NULL;
}

static bool load(struct db *db, const struct job *job, bool lock, struct reminder *reminder,
                 struct game *game)
{
    return db_reminder_read(db, job->lease.lane.team, json_text_at(job->payload, "user"), lock,
                            reminder) &&
           game_view(game, db, reminder->key, job->now);
}

/* Says when a share of the puzzle counts in the channel. */
static void add_deadline(struct buffer *text, struct game *game, const char *player, int puzzle)
{
    struct person person =
        db_person_read(db_person_request(game->db, game->channel.key.team, player));
    struct game_state state = intake_state(game, player, &puzzle, 1);
    int64_t opens_at = game_instant(game, puzzle - state.early, 0);
    struct deadline deadline = deadline_of(game, &state, puzzle);
    bool closed = game->now.instant >= deadline.at;
    if (closed) {
        buffer_add(text, "It stopped counting there ");
    } else if (game->now.instant < opens_at) {
        buffer_add(text, "You can share it from ");
        text_add_time(text, opens_at, true, 0, deadline.timezone);
        buffer_add(text, " until ");
    } else {
        buffer_add(text, "You can share it until ");
    }
    deadline_add(text, deadline, person.profile.timezone);
    buffer_add(text, closed ? ". Set an earlier reminder to catch the next one." : ".");
}

/* Decided at each try, since Slack may have kept the message waiting. NULL if it is not wanted. */
static json_t *write_nudge(struct db *db, const struct job *job)
{
    int puzzle = (int)json_int_at(job->payload, "puzzle");
    struct reminder reminder;
    struct game game;
    if (!load(db, job, false, &reminder, &game) || game.channel.absence != ABSENCE_NONE ||
        db_has_departed(db, reminder.key, reminder.player) ||
        days_off_include(&game, reminder.player, puzzle) ||
        db_player_has_submitted(db, reminder.key, reminder.player, puzzle)) {
        return NULL;
    }
    struct message message = {0};
    buffer_add(&message.line, "⛳ *Tee time!* You have no score for ");
    text_add_puzzle(&message.line, puzzle);
    buffer_printf(&message.line, " in <#%s>. ", reminder.key.channel);
    add_deadline(&message.line, &game, reminder.player, puzzle);
    if (json_true_at(job->payload, "on_channel_clock")) {
        buffer_add(&message.line, "\nI don't know your time zone, so I went by the channel's.");
    }
    message_add_button(&message, block_button("Stop reminders", REMINDER_STOP_ACTION, NULL));
    json_t *nudge = message_finish(&message);
    json_set_text(nudge, "channel", reminder.player);
    return nudge;
}

static void prepare(struct db *db, struct job *job)
{
    const char *unsure_of = json_text_at(job->payload, "unsure_of");
    if (unsure_of != NULL) {
        job->call.method = ATTENDANCE_METHOD;
        job->call.args = attendance_question(unsure_of, json_text_at(job->payload, "cursor"));
    } else if (has_gone_off(job)) {
        job->call.args = write_nudge(db, job);
        job->call.method = job->call.args != NULL ? "chat.postMessage" : NULL;
        job->at_most_once = true;
    } else {
        job->call.method = "users.info";
        job->call.args = json_pack("{s:s}", "user", json_text_at(job->payload, "user"));
    }
}

/* Slack's word is checked before it reaches AT TIME ZONE, which accepts nonsense. */
static bool is_known_zone(struct db *db, const char *reported)
{
    struct zones zones = db_zones(db);
    for (size_t i = 0; reported != NULL && i < zones.count; i++) {
        if (strcmp(zones.names[i], reported) == 0) {
            return true;
        }
    }
    return false;
}

static enum job_step review(struct db *db, struct job *job)
{
    struct reminder reminder;
    struct game game;
    if (!load(db, job, true, &reminder, &game)) {
        return JOB_DONE;
    }
    struct person person =
        db_person_read(db_person_request(db, reminder.key.team, reminder.player));
    bool own_clock = is_known_zone(db, person.profile.timezone);
    const char *zone = own_clock ? person.profile.timezone : game_format(&game)->timezone;
    int minute = reminder_minute(reminder.minute);
    int day = db_wall_time(db, job->now, zone).day;
    struct reminder_day today = {
        .day = day,
        .rings_at = db_first_instant(db, (struct wall_time){day, minute}, zone),
        .ends_at = db_first_instant(db, (struct wall_time){day + 1, 0}, zone),
    };
    bool due = !person.profile.deactivated &&
               reminder_is_due(today, reminder.set_at, reminder.last_day, job->now);
    reminder.last_day = due ? day : reminder.last_day;
    reminder.due_at = job->now < today.rings_at
                          ? today.rings_at
                          : db_first_instant(db, (struct wall_time){day + 1, minute}, zone);
    db_reminder_plan(db, &reminder);
    if (!due) {
        return JOB_DONE;
    }
    json_object_update_new(job->payload, json_pack("{s:i, s:I, s:b}", "puzzle", day, JOB_EXPIRES_AT,
                                                   (json_int_t)reminder_expiry(today),
                                                   "on_channel_clock", !own_clock));
    if (attendance_known(db, reminder.key, reminder.player, job->now) == ATTENDANCE_UNKNOWN) {
        json_set_text(job->payload, "unsure_of", reminder.key.channel);
    }
    return JOB_CONTINUE;
}

/* A reminder shows no scores, so with no `reply` it has the benefit of the doubt. */
static enum job_step take_attendance(struct db *db, struct job *job, const json_t *reply)
{
    struct channel_key key = {job->lease.lane.team, json_text_at(job->payload, "unsure_of")};
    enum attendance attendance =
        reply != NULL
            ? attendance_read(db, key, json_text_at(job->payload, "user"), reply, job->claimed_at)
            : ATTENDANCE_PRESENT;
    json_set_text(job->payload, "cursor", slack_next_cursor(reply));
    if (attendance == ATTENDANCE_PRESENT) {
        json_object_del(job->payload, "unsure_of");
    }
    return attendance == ATTENDANCE_GONE ? JOB_DONE : JOB_CONTINUE;
}

static enum job_step finish(struct db *db, struct job *job, const json_t *reply)
{
    if (json_text_at(job->payload, "unsure_of") != NULL) {
        return take_attendance(db, job, reply);
    }
    if (has_gone_off(job)) {
        return JOB_DONE;
    }
    names_store(db, job->lease.lane.team, json_object_get(reply, "user"));
    return review(db, job);
}

/* If Slack will not say where they are, what it last said will do. */
static enum job_step abandon(struct db *db, struct job *job)
{
    if (json_text_at(job->payload, "unsure_of") != NULL) {
        return take_attendance(db, job, NULL);
    }
    return has_gone_off(job) ? JOB_DONE : review(db, job);
}

const struct job_kind REMINDER_JOB = {
    .name = "reminder",
    .queue = QUEUE_BACKGROUND,
    .failures_max = FAILURES_MAX,
    .awaited = true,
    .prepare = prepare,
    .finish = finish,
    .finish_locks = true,
    .abandon = abandon,
};
