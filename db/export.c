#include "db/export.h"

size_t db_export_channels(struct db *db, struct channel_key filter, struct channel_key **keys)
{
    static const struct db_statement SELECT = {
        .sql = "SELECT team, channel FROM channels WHERE ($1::text IS NULL OR team = $1)"
               " AND ($2::text IS NULL OR channel = $2) ORDER BY team, channel"};
    struct db_rows *rows =
        db_run(db, &SELECT, DB_ARGS(db_text(filter.team), db_text(filter.channel)));
    *keys = db_new(db, db_count(rows), sizeof **keys);
    for (size_t i = 0; db_next(rows); i++) {
        (*keys)[i] = (struct channel_key){db_get_text(rows, 0), db_get_text(rows, 1)};
    }
    return db_count(rows);
}

struct db_rows *db_export_submissions(struct db *db, struct channel_key key)
{
    static const struct db_statement SELECT = {
        .sql =
            "SELECT player, puzzle, score, hard, ts, outcome = 'played', puzzle IN"
            "  (SELECT unnest(puzzles) FROM rounds WHERE team = $1 AND channel = $2 AND announced)"
            ", (SELECT name FROM people WHERE team = $1 AND player = s.player)"
            " FROM shares s WHERE team = $1 AND channel = $2"
            " AND outcome IN ('played', 'late', 'imported') ORDER BY puzzle, sent_at, player"};
    return db_run(db, &SELECT, DB_ARGS(db_text(key.team), db_text(key.channel)));
}

bool db_export_next_submission(struct db_rows *rows, struct exported_submission *submission)
{
    if (!db_next(rows)) {
        return false;
    }
    *submission = (struct exported_submission){
        .player = db_get_text(rows, 0),
        .puzzle = db_get_int(rows, 1),
        .score = db_get_int(rows, 2),
        .hard = db_get_bool(rows, 3),
        .ts = db_get_int64(rows, 4),
        .played = db_get_bool(rows, 5),
        .in_announced_round = db_get_bool(rows, 6),
        .name = db_get_text(rows, 7),
    };
    return true;
}

struct db_rows *db_export_rounds(struct db *db, struct channel_key key)
{
    static const struct db_statement SELECT = {
        .sql =
            "SELECT json_build_object('number', number, 'puzzles', puzzles,"
            "  'finished', finished, 'winners', coalesce(winners, '[]'),"
            "  'cards', coalesce(cards, '[]'))"
            " FROM rounds r, LATERAL (SELECT json_agg(player ORDER BY player) FILTER (WHERE won),"
            "  json_agg(json_build_object('user', player, 'scores', scores, 'total', total)"
            "   ORDER BY total, player)"
            "  FROM cards WHERE team = $1 AND channel = $2 AND number = r.number)"
            "  c (winners, cards)"
            " WHERE team = $1 AND channel = $2 ORDER BY number"};
    return db_run(db, &SELECT, DB_ARGS(db_text(key.team), db_text(key.channel)));
}
