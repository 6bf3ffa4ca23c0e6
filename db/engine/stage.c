#include "db/engine/stage.h"

#include <stdlib.h>

#include "db/engine/session.h"

struct db *db_stage_open(struct db *db)
{
    session_flush(db);
    struct db *stage = memory_new(1, sizeof *stage);
    stage->connection = db->connection;
    stage->deadline_ms = db->deadline_ms;
    stage->outcome = db->outcome;
    stage->rolling_back = db->rolling_back;
    return stage;
}

void db_stage_close(struct db *db, struct db *stage)
{
    session_queue_deferred(stage);
    session_flush(stage);
    db->outcome = stage->outcome;
    db->rolling_back = stage->rolling_back;
    buffer_add(&db->error, buffer_text(&stage->error));
    session_release(stage);
    free(stage);
}
