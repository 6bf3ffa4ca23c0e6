#include "db/golf/imports.h"

bool db_import_is_queued(struct db *db, struct lane_key lane)
{
    static const char SELECT[] =
        "SELECT FROM outbox WHERE team = $1 AND channel = $2 AND lane = $3 LIMIT 1";
    return db_next(db_query(
        db, SELECT, DB_ARGS(db_text(lane.team), db_text(lane.channel), db_text(lane.name))));
}
