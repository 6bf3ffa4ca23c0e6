#include "db/golf/reviews.h"

#include "db/golf/shares.h"

#define OWN_SUBMISSION "team = $1 AND channel = $2 AND player = $3 AND " IS_SUBMISSION

bool db_share_to_review(struct db *db, struct channel_key key, const char *player, int puzzle,
                        struct share *share)
{
    static const char SELECT[] =
        "SELECT puzzle, score, hard, grid FROM shares WHERE " OWN_SUBMISSION
        " AND puzzle BETWEEN $4 AND $5 ORDER BY puzzle DESC LIMIT 1";
    struct db_rows *rows = db_query(db, SELECT,
                                    DB_ARGS(DB_KEY(key), db_text(player), db_int(puzzle),
                                            db_int(puzzle == LATEST_PUZZLE ? PUZZLE_MAX : puzzle)));
    if (!db_next(rows)) {
        return false;
    }
    *share = (struct share){.puzzle = db_get_int(rows, 0),
                            .score = db_get_int(rows, 1),
                            .hard = db_get_bool(rows, 2),
                            .grid = db_get_grid(rows, 3)};
    return true;
}

void db_review_store(struct db *db, struct channel_key key, const char *player, int puzzle,
                     struct review_totals totals)
{
    static const char UPDATE[] = "UPDATE shares SET lost_hundredths = $5, luck_hundredths = $6"
                                 " WHERE " OWN_SUBMISSION " AND puzzle = $4";
    db_query(db, UPDATE,
             DB_ARGS(DB_KEY(key), db_text(player), db_int(puzzle), db_int(totals.lost),
                     db_int(totals.luck)));
}

size_t db_reviews_latest(struct db *db, const char *team, const char *player,
                         struct review_totals *totals, size_t room)
{
    static const char SELECT[] =
        "SELECT DISTINCT ON (puzzle) lost_hundredths, luck_hundredths FROM shares"
        " WHERE team = $1 AND player = $2 AND lost_hundredths IS NOT NULL AND " IS_SUBMISSION
        " ORDER BY puzzle DESC, channel LIMIT $3";
    struct db_rows *rows =
        db_query(db, SELECT, DB_ARGS(db_text(team), db_text(player), db_int((int64_t)room)));
    for (size_t i = 0; db_next(rows); i++) {
        totals[i] = (struct review_totals){db_get_int(rows, 0), db_get_int(rows, 1)};
    }
    return db_count(rows);
}
