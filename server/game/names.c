#include "server/game/names.h"

#include <string.h>

#include "core/text/character.h"
#include "core/text/utf8.h"
#include "db/golf/shares.h"
#include "server/outbox/lanes.h"
#include "server/slack/fields.h"

enum {
    LOOKUP_FAILURES_MAX = 3,
    NEW_NAMES_A_MINUTE = 70, /* of the 100 calls that Slack allows a workspace */
    REFRESHES_A_MINUTE = 20,
    REFRESHES_A_TICK = 500, /* in all, so that they never delay a morning */
};

static const int64_t ASK_AGAIN_AFTER = 10 * INSTANT_MINUTE;
static const int64_t REFRESH_AFTER = 20 * INSTANT_HOUR;

/* Ticks come a little early too. */
static const int64_t NEARLY_A_MINUTE = 50 * INSTANT_SECOND;

static void enqueue(struct db *db, const char *team, const char *player, int64_t now)
{
    job_enqueue(db, &NAME_JOB, lane_of_person(db, team, LANE_NAME, player),
                json_pack("{s:s}", "user", player), now);
}

void names_ask_if_missing(struct db *db, const char *team, const char *player,
                          const struct person *person, int64_t now)
{
    if (person->profile.name != NULL || now - person->asked_at <= ASK_AGAIN_AFTER) {
        return;
    }
    const char *note = db_printf(db, "look-ups %s", team);
    int64_t asks = now - person->workspace_asked_at < INSTANT_MINUTE ? person->workspace_asks : 0;
    db_recall(db, note, &asks);
    if (asks >= NEW_NAMES_A_MINUTE) {
        db_person_ask_later(db, team, player, now);
        return;
    }
    db_note(db, note, asks + 1);
    db_person_asked(db, team, player, now);
    enqueue(db, team, player, now);
}

void names_refresh(struct db *db, const char *team, const struct submission *submissions,
                   size_t count, int64_t now)
{
    for (size_t i = 0; i < count; i++) {
        if (i == 0 || strcmp(submissions[i].user, submissions[i - 1].user) != 0) {
            db_person_mark_stale(db, team, submissions[i].user, now - REFRESH_AFTER,
                                 now - ASK_AGAIN_AFTER);
        }
    }
}

void names_ask_for_some_stale(struct db *db, int64_t now)
{
    struct db_rows *taken = db_people_take_stale(db, now - NEARLY_A_MINUTE, REFRESHES_A_MINUTE,
                                                 NEW_NAMES_A_MINUTE, REFRESHES_A_TICK, now);
    while (db_next(taken)) {
        enqueue(db, db_get_text(taken, 0), db_get_text(taken, 1), now);
    }
}

bool names_are_coming(struct db *db, struct channel_key key)
{
    return db_unnamed_player_is_sought(db, key, lane_beginning(db, LANE_NAME));
}

/* One line of bounded length, so that a name cannot pose as more of the standings. Or NULL. */
static const char *tidy_name(struct db *db, const char *name)
{
    size_t size = name != NULL ? strlen(name) : 0;
    char *tidy = db_new(db, size + 1, 1);
    size_t length = 0;
    size_t at = 0;
    for (int characters = 0; at < size && characters < NAME_CHARACTERS_MAX; characters++) {
        size_t start = at;
        uint32_t code = utf8_take(name, size, &at);
        if (code != ' ' && character_is_printable(code)) {
            memcpy(&tidy[length], &name[start], at - start);
            length += at - start;
        } else if (length > 0 && tidy[length - 1] != ' ') {
            tidy[length++] = ' ';
        }
    }
    if (length > 0 && tidy[length - 1] == ' ') {
        tidy[--length] = '\0';
    }
    return character_any_is_visible(tidy) ? tidy : NULL;
}

static void store(struct db *db, const char *team, const char *player, const json_t *user)
{
    const json_t *details = json_object_get(user, "profile");
    const char *const choices[] = {json_text_at(details, "display_name"),
                                   json_text_at(details, "real_name"),
                                   json_text_at(user, "real_name"), player};
    struct profile profile = {
        .timezone = json_text_at(user, "tz"),
        .deactivated = json_true_at(user, "deleted"),
        .full_name = tidy_name(db, json_text_at(details, "real_name")),
    };
    for (size_t i = 0; profile.name == NULL && i < sizeof choices / sizeof *choices; i++) {
        profile.name = tidy_name(db, choices[i]);
    }
    db_person_update(db, team, player, &profile);
}

void names_store(struct db *db, const char *team, const json_t *user)
{
    if (slack_id_at(user, "id") != NULL) {
        store(db, team, slack_id_at(user, "id"), user);
    }
}

static void prepare(struct db *db, struct job *job)
{
    (void)db;
    job->call.method = "users.info";
    job->call.args = json_copy(job->payload);
}

static enum job_step finish(struct db *db, struct job *job, const json_t *reply)
{
    store(db, job->lease.lane.team, json_text_at(job->payload, "user"),
          json_object_get(reply, "user"));
    return JOB_DONE;
}

const struct job_kind NAME_JOB = {
    .name = "name",
    .queue = QUEUE_BACKGROUND,
    .failures_max = LOOKUP_FAILURES_MAX,
    .prepare = prepare,
    .finish = finish,
};
