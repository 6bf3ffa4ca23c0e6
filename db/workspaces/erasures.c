#include "db/workspaces/erasures.h"

#include "core/golf/anonymous.h"
#include "db/golf/shares.h"

/* Every message that a score was taken from. */
#define MESSAGES                                                                                   \
    "(SELECT team, channel, player, ts FROM shares"                                                \
    " UNION ALL SELECT team, channel, player, ts FROM side_scores) messages"

struct person_records db_person_records(struct db *db, const char *team, const char *user)
{
    static const char SELECT[] =
        "SELECT (SELECT name FROM people WHERE team = $1::text AND player = $2::text),"
        " count(DISTINCT channel), sum(amount) FILTER (WHERE is_share),"
        " sum(amount) FILTER (WHERE NOT is_share), EXISTS (SELECT FROM erasures"
        "  WHERE team = $1::text AND digest = erasure_digest($1, $2))"
        " FROM rows_of_person($1, $2), LATERAL (SELECT source = 'shares') s (is_share)";
    struct db_rows *rows = db_query_row(db, SELECT, DB_ARGS(db_text(team), db_text(user)));
    return (struct person_records){db_get_text(rows, 0), db_get_int64(rows, 1),
                                   db_get_int64(rows, 2), db_get_int64(rows, 3),
                                   db_get_bool(rows, 4)};
}

/* Older days can no longer be played, and would only say more about who it was. */
#define AFTER_THE_RECENT(day, scores)                                                              \
    "(SELECT coalesce(max(" day ") + 1, 0) FROM " scores " team = $1 AND player = $2"              \
    " AND " day " >= puzzle_of(wall_clock($3, 'UTC')) - 2)"
#define FIRST_PUZZLE                                                                               \
    AFTER_THE_RECENT("puzzle", "shares WHERE outcome::text IN ('played', 'voided') AND")
#define FIRST_SIDE_DAY AFTER_THE_RECENT("day", "side_scores WHERE")

void db_erasure_begin(struct db *db, struct erasure *erasure)
{
    static const char LOCK_PERSON[] = "SELECT pg_advisory_xact_lock(erasure_lock($1, $2))";
    static const char LOCK_CHANNELS[] =
        "SELECT coalesce(string_agg(locked.channel, ' '), '') FROM (SELECT DISTINCT"
        "  channel COLLATE \"C\" FROM rows_of_person($1, $2) ORDER BY 1) own,"
        " LATERAL (SELECT channel FROM channels WHERE team = $1 AND channel = own.channel"
        "  FOR NO KEY UPDATE) locked";
    /* Slack's clock may be ahead of ours. */
    static const char RECORD[] =
        "INSERT INTO erasures AS e (team, digest, erased_at, first_puzzle, first_side_day)"
        " SELECT $1::text, erasure_digest($1, $2), greatest($3::int8, max(ts)), " FIRST_PUZZLE
        ", " FIRST_SIDE_DAY " FROM " MESSAGES " WHERE team = $1 AND player = $2"
        " ON CONFLICT (team, digest) DO UPDATE"
        " SET erased_at = greatest(e.erased_at, excluded.erased_at),"
        "  first_puzzle = greatest(e.first_puzzle, excluded.first_puzzle),"
        "  first_side_day = greatest(e.first_side_day, excluded.first_side_day)";
    struct db_value team = db_text(erasure->team);
    struct db_value user = db_text(erasure->user);
    db_query(db, LOCK_PERSON, DB_ARGS(team, user));
    struct db_rows *locked = db_query(db, LOCK_CHANNELS, DB_ARGS(team, user));
    db_query(db, RECORD, DB_ARGS(team, user, db_int(erasure->now)));
    erasure->channels = db_next(locked) ? db_get_text(locked, 0) : "";
}

void db_erasure_add_anonymous(struct db *db, const struct erasure *erasure)
{
    static const char ADD[] =
        "INSERT INTO people (team, player, name, asked_at) SELECT $1::text, $3::text, $4::text, 0"
        " WHERE EXISTS (SELECT FROM shares WHERE team = $1 AND player = $2)"
        " OR EXISTS (SELECT FROM cards WHERE team = $1 AND player = $2)";
    db_query(db, ADD,
             DB_ARGS(db_text(erasure->team), db_text(erasure->user), db_text(erasure->anonymous),
                     db_text(ANONYMOUS_NAME)));
}

void db_erasure_delete_profile(struct db *db, const struct erasure *erasure)
{
    static const char DELETE[] = "DELETE FROM people WHERE team = $1 AND player = $2";
    db_query(db, DELETE, DB_ARGS(db_text(erasure->team), db_text(erasure->user)));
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
    static const char PASS_CARDS[] =
        "UPDATE cards SET player = $3::text WHERE team = $1 AND player = $2";
    static const char DROP_REFUSALS[] = "DELETE FROM shares WHERE team = $1 AND player = $2"
                                        " AND NOT (" IS_SCORE ")";
    /* Without them a recount would give back the cards that they took. */
    static const char PASS_DISQUALIFICATIONS[] =
        "UPDATE disqualifications SET player = $3::text WHERE team = $1 AND player = $2";
    /* A ts leads to the message and so to its author. It becomes some time after noon. */
    static const char PASS_SHARES[] =
        "UPDATE shares s SET player = $3::text, answered = true, grid = NULL,"
        " lost_hundredths = NULL, luck_hundredths = NULL, (ts, sent_at) = (SELECT at, at"
        " FROM (SELECT (1e6 * (random() * 3600"
        "   + date_part('epoch', (TIMESTAMP '2021-06-19 12:00' + puzzle * INTERVAL '1 day')"
        "    AT TIME ZONE timezone)))::int8"
        "  FROM formats WHERE team = $1 AND channel = s.channel ORDER BY position DESC LIMIT 1) f "
        "(at))"
        " WHERE team = $1 AND player = $2";
    static const char DROP_ROLES[] = "UPDATE channels SET organisers = array_remove(organisers, $2)"
                                     " WHERE team = $1 AND $2 = ANY (organisers)";
    struct db_value team = db_text(erasure->team);
    struct db_value user = db_text(erasure->user);
    db_query(db, PASS_CARDS, DB_ARGS(team, user, db_text(erasure->anonymous)));
    db_query(db, PASS_DISQUALIFICATIONS, DB_ARGS(team, user, db_text(erasure->anonymous)));
    db_query(db, DROP_REFUSALS, DB_ARGS(team, user));
    db_query(db, PASS_SHARES, DB_ARGS(team, user, db_text(erasure->anonymous)));
    db_query(db, DROP_ROLES, DB_ARGS(team, user));
}
