/* How the whole service is doing, across replicas. */
#pragma once

#include "db/engine/db.h"

struct service_status {
    int64_t last_tick_at;  /* or 0 */
    int64_t pending;       /* jobs in the outbox */
    int64_t oldest_job_at; /* the earliest time at which the first job of a lane last progressed */
    int64_t channels_without_token; /* but for workspaces that removed the app */
};

struct service_status db_status_read(struct db *db);
void db_tick_record(struct db *db, int64_t now);

/* Whether a job is being done or is about to be, as opposed to waiting to be tried again. */
bool db_outbox_is_busy(struct db *db);
