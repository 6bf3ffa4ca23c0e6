#include "db/workspaces/erasures.h"

#include "core/golf/anonymous.h"

void db_erasure_begin(struct db *db, const struct erasure *erasure)
{
    static const char LOCK[] =
        "SELECT FROM channels WHERE team = $1 ORDER BY channel FOR NO KEY UPDATE";
    /* Slack's clock may be ahead of ours. */
    static const char RECORD[] =
        "INSERT INTO erasures (team, digest, erased_at)"
        " SELECT $1::text, erasure_digest($1, $2), greatest($3::int8, max(ts))"
        " FROM shares WHERE team = $1 AND player = $2 ON CONFLICT (team, digest)"
        " DO UPDATE SET erased_at = greatest(erasures.erased_at, excluded.erased_at)";
    db_query(db, LOCK, DB_ARGS(db_text(erasure->team)));
    db_query(db, RECORD,
             DB_ARGS(db_text(erasure->team), db_text(erasure->user), db_int(erasure->now)));
}

const char *db_erasure_replace_person(struct db *db, const struct erasure *erasure)
{
    static const char ADD[] =
        "INSERT INTO people (team, player, name, asked_at) VALUES ($1, $2, $3, 0)";
    static const char DELETE[] =
        "DELETE FROM people WHERE team = $1 AND player = $2 RETURNING name";
    struct db_value team = db_text(erasure->team);
    db_query(db, ADD, DB_ARGS(team, db_text(erasure->anonymous), db_text(ANONYMOUS_NAME)));
    struct db_rows *rows = db_query(db, DELETE, DB_ARGS(team, db_text(erasure->user)));
    return db_next(rows) ? db_get_text(rows, 0) : NULL;
}

void db_erasure_pass_scores(struct db *db, const struct erasure *erasure)
{
    static const char *const DROPS[] = {
        ("DELETE FROM outbox o WHERE team = $1 AND lane = 'reactions' AND EXISTS"
         " (SELECT FROM shares WHERE team = $1 AND player = $2 AND channel = o.channel"
         "  AND ts::text = replace(o.payload #>> '{args,timestamp}', '.', ''))"),
        ("DELETE FROM shares WHERE team = $1 AND player = $2"
         " AND outcome NOT IN ('played', 'late', 'imported')"),
        ("UPDATE channels SET organiser = NULL WHERE team = $1 AND organiser = $2"),
    };
    static const char *const PASSES[] = {
        /* A ts leads to the message and so to its author. It becomes some time after noon. */
        ("WITH own AS MATERIALIZED (SELECT s.ctid AS place, (1e6 * (random() * 3600"
         "   + date_part('epoch', (TIMESTAMP '2021-06-19 12:00' + puzzle * INTERVAL '1 day')"
         "    AT TIME ZONE timezone)))::int8 AS at"
         "  FROM (SELECT DISTINCT ON (channel) channel, timezone FROM formats"
         "   WHERE team = $1 ORDER BY channel, position DESC) f,"
         "  LATERAL (SELECT ctid, puzzle FROM shares"
         "   WHERE team = $1 AND player = $2 AND channel = f.channel OFFSET 0) s)"
         " UPDATE shares SET player = $3::text, ts = at, sent_at = at, answered = true"
         " FROM own WHERE ctid = place"),
        /* By whole keys, since no index leads from a player to their cards. */
        ("UPDATE cards SET player = $3::text WHERE ctid = ANY (ARRAY (SELECT c.ctid"
         "  FROM rounds r, LATERAL (SELECT ctid FROM cards WHERE team = $1"
         "   AND channel = r.channel AND number = r.number AND player = $2 OFFSET 0) c"
         "  WHERE r.team = $1))"),
    };
    struct db_value team = db_text(erasure->team);
    struct db_value user = db_text(erasure->user);
    for (size_t i = 0; i < sizeof DROPS / sizeof *DROPS; i++) {
        db_query(db, DROPS[i], DB_ARGS(team, user));
    }
    for (size_t i = 0; i < sizeof PASSES / sizeof *PASSES; i++) {
        db_query(db, PASSES[i], DB_ARGS(team, user, db_text(erasure->anonymous)));
    }
}

void db_erasure_drop_lanes(struct db *db, const struct erasure *erasure)
{
    /* Lanes first: that waits for whoever is adding a job, which the second step then sees. */
    static const char *const STEPS[] = {
        ("DELETE FROM lanes WHERE team = $1 AND $2 = ANY (string_to_array(lane, ':'))"),
        ("DELETE FROM outbox WHERE team = $1 AND $2 = ANY (string_to_array(lane, ':'))"),
    };
    for (size_t i = 0; i < sizeof STEPS / sizeof *STEPS; i++) {
        db_query(db, STEPS[i], DB_ARGS(db_text(erasure->team), db_text(erasure->user)));
    }
}

size_t db_unsent_read(struct db *db, const char *team, struct unsent **unsent)
{
    static const char SELECT[] =
        "SELECT channel, lane, id, payload FROM outbox WHERE team = $1"
        " UNION ALL SELECT channel, NULL, id, payload FROM held_posts WHERE team = $1";
    struct db_rows *rows = db_query(db, SELECT, DB_ARGS(db_text(team)));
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

#define THE_JOB " WHERE team = $1 AND channel = $2 AND lane = $3 AND id = $4"
#define THE_HELD_POST " WHERE team = $1 AND channel = $2 AND $3::text IS NULL AND id = $4"
#define UNSENT_ARGS(unsent)                                                                        \
    db_text((unsent)->lane.team), db_text((unsent)->lane.channel), db_text((unsent)->lane.name),   \
        db_int((unsent)->id)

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
