/* The Events API. An event goes to every feature that asks for its type. */
#pragma once

#include "db/engine/db.h"
#include "server/inbound/arrival.h"

/* An event as its handler sees it, inside a transaction. */
struct event {
    const struct inbound *inbound;
    const char *team;
    const json_t *envelope;
    const json_t *body;
    int64_t now;
    int64_t happened_at;
};

struct event_type {
    const char *name; /* "message" for what people write */
    const char *required_ids[2];
    bool (*concerns_us)(const json_t *envelope); /* optional: spares the database */
    void (*handle)(struct db *db, const struct event *event);
    bool takes_long;            /* if it runs out of Slack's time, it is tried again with more */
    bool needs_no_installation; /* else nothing is stored for a workspace that has none */
    /*
     * In place of all of those, for a type with a queue of its own. Runs on the transport's thread,
     * so it must not block. The arrival lasts until it is answered.
     */
    void (*take)(struct arrival *arrival);
};

/* For a transport. The payload is the envelope. Does not block. */
void events_take(const struct arrival *arrival);

/* Accepts an event that was committed, or else has Slack send it again. */
void events_answer(const struct arrival *arrival, bool committed);
