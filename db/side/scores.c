#include "db/side/scores.h"

#define COLUMNS "game, day, player, score, ts, sent_at, voided_at, struck, corrected, answered"
#define SELECT_SCORES(names)                                                                       \
    "SELECT " COLUMNS ", (SELECT name FROM " names                                                 \
    " WHERE team = $1 AND player = s.player) AS name"                                              \
    " FROM side_scores s WHERE team = $1 AND channel = $2 AND NOT struck"

#define WANTED_SCORE                                                                               \
    CHANNEL_ROWS("side_scores", " AND (day, game, player) = (its_day, its_game, its_player)")

struct db_rows *db_side_request(struct db *db, struct channel_key key,
                                const struct side_score *wanted)
{
    static const char SELECT[] =
        "SELECT n, " COLUMNS ", NULL"
        " FROM unnest($1::text[], $2::text[], $3::int[], $4::text[], $5::text[])"
        " WITH ORDINALITY a (team, channel, its_day, its_game, its_player, n)," WANTED_SCORE
        " s ORDER BY n";
    return db_gather(db, SELECT,
                     DB_ARGS(db_text(key.team), db_text(key.channel), db_int(wanted->day),
                             db_text(wanted->game->name), db_text(wanted->player)));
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
            .name = db_get_text(rows, 10),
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
        "INSERT INTO side_scores (team, channel, " COLUMNS ")"
        " SELECT DISTINCT ON (team, channel, game, day, player) team, channel, " COLUMNS
        " FROM unnest($1::text[], $2::text[], $3::text[], $4::int[], $5::text[], $6::int[],"
        "  $7::int8[], $8::int8[], $9::int8[], $10::bool[], $11::bool[], $12::bool[])"
        "  WITH ORDINALITY a (team, channel, " COLUMNS ", n)"
        " ORDER BY team, channel, game, day, player, n DESC"
        " ON CONFLICT (team, channel, day, game, player) DO UPDATE SET score = excluded.score,"
        "  ts = excluded.ts, sent_at = excluded.sent_at, voided_at = excluded.voided_at,"
        "  struck = excluded.struck, corrected = excluded.corrected, answered = excluded.answered";
    db_gather(db, UPSERT,
              DB_ARGS(db_text(key.team), db_text(key.channel), db_text(score->game->name),
                      db_int(score->day), db_text(score->player), db_int(score->score),
                      db_int(score->ts), db_int(score->sent_at),
                      db_int_or_null(score->voided_at, 0), db_bool(score->struck),
                      db_bool(score->corrected), db_bool(score->answered)));
}

static struct side_scores read_all(struct db_rows *rows)
{
    struct side_score *list = db_new(db_of(rows), db_count(rows) + 1, sizeof *list);
    size_t count = 0;
    while (db_side_read(rows, &list[count])) {
        count++;
    }
    return (struct side_scores){list, count};
}

struct side_scores db_side_latest_day(struct db *db, struct channel_key key,
                                      const struct side_names *games, int first, int last)
{
    static const char SELECT[] = SELECT_SCORES(
        "shown_names") " AND day = (SELECT day FROM side_scores WHERE team = $1 AND channel = $2"
                       "  AND day BETWEEN $3 AND $4 AND game = ANY (string_to_array($5, ' '))"
                       "  AND NOT struck ORDER BY day DESC LIMIT 1)"
                       " AND game = ANY (string_to_array($5, ' ')) ORDER BY score, name, player";
    return read_all(db_query(db, SELECT,
                             DB_ARGS(db_text(key.team), db_text(key.channel), db_int(first),
                                     db_int(last), db_text(games->text))));
}

struct side_scores db_side_scores_of(struct db *db, struct channel_key key, const char *player)
{
    static const char SELECT[] = SELECT_SCORES("people") " AND player = $3 ORDER BY game, day";
    return read_all(
        db_query(db, SELECT, DB_ARGS(db_text(key.team), db_text(key.channel), db_text(player))));
}

struct side_scores db_side_all(struct db *db, struct channel_key key)
{
    static const char SELECT[] = SELECT_SCORES("people") " ORDER BY day, game, player";
    return read_all(db_query(db, SELECT, DB_ARGS(db_text(key.team), db_text(key.channel))));
}

struct side_field db_side_field(struct db *db, struct channel_key key, const struct side_game *game,
                                int first_day, int last_day)
{
    static const char FIRST[] = "SELECT day FROM side_scores WHERE team = $1 AND channel = $2"
                                " AND game = $3 AND NOT struck ORDER BY day LIMIT 1";
    static const char SELECT[] =
        "SELECT player, (SELECT name FROM shown_names WHERE team = $1 AND player = s.player),"
        "  array_agg(day), array_agg(score)"
        " FROM side_scores s WHERE team = $1 AND channel = $2 AND game = $3"
        "  AND day BETWEEN $4 AND $5 AND NOT struck GROUP BY player ORDER BY 2, 1";
    struct db_value team = db_text(key.team);
    struct db_value channel = db_text(key.channel);
    struct db_value name = db_text(game->name);
    struct db_rows *first = db_query(db, FIRST, DB_ARGS(team, channel, name));
    struct db_rows *rows =
        db_query(db, SELECT, DB_ARGS(team, channel, name, db_int(first_day), db_int(last_day)));
    size_t count = db_count(rows);
    struct named_player *players = db_new(db, count, sizeof *players);
    struct side_history *histories = db_new(db, count, sizeof *histories);
    for (size_t i = 0; db_next(rows); i++) {
        players[i] = (struct named_player){db_get_text(rows, 0), db_get_text(rows, 1)};
        histories[i].days = db_get_ints(rows, 2, &histories[i].count);
        histories[i].scores = db_get_ints(rows, 3, &histories[i].count);
    }
    return (struct side_field){players, histories, count,
                               db_next(first) ? db_get_int(first, 0) : last_day};
}

size_t db_side_channels(struct db *db, const char *team, const char *player, const char ***channels)
{
    static const char SELECT[] =
        "SELECT channel FROM side_scores WHERE team = $1 AND player = $2 AND NOT struck"
        " GROUP BY channel ORDER BY max(day) DESC, channel";
    return db_channels_read(db_query(db, SELECT, DB_ARGS(db_text(team), db_text(player))),
                            channels);
}

bool db_side_take_morning(struct db *db, struct channel_key key, int today)
{
    static const char UPDATE[] =
        "UPDATE channels SET side_morning = $3"
        " WHERE team = $1 AND channel = $2 AND side_morning < $3 RETURNING true";
    return db_next(
        db_query(db, UPDATE, DB_ARGS(db_text(key.team), db_text(key.channel), db_int(today))));
}

void db_side_forget(struct db *db, const char *team, const char *player)
{
    static const char DELETE[] = "DELETE FROM side_scores WHERE team = $1 AND player = $2";
    db_query(db, DELETE, DB_ARGS(db_text(team), db_text(player)));
}
