/* What Slack sends, whatever brought it: a payload, a deadline and a way to answer. */
#pragma once

#include "server/base/config.h"
#include "server/base/json.h"
#include "server/base/workers.h"

enum {
    ARRIVAL_ANSWER_MS = 2500, /* Slack waits 3 s. After this long we say that we could not do it. */
    ARRIVAL_ACT_MS = 700, /* of those, kept back from a question to Slack to act on its answer */
};

/* What arrivals are handled with. */
struct inbound {
    const struct config *config;
    struct db_pool *pool;
    struct slack_client *slack;
    struct share_queue *shares;
    struct workers *workers;
    struct workers *page_workers; /* for the features' routes */
    struct workers *computer;     /* one thread, for sums that would hold up a worker */
};

/* Whose share of the workers an arrival takes. `place` is its channel or the like, or NULL. */
struct task_owner inbound_owner(const struct inbound *inbound, const char *team, const char *place);

/* In rising order of gravity. */
enum arrival_outcome {
    ARRIVAL_HANDLED,
    ARRIVAL_MALFORMED,   /* sending it again will not help */
    ARRIVAL_UNAVAILABLE, /* Slack should send it again */
    ARRIVAL_OUTCOME_COUNT,
};

struct arrival_answer {
    enum arrival_outcome outcome;
    json_t *body;       /* of one that was handled, or NULL; the transport takes it over */
    const char *reason; /* for the others: a constant */
};

struct arrival {
    const struct inbound *inbound;
    json_t *payload; /* borrowed: another thread needs a copy */
    int64_t deadline_ms;
    /* Of an interaction that may come twice: names it, until it is answered. Or NULL. */
    const char *delivery;
    /* Runs exactly once, at once or later, on any thread. Must not block. */
    void (*answer)(void *context, struct arrival_answer answer);
    void *context;
};

/* Takes over `body`, which may be NULL. */
void arrival_accept(const struct arrival *arrival, json_t *body);
void arrival_refuse(const struct arrival *arrival, enum arrival_outcome outcome,
                    const char *reason);
