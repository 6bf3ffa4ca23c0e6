#include "db/golf/boards.h"

size_t db_board_read(struct db *db, struct channel_key key, int puzzle,
                     const struct board_page **pages)
{
    static const char SELECT[] = "SELECT page, ts, drawn FROM boards"
                                 " WHERE team = $1 AND channel = $2 AND puzzle = $3 ORDER BY page";
    struct db_rows *rows =
        db_query(db, SELECT, DB_ARGS(db_text(key.team), db_text(key.channel), db_int(puzzle)));
    struct board_page *read = db_new(db, db_count(rows), sizeof *read);
    for (size_t i = 0; db_next(rows); i++) {
        read[i] = (struct board_page){puzzle, db_get_int(rows, 0), db_get_text(rows, 1),
                                      db_get_int(rows, 2)};
    }
    *pages = read;
    return db_count(rows);
}

void db_board_store(struct db *db, struct channel_key key, const struct board_page *page)
{
    static const char UPSERT[] =
        "WITH old AS (DELETE FROM boards WHERE team = $1 AND channel = $2 AND puzzle < $3::int - 1)"
        " INSERT INTO boards (team, channel, puzzle, page, ts, drawn)"
        " SELECT team, channel, $3, $4, $5, $6 FROM channels WHERE team = $1 AND channel = $2"
        " ON CONFLICT (team, channel, puzzle, page) DO UPDATE SET drawn = excluded.drawn";
    db_query(db, UPSERT,
             DB_ARGS(db_text(key.team), db_text(key.channel), db_int(page->puzzle),
                     db_int(page->page), db_text(page->ts), db_int(page->drawn)));
}
