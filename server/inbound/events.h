/* The Events API. */
#pragma once

#include "db/engine/db.h"
#include "server/http/request.h"

/* An event that is not a share, as its handler sees it inside a transaction. */
struct event {
    const struct app *app;
    const char *team;
    const json_t *envelope;
    const json_t *body;
    int64_t now;
    int64_t happened_at;
};

struct event_type {
    const char *name;
    const char *required_ids[2];
    bool (*concerns_us)(const json_t *envelope); /* optional: spares the database */
    void (*handle)(struct db *db, const struct event *event);
    bool takes_long; /* if it runs out of Slack's time, it is tried again with more */
};

/* Borrows the envelope. */
void events_handle(struct request *request, json_t *envelope);
