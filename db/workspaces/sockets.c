#include "db/workspaces/sockets.h"

#define IS_OPEN "seen_at > now() - interval '3 min'"

static int read_number(struct db *db, const char *sql)
{
    struct db_rows *rows = db_query(db, sql, DB_NO_ARGS);
    return db_next(rows) ? db_get_int(rows, 0) : 0;
}

int db_socket_renew(struct db *db, int64_t id)
{
    static const char UPSERT[] = "INSERT INTO socket_connections (id) VALUES ($1)"
                                 " ON CONFLICT (id) DO UPDATE SET seen_at = now()";
    db_query(db, UPSERT, DB_ARGS(db_int(id)));
    db_query(db, "DELETE FROM socket_connections WHERE NOT " IS_OPEN, DB_NO_ARGS);
    return read_number(db, "SELECT count(*) FROM socket_connections");
}

void db_socket_end(struct db *db, int64_t id)
{
    db_query(db, "DELETE FROM socket_connections WHERE id = $1", DB_ARGS(db_int(id)));
}

void db_socket_strangers_save(struct db *db, int64_t id, int strangers)
{
    db_query(db, "UPDATE socket_connections SET greeted_at = now(), strangers = $2 WHERE id = $1",
             DB_ARGS(db_int(id), db_int(strangers)));
}

int db_socket_strangers(struct db *db)
{
    return read_number(db, "SELECT strangers FROM socket_connections WHERE " IS_OPEN
                           " AND greeted_at IS NOT NULL ORDER BY greeted_at DESC LIMIT 1");
}
