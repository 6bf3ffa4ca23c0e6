#include "db/workspaces/overview.h"

const char *db_storage_problem(struct db *db)
{
    return db_get_text(db_query_row(db, "SELECT storage_problem()", DB_NO_ARGS), 0);
}

void db_storage_rehearse(struct db *db)
{
    db_query(db, "LOCK channels, shares, score_totals, people, lanes, outbox IN ROW EXCLUSIVE MODE",
             DB_NO_ARGS);
    db_query(db, "INSERT INTO write_probes DEFAULT VALUES", DB_NO_ARGS);
    db_query(db, "DELETE FROM write_probes", DB_NO_ARGS);
}

struct workspace_overview db_workspace_overview(struct db *db, const char *team)
{
    static const char SELECT[] =
        "SELECT (SELECT count(*) FROM channels WHERE team = $1::text),"
        " (SELECT count(*) FROM shares WHERE team = $1), (SELECT count(*) FROM rooms WHERE team = "
        "$1),"
        " (SELECT count(*) FROM outbox WHERE team = $1),"
        " EXISTS (SELECT FROM installations WHERE team = $1 AND token IS NOT NULL)";
    struct db_rows *rows = db_query_row(db, SELECT, DB_ARGS(db_text(team)));
    return (struct workspace_overview){db_get_int64(rows, 0), db_get_int64(rows, 1),
                                       db_get_int64(rows, 2), db_get_int64(rows, 3),
                                       db_get_bool(rows, 4)};
}

int64_t db_workspace_uninstalled_at(struct db *db, const char *team)
{
    static const char SELECT[] = "SELECT uninstalled_at FROM installations WHERE team = $1";
    return db_get_int64(db_query_row(db, SELECT, DB_ARGS(db_text(team))), 0);
}

struct db_rows *db_channel_lanes(struct db *db, struct channel_key key)
{
    static const char SELECT[] =
        "SELECT lane, (SELECT count(*) FROM outbox"
        "  WHERE team = l.team AND channel = l.channel AND lane = l.lane), failures, in_doubt,"
        " CASE WHEN lease IS NULL OR ready_at < now()"
        "  THEN greatest(ceil(extract(epoch FROM ready_at - now())), 0) END"
        " FROM lanes l WHERE team = $1 AND channel = $2 ORDER BY lane";
    return db_query(db, SELECT, DB_ARGS(DB_KEY(key)));
}

int64_t db_channel_held_posts(struct db *db, struct channel_key key)
{
    static const char COUNT[] = "SELECT count(*) FROM held_posts WHERE team = $1 AND channel = $2";
    return db_get_int64(db_query_row(db, COUNT, DB_ARGS(DB_KEY(key))), 0);
}
