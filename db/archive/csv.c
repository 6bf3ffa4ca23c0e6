#include "db/archive/csv.h"

#include "db/golf/disqualifications.h"
#include "db/golf/shares.h"

struct db_rows *db_export_submissions(struct db *db, struct channel_key key, bool with_disqualified)
{
    static const char SELECT[] =
        "SELECT player, puzzle, score, hard, ts,"
        " outcome = 'played' AND NOT disqualified AND NOT " SHARE_IS_OF_LOST_ROUND ", puzzle IN"
        "  (SELECT unnest(puzzles) FROM rounds WHERE team = $1 AND channel = $2 AND announced)"
        ", (SELECT name FROM people WHERE team = $1 AND player = shares.player)"
        " FROM shares WHERE team = $1 AND channel = $2"
        " AND ($3 OR NOT disqualified) AND " IS_SUBMISSION " ORDER BY puzzle, sent_at, player";
    return db_query_paged(db, SELECT, DB_ARGS(DB_KEY(key), db_bool(with_disqualified)));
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

bool db_export_has_side_scores(struct db *db, struct channel_key key)
{
    return db_next(db_query(db,
                            "SELECT 1 FROM side_scores WHERE team = $1 AND channel = $2 LIMIT 1",
                            DB_ARGS(DB_KEY(key))));
}
