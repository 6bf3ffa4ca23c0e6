#include "db/golf/zones.h"

struct zones db_zones(struct db *db)
{
    static const char SELECT[] =
        "SELECT name FROM pg_timezone_names"
        " WHERE name = 'UTC' OR name ~ '^[A-Z][a-z]+/' ORDER BY name COLLATE \"C\"";
    struct db_rows *rows = db_query(db, SELECT, DB_NO_ARGS);
    const char **names = db_new(db, db_count(rows), sizeof *names);
    for (size_t i = 0; db_next(rows); i++) {
        names[i] = db_get_text(rows, 0);
    }
    return (struct zones){names, db_count(rows)};
}
