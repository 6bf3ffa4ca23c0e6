#include "db/golf/imports.h"

#include "db/golf/records.h"

#define HERE " WHERE team = $1 AND channel = $2"
#define OF_THE_IMPORT HERE " AND imported_at = $3"

void db_imported_score_add(struct db *db, struct channel_key key, int64_t imported_at,
                           const struct imported_score *score)
{
    static const char WORDLE[] =
        "INSERT INTO shares (team, channel, player, puzzle, score, imported_at, ts, hard, outcome,"
        " sent_at, answered) SELECT *, ts, true FROM unnest($1::text[], $2::text[], $3::text[],"
        "  $4::int[], $5::int2[], $6::int8[], $7::int8[], $8::bool[], $9::share_outcome[])"
        "  a (team, channel, player, puzzle, score, imported_at, ts) ON CONFLICT DO NOTHING";
    static const char SIDE[] =
        "INSERT INTO side_scores (team, channel, player, day, score, imported_at, game, ts,"
        " sent_at, struck, corrected, answered) SELECT *, at, at, false, false, true"
        " FROM unnest($1::text[], $2::text[], $3::text[], $4::int[], $5::int[], $6::int8[],"
        "  $7::text[]) a (team, channel, player, day, score, at) ON CONFLICT DO NOTHING";
    if (score->game != NULL) {
        db_gather(db, SIDE,
                  DB_ARGS(DB_KEY(key), db_text(score->player), db_int(score->day),
                          db_int(score->score), db_int(imported_at), db_text(score->game)));
        return;
    }
    db_gather(db, WORDLE,
              DB_ARGS(DB_KEY(key), db_text(score->player), db_int(score->day), db_int(score->score),
                      db_int(imported_at), db_int(score->ts), db_bool(score->hard),
                      db_text(outcome_name(score->played ? OUTCOME_PLAYED : OUTCOME_IMPORTED))));
}

struct db_rows *db_struck_scores(struct db *db, struct channel_key key)
{
    return db_query(db, "SELECT player, puzzle FROM shares" HERE " AND outcome = 'voided'",
                    DB_ARGS(DB_KEY(key)));
}

bool db_score_is_from_file(struct db *db, struct channel_key key, int64_t ts, int puzzle)
{
    static const char SELECT[] =
        "SELECT imported_at FROM shares" HERE " AND ts = $3 AND sent_at = $3 AND puzzle = $4";
    return !db_is_null(db_query_row(db, SELECT, DB_ARGS(DB_KEY(key), db_int(ts), db_int(puzzle))),
                       0);
}

struct import_totals db_import_totals(struct db *db, struct channel_key key, int64_t imported_at)
{
    static const char SELECT[] =
        "SELECT count(*), (SELECT count(*) FROM side_scores" OF_THE_IMPORT "),"
        " count(*) FILTER (WHERE outcome = 'played'), array_agg(DISTINCT puzzle ORDER BY puzzle)"
        " FROM shares" OF_THE_IMPORT;
    struct db_rows *rows = db_query_row(db, SELECT, DB_ARGS(DB_KEY(key), db_int(imported_at)));
    return (struct import_totals){.scores = db_get_int(rows, 0) + db_get_int(rows, 1),
                                  .golf = db_get_int(rows, 0),
                                  .played = db_get_int(rows, 2),
                                  .days = db_get_days(rows, 3)};
}

int64_t db_latest_import(struct db *db, struct channel_key key)
{
    static const char SELECT[] = "SELECT greatest((SELECT max(imported_at) FROM shares" HERE "),"
                                 " (SELECT max(imported_at) FROM side_scores" HERE "))";
    return db_get_int64(db_query_row(db, SELECT, DB_ARGS(DB_KEY(key))), 0);
}

struct db_rows *db_import_delete(struct db *db, struct channel_key key, int64_t imported_at)
{
    static const char SHARES[] =
        "WITH gone AS (DELETE FROM shares" OF_THE_IMPORT " RETURNING player, puzzle, outcome)"
        " SELECT player, puzzle FROM gone WHERE outcome <> 'voided' AND (player, puzzle) IN"
        "  (SELECT player, puzzle FROM shares" HERE " AND outcome = 'second' AND ts > $3) IS TRUE";
    struct db_args args = DB_ARGS(DB_KEY(key), db_int(imported_at));
    db_query(db, "DELETE FROM aliases" OF_THE_IMPORT, args);
    db_query(db, "DELETE FROM side_scores" OF_THE_IMPORT " AND NOT corrected", args);
    db_query(db, "UPDATE side_scores SET imported_at = NULL" OF_THE_IMPORT, args);
    return db_query(db, SHARES, args);
}

size_t db_channels_organised(struct db *db, const char *team, const char *user,
                             const char ***channels)
{
    static const char SELECT[] = "SELECT channel FROM channels WHERE team = $1"
                                 " AND $2 = ANY (organisers) AND absence IS NULL"
                                 " ORDER BY active_day DESC, channel";
    return db_channels_read(db_query(db, SELECT, DB_ARGS(db_text(team), db_text(user))), channels);
}

void db_waiting_import_set(struct db *db, const char *team, const char *user, int64_t asked_at,
                           const char *state)
{
    /* Nothing is stored while they are being forgotten, and a later erasure waits for this. */
    static const char UPSERT[] =
        "INSERT INTO waiting_imports SELECT $1::text, $2::text, $3::int8, $4"
        " FROM last_erasure($1, $2) WHERE $3::int8 > coalesce(erased_at, 0)"
        " ON CONFLICT (team, player)"
        " DO UPDATE SET asked_at = excluded.asked_at, state = excluded.state";
    db_query(db, UPSERT, DB_ARGS(db_text(team), db_text(user), db_int(asked_at), db_text(state)));
}

#define THE_WAITING " FROM waiting_imports WHERE team = $1 AND player = $2 AND asked_at = $3"

const char *db_waiting_import(struct db *db, const char *team, const char *user, int64_t asked_at)
{
    struct db_args args = DB_ARGS(db_text(team), db_text(user), db_int(asked_at));
    return db_get_text(db_query_row(db, "SELECT state" THE_WAITING, args), 0);
}

const char *db_waiting_import_take(struct db *db, const char *team, const char *user,
                                   int64_t asked_at)
{
    struct db_args args = DB_ARGS(db_text(team), db_text(user), db_int(asked_at));
    return db_get_text(db_query_row(db, "DELETE" THE_WAITING " RETURNING state", args), 0);
}

void db_waiting_imports_prune(struct db *db, int64_t asked_before)
{
    db_query(db, "DELETE FROM waiting_imports WHERE asked_at < $1", DB_ARGS(db_int(asked_before)));
}

void db_waiting_imports_forget(struct db *db, const char *team, const char *user)
{
    static const char DELETE[] = "DELETE FROM waiting_imports WHERE team = $1"
                                 " AND (player = $2 OR strpos(state::text, $2) > 0)";
    db_query(db, DELETE, DB_ARGS(db_text(team), db_text(user)));
}
