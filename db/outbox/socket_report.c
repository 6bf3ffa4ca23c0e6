#include "db/outbox/socket_report.h"

void db_socket_report_save(struct db *db, struct socket_report report)
{
    static const char UPSERT[] =
        "INSERT INTO socket_report (at, trouble) VALUES ($1, $2) ON CONFLICT (only_row)"
        " DO UPDATE SET at = excluded.at, trouble = excluded.trouble"
        " WHERE socket_report.at <= excluded.at";
    db_query(db, UPSERT, DB_ARGS(db_int(report.at), db_text(report.trouble)));
}

struct socket_report db_socket_report_read(struct db *db)
{
    struct db_rows *rows = db_query(db, "SELECT at, trouble FROM socket_report", DB_NO_ARGS);
    return db_next(rows) ? (struct socket_report){db_get_int64(rows, 0), db_get_text(rows, 1)}
                         : (struct socket_report){0, ""};
}
