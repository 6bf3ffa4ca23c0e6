#include "db/side/scores.h"

#include "core/golf/period.h"

enum {
    DAYS_READ_MAX = 62 /* a longer period comes from the totals of its years */
};

#define COLUMNS                                                                                    \
    "game, day, player, score, ts, sent_at, voided_at, struck, corrected, answered, withdrawn"
#define NAME_IN(names) "(SELECT name FROM " names " WHERE team = $1 AND player = s.player)"
#define SCORES " FROM side_scores s WHERE team = $1 AND channel = $2 AND NOT struck"
#define SELECT_SCORES(name) "SELECT " COLUMNS ", " name " AS name, imported_at" SCORES

#define WANTED_SCORE                                                                               \
    CHANNEL_ROWS("side_scores", " AND (day, game, player) = (its_day, its_game, its_player)")

struct db_rows *db_side_request(struct db *db, struct channel_key key,
                                const struct side_score *wanted)
{
    static const char SELECT[] =
        "SELECT n, " COLUMNS ", NULL, imported_at"
        " FROM unnest($1::text[], $2::text[], $3::int[], $4::text[], $5::text[])"
        " WITH ORDINALITY a (team, channel, its_day, its_game, its_player, n)," WANTED_SCORE
        " s ORDER BY n";
    return db_gather(db, SELECT,
                     DB_ARGS(DB_KEY(key), db_int(wanted->day), db_text(wanted->game->name),
                             db_text(wanted->player)));
}

bool db_side_read(struct db_rows *rows, struct side_score *score)
{
    while (db_next(rows)) {
        *score = (struct side_score){
            .game = side_game_named(db_get_text(rows, 0)),
            .day = db_get_int(rows, 1),
            .player = db_get_text(rows, 2),
            .score = db_get_int(rows, 3),
            .ts = db_get_int64(rows, 4),
            .sent_at = db_get_int64(rows, 5),
            .voided_at = db_get_int64(rows, 6),
            .struck = db_get_bool(rows, 7),
            .corrected = db_get_bool(rows, 8),
            .answered = db_get_bool(rows, 9),
            .withdrawn = db_get_bool(rows, 10),
            .name = db_get_text(rows, 11),
            .imported = db_get_int64(rows, 12) != 0,
        };
        if (score->game != NULL) {
            return true;
        }
    }
    return false;
}

void db_side_write(struct db *db, struct channel_key key, const struct side_score *score)
{
    static const char UPSERT[] =
        "INSERT INTO side_scores AS s (team, channel, " COLUMNS ")"
        " SELECT DISTINCT ON (team, channel, game, day, player) team, channel, " COLUMNS
        " FROM unnest($1::text[], $2::text[], $3::text[], $4::int[], $5::text[], $6::int[],"
        "  $7::int8[], $8::int8[], $9::int8[], $10::bool[], $11::bool[], $12::bool[], $13::bool[])"
        "  WITH ORDINALITY a (team, channel, " COLUMNS ", n)"
        " ORDER BY team, channel, game, day, player, n DESC"
        " ON CONFLICT (team, channel, day, game, player) DO UPDATE SET score = excluded.score,"
        "  ts = excluded.ts, sent_at = excluded.sent_at, struck = excluded.struck,"
        "  voided_at = greatest(s.voided_at, excluded.voided_at), withdrawn = excluded.withdrawn,"
        "  corrected = excluded.corrected, answered = excluded.answered,"
        "  imported_at = CASE WHEN s.ts = excluded.ts THEN s.imported_at END";
    db_gather(db, UPSERT,
              DB_ARGS(DB_KEY(key), db_text(score->game->name), db_int(score->day),
                      db_text(score->player), db_int(score->score), db_int(score->ts),
                      db_int(score->sent_at), db_int_or_null(score->voided_at, 0),
                      db_bool(score->struck), db_bool(score->corrected), db_bool(score->answered),
                      db_bool(score->withdrawn)));
}

struct side_scores db_side_read_all(struct db_rows *rows)
{
    struct side_score *list = db_new(db_of(rows), db_count(rows) + 1, sizeof *list);
    size_t count = 0;
    while (db_side_read(rows, &list[count])) {
        count++;
    }
    return (struct side_scores){list, count};
}

struct db_rows *db_side_day_request(struct db *db, struct channel_key key,
                                    const struct side_game *game, int day)
{
    static const char SELECT[] = SELECT_SCORES(NAME_IN(
        "shown_names")) " AND game = $3 AND day = $4 ORDER BY abs(score - $5), name, player";
    return db_query(db, SELECT,
                    DB_ARGS(DB_KEY(key), db_text(game->name), db_int(day), db_int(game->best)));
}

struct side_scores db_side_scores_of(struct db *db, struct channel_key key, const char *player)
{
    static const char SELECT[] = SELECT_SCORES("NULL") " AND player = $3 ORDER BY game, day";
    return db_side_read_all(db_query(db, SELECT, DB_ARGS(DB_KEY(key), db_text(player))));
}

struct db_rows *db_side_all(struct db *db, struct channel_key key)
{
    static const char SELECT[] = SELECT_SCORES(NAME_IN("people")) " ORDER BY day, game, player";
    return db_query_paged(db, SELECT, DB_ARGS(DB_KEY(key)));
}

/*
 * Whole years less the days before and after the period, or else its own days. A best possible
 * score has won its day, and only the other days' winners are looked up.
 */
static struct db_rows *request_totals(struct db *db, struct channel_key key,
                                      const struct side_game *game, int first, int last)
{
    static const char SELECT[] =
        "WITH parts (player, games, total, wins) AS ("
        " SELECT player, games, total, games * (score = $6)::int FROM side_totals"
        "  WHERE $9 AND team = $1 AND channel = $2 AND game = $3"
        "  AND year BETWEEN year_of($4) AND year_of($5)"
        " UNION ALL SELECT player, sign, sign * score, sign * (score = $6)::int"
        "  FROM (VALUES ($10::int, $4 - 1, -1), ($5 + 1, $11::int, -1), ($4, $5, 1))"
        "   days (since, until, sign), LATERAL (SELECT player, score" SCORES
        "   AND game = $3 AND day BETWEEN since AND until OFFSET 0) s WHERE (sign < 0) = $9"
        " UNION ALL SELECT player, 0, 0, 1 FROM generate_series($4, $5) its_day,"
        "  LATERAL (SELECT CASE WHEN $6 < $7 THEN min(score) ELSE max(score) END" SCORES
        "   AND game = $3 AND day = its_day OFFSET 0) best (top),"
        "  LATERAL (SELECT player" SCORES " AND game = $3 AND day = its_day AND score = top"
        "   AND top <> $6 AND NOT ($8 AND top = $7) OFFSET 0) s)"
        " SELECT player, " NAME_IN(
            "shown_names") ", sum(games), sum(total), sum(wins)"
                           " FROM parts s GROUP BY player HAVING sum(games) > 0 ORDER BY 2, 1";
    return db_query(db, SELECT,
                    DB_ARGS(DB_KEY(key), db_text(game->name), db_int(first), db_int(last),
                            db_int(game->best), db_int(game->worst), db_bool(game->worst_is_loss),
                            db_bool(last - first > DAYS_READ_MAX),
                            db_int(period_of_months(first, 12).first),
                            db_int(period_of_months(last, 12).last)));
}

struct field_totals db_side_totals(struct db *db, struct channel_key key,
                                   const struct side_game *game, int first_day, int last_day)
{
    static const char FIRST[] = "SELECT day" SCORES " AND game = $3 ORDER BY day LIMIT 1";
    struct db_rows *first = db_query(db, FIRST, DB_ARGS(DB_KEY(key), db_text(game->name)));
    struct db_rows *rows = request_totals(db, key, game, first_day, last_day);
    struct field_totals field =
        db_field_read(rows, db_next(first) ? db_get_int(first, 0) : last_day);
    for (struct leader *each = field.leaders; each < field.leaders + field.count; each++) {
        each->strokes = side_total_strokes(game, each->games, each->strokes);
    }
    return field;
}

size_t db_side_channels(struct db *db, const char *team, const char *player, const char ***channels)
{
    static const char SELECT[] =
        "SELECT channel FROM side_scores WHERE team = $1 AND player = $2 AND NOT struck"
        " GROUP BY channel ORDER BY max(day) DESC, channel";
    return db_channels_read(db_query(db, SELECT, DB_ARGS(db_text(team), db_text(player))),
                            channels);
}

struct side_days db_side_take_morning(struct db *db, struct channel_key key, int today,
                                      struct side_days days)
{
    static const char UPDATE[] =
        "UPDATE channels c SET side_morning = $3,"
        "  linkedin_morning = greatest(c.linkedin_morning, $5)"
        " FROM (SELECT * FROM channels WHERE team = $1 AND channel = $2) before"
        " WHERE c.team = $1 AND c.channel = $2 AND c.side_morning < $3"
        " RETURNING CASE WHEN before.side_morning <= $4 THEN $4 END,"
        "  CASE WHEN before.linkedin_morning < $5 THEN $5 END,"
        "  CASE WHEN before.linkedin_morning BETWEEN 0 AND $6 - 1 THEN $6 END";
    struct db_rows *rows = db_query(db, UPDATE,
                                    DB_ARGS(DB_KEY(key), db_int(today), db_int(days.own),
                                            db_int(days.linkedin), db_int(days.linkedin_before)));
    return db_next(rows)
               ? (struct side_days){db_get_int(rows, 0), db_get_int(rows, 1), db_get_int(rows, 2)}
               : (struct side_days){0};
}

void db_side_forget(struct db *db, const char *team, const char *player)
{
    static const char DELETE[] = "DELETE FROM side_scores WHERE team = $1 AND player = $2";
    db_query(db, DELETE, DB_ARGS(db_text(team), db_text(player)));
}
