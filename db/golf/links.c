#include "db/golf/links.h"

void db_link_save(struct db *db, struct web_link link)
{
    db_query(db,
             "UPDATE channels SET link_key = $3, link_name = $4 WHERE team = $1 AND channel = $2",
             DB_ARGS(DB_KEY(link.channel), db_text(link.key), db_text(link.name)));
}

void db_links_end(struct db *db, const char *team)
{
    static const char END[] = "UPDATE channels SET link_key = NULL, link_name = NULL"
                              " WHERE team = $1 AND link_key IS NOT NULL";
    db_query(db, END, DB_ARGS(db_text(team)));
}

const char *db_link_key(struct db *db, struct channel_key channel)
{
    return db_get_text(
        db_query_row(db, "SELECT link_key FROM channels WHERE team = $1 AND channel = $2",
                     DB_ARGS(DB_KEY(channel))),
        0);
}

struct web_link db_link_find(struct db *db, const char *key)
{
    static const char SELECT[] = "SELECT team, channel, link_key, link_name FROM channels"
                                 " WHERE link_key = $1 AND absence IS NULL";
    struct db_rows *rows = db_query_row(db, SELECT, DB_ARGS(db_text(key)));
    return (struct web_link){
        {db_get_text(rows, 0), db_get_text(rows, 1)}, db_get_text(rows, 2), db_get_text(rows, 3)};
}
