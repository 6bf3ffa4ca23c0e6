#include "db/workspaces/sockets.h"

#define IS_OPEN "seen_at > now() - interval '3 min'"

int db_socket_renew(struct db *db, int64_t id)
{
    static const char UPSERT[] = "INSERT INTO socket_connections (id) VALUES ($1)"
                                 " ON CONFLICT (id) DO UPDATE SET seen_at = now()";
    db_query(db, UPSERT, DB_ARGS(db_int(id)));
    db_query(db, "DELETE FROM socket_connections WHERE NOT " IS_OPEN, DB_NO_ARGS);
    return db_get_int(db_query_row(db, "SELECT count(*) FROM socket_connections", DB_NO_ARGS), 0);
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
    static const char SELECT[] = "SELECT strangers FROM socket_connections WHERE " IS_OPEN
                                 " AND greeted_at IS NOT NULL ORDER BY greeted_at DESC LIMIT 1";
    return db_get_int(db_query_row(db, SELECT, DB_NO_ARGS), 0);
}
