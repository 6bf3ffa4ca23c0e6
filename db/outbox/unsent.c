#include "db/outbox/unsent.h"

static size_t read_unsent(struct db_rows *rows, const char *team, struct unsent **unsent)
{
    struct db *db = db_of(rows);
    *unsent = db_new(db, db_count(rows), sizeof **unsent);
    for (size_t i = 0; db_next(rows); i++) {
        (*unsent)[i] = (struct unsent){
            .lane = {team, db_get_text(rows, 0), db_get_text(rows, 1)},
            .id = db_get_int64(rows, 2),
            .payload = db_get_text(rows, 3),
        };
    }
    return db_count(rows);
}

size_t db_unsent_read(struct db *db, const char *team, const char *lane, struct unsent **unsent)
{
    static const char SELECT[] =
        "SELECT channel, lane, id, payload FROM outbox WHERE team = $1 AND lane = $2";
    return read_unsent(db_query(db, SELECT, DB_ARGS(db_text(team), db_text(lane))), team, unsent);
}

#define IN_THE_CHANNELS " WHERE team = $1 AND channel = ANY (string_to_array($2, ' '))"

void db_unsent_lock(struct db *db, const char *team, const char *channels)
{
    /* This keeps out claims and new jobs, and does not wait for db_lease_pin(). */
    static const char LOCK[] =
        "SELECT FROM lanes" IN_THE_CHANNELS " ORDER BY channel, lane FOR NO KEY UPDATE";
    db_query(db, LOCK, DB_ARGS(db_text(team), db_text(channels)));
}

#define JOBS_AND_HELD_POSTS                                                                        \
    " FROM (SELECT team, channel, lane, id, payload FROM outbox"                                   \
    " UNION ALL SELECT team, channel, NULL, id, payload FROM held_posts) unsent"

size_t db_unsent_read_channels(struct db *db, const char *team, const char *channels,
                               struct unsent **unsent)
{
    static const char SELECT[] =
        "SELECT channel, lane, id, payload" JOBS_AND_HELD_POSTS IN_THE_CHANNELS;
    struct db_rows *rows = db_query(db, SELECT, DB_ARGS(db_text(team), db_text(channels)));
    return read_unsent(rows, team, unsent);
}

const char *db_unsent_channels_with(struct db *db, const char *team, const char *text)
{
    static const char SELECT[] =
        "SELECT coalesce(string_agg(DISTINCT channel, ' '), '')" JOBS_AND_HELD_POSTS
        " WHERE team = $1 AND strpos(payload::text, $2) > 0";
    struct db_rows *rows = db_query(db, SELECT, DB_ARGS(db_text(team), db_text(text)));
    return db_next(rows) ? db_get_text(rows, 0) : "";
}

bool db_unsent_read_doubtful(struct db *db, struct lane_key lane, struct unsent *unsent)
{
    static const char FIRST[] =
        "SELECT id, payload FROM outbox WHERE team = $1 AND channel = $2 AND lane = $3"
        " AND (SELECT in_doubt OR lease IS NOT NULL FROM lanes"
        "  WHERE team = $1 AND channel = $2 AND lane = $3) ORDER BY id LIMIT 1";
    struct db_rows *first = db_query(db, FIRST, DB_ARGS(LANE_ARGS(lane)));
    if (!db_next(first)) {
        return false;
    }
    *unsent = (struct unsent){lane, db_get_int64(first, 0), db_get_text(first, 1)};
    return true;
}

#define THE_JOB " WHERE team = $1 AND channel = $2 AND lane = $3 AND id = $4"
#define THE_HELD_POST " WHERE team = $1 AND channel = $2 AND $3::text IS NULL AND id = $4"
#define UNSENT_ARGS(unsent) LANE_ARGS((unsent)->lane), db_int((unsent)->id)

void db_unsent_delete(struct db *db, const struct unsent *unsent)
{
    static const char JOB[] = "DELETE FROM outbox" THE_JOB;
    static const char HELD[] = "DELETE FROM held_posts" THE_HELD_POST;
    db_query(db, unsent->lane.name != NULL ? JOB : HELD, DB_ARGS(UNSENT_ARGS(unsent)));
}

void db_unsent_rewrite(struct db *db, const struct unsent *unsent, const char *payload)
{
    static const char JOB[] = "UPDATE outbox SET payload = $5" THE_JOB " AND payload::text = $6";
    static const char HELD[] =
        "UPDATE held_posts SET payload = $5" THE_HELD_POST " AND payload::text = $6";
    db_query(db, unsent->lane.name != NULL ? JOB : HELD,
             DB_ARGS(UNSENT_ARGS(unsent), db_text(payload), db_text(unsent->payload)));
}

#define WITH_THE_ENDING " WHERE team = $1 AND right(lane, length($2::text)) = $2"

void db_unsent_drop_lanes(struct db *db, const char *team, const char *ending)
{
    /*
     * The first step waits for whoever is adding a job, which the last then sees. A pinned lane
     * only loses its lease and its jobs, and goes at the next claim.
     */
    static const char *const STEPS[] = {
        ("UPDATE lanes SET lease = NULL, ready_at = statement_timestamp(), in_doubt = false,"
         " failures = 0, doubts = 0, store_failures = 0" WITH_THE_ENDING),
        ("DELETE FROM lanes WHERE (team, channel, lane) IN (SELECT team, channel, lane"
         " FROM lanes" WITH_THE_ENDING " FOR UPDATE SKIP LOCKED)"),
        ("DELETE FROM outbox" WITH_THE_ENDING), NULL};
    db_query_each(db, STEPS, DB_ARGS(db_text(team), db_text(ending)));
}
