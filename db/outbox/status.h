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

/* The last thing that went wrong with a channel's work for Slack. */
struct delivery_error {
    int64_t at;
    const char *kind; /* of the job */
    const char *method;
    const char *error;
};

/* Does nothing for a channel that has no game. */
void db_delivery_error_record(struct db *db, struct channel_key key, struct delivery_error error);

bool db_delivery_error_read(struct db *db, struct channel_key key, struct delivery_error *error);

/* The latest word from any server about its Socket Mode connection. */
struct socket_report {
    int64_t at;          /* real time, or 0 if there has been no report */
    const char *trouble; /* empty if it was connected */
};

/* Does nothing if a later one is stored. */
void db_socket_report_save(struct db *db, struct socket_report report);
struct socket_report db_socket_report_read(struct db *db);
