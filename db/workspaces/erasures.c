#include "db/workspaces/erasures.h"

#include "core/golf/anonymous.h"

/* Every message that a score was taken from. */
#define MESSAGES                                                                                   \
    "(SELECT team, channel, player, ts FROM shares"                                                \
    " UNION ALL SELECT team, channel, player, ts FROM side_scores) messages"

void db_erasure_begin(struct db *db, const struct erasure *erasure)
{
    static const char LOCK[] =
        "SELECT FROM channels WHERE team = $1 ORDER BY channel FOR NO KEY UPDATE";
    /* Slack's clock may be ahead of ours. */
    static const char RECORD[] =
        "INSERT INTO erasures (team, digest, erased_at)"
        " SELECT $1::text, erasure_digest($1, $2), greatest($3::int8, max(ts))"
        " FROM " MESSAGES " WHERE team = $1 AND player = $2 ON CONFLICT (team, digest)"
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

bool db_erasure_covers_share(struct db *db, const struct erasure *erasure, const char *channel,
                             int64_t ts)
{
    static const char SELECT[] = "SELECT bool_or(player = $4) FROM " MESSAGES
                                 " WHERE team = $1 AND channel = $2 AND ts = $3";
    struct db_rows *rows = db_query(
        db, SELECT,
        DB_ARGS(db_text(erasure->team), db_text(channel), db_int(ts), db_text(erasure->user)));
    return db_next(rows) && db_get_bool(rows, 0);
}

void db_erasure_pass_scores(struct db *db, const struct erasure *erasure)
{
    static const char *const DROPS[] = {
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
