#include "db/golf/live_boards.h"

size_t db_live_board_read(struct db *db, struct channel_key key, int puzzle,
                          const struct live_board_page **pages)
{
    static const char SELECT[] = "SELECT page, ts, drawn FROM boards"
                                 " WHERE team = $1 AND channel = $2 AND puzzle = $3 ORDER BY page";
    struct db_rows *rows = db_query(db, SELECT, DB_ARGS(DB_KEY(key), db_int(puzzle)));
    struct live_board_page *read = db_new(db, db_count(rows), sizeof *read);
    for (size_t i = 0; db_next(rows); i++) {
        read[i] = (struct live_board_page){puzzle, db_get_int(rows, 0), db_get_text(rows, 1),
                                           db_get_int(rows, 2)};
    }
    *pages = read;
    return db_count(rows);
}

void db_live_board_store(struct db *db, struct channel_key key, const struct live_board_page *page)
{
    static const char UPSERT[] =
        "WITH old AS (DELETE FROM boards WHERE team = $1 AND channel = $2 AND puzzle < $3::int - 1)"
        " INSERT INTO boards (team, channel, puzzle, page, ts, drawn)"
        " SELECT team, channel, $3, $4, $5, $6 FROM channels WHERE team = $1 AND channel = $2"
        " ON CONFLICT DO NOTHING";
    db_query(db, UPSERT,
             DB_ARGS(DB_KEY(key), db_int(page->puzzle), db_int(page->page), db_text(page->ts),
                     db_int(page->drawn)));
}

void db_live_board_redrawn(struct db *db, struct channel_key key, const char *ts, int drawn)
{
    db_query(db, "UPDATE boards SET drawn = $4 WHERE team = $1 AND channel = $2 AND ts = $3",
             DB_ARGS(DB_KEY(key), db_text(ts), db_int(drawn)));
}

bool db_live_board_forget_page(struct db *db, struct channel_key key, const char *ts)
{
    static const char DELETE[] =
        "DELETE FROM boards b USING boards gone WHERE gone.team = $1 AND gone.channel = $2"
        " AND gone.ts = $3 AND (b.team, b.channel, b.puzzle) = (gone.team, gone.channel, "
        "gone.puzzle)"
        " AND gone.page IN (0, b.page) RETURNING b.page";
    return db_next(db_query(db, DELETE, DB_ARGS(DB_KEY(key), db_text(ts))));
}

void db_live_board_drop_repeats(struct db *db, struct lane_key lane, int64_t job, int hole)
{
    static const char DELETE[] = "DELETE FROM outbox WHERE team = $1 AND channel = $2 AND lane = $3"
                                 " AND id <> $4 AND payload->>'hole' = $5";
    db_query(db, DELETE, DB_ARGS(LANE_ARGS(lane), db_int(job), db_int(hole)));
}
